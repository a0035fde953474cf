MATCH (k:KnowledgeBase {kbpop_key: 'kbpop'})
RETURN k.schema_version AS schema_version, k.preset AS preset, k.log_position AS log_position
