MATCH (k:KnowledgeBase {kbpop_key: 'kbpop'})
SET k.log_position = $position
