MATCH (k:KnowledgeBase {kbpop_key: 'kbpop'})
SET k.preset = $preset
