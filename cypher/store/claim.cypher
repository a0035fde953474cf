// The write also locks the node, so that on Neo4j one writer goes at a time.
MERGE (k:KnowledgeBase {kbpop_key: 'kbpop'})
ON CREATE SET k.id = 'kbpop', k.schema_version = $schema_version
ON MATCH SET k.id = 'kbpop'
