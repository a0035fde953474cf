// Neo4j only. What is left after the documents have gone: settings, and any stray nodes.
MATCH (n:Document|EventMention|EntityMention|Entity|Hopper|KnowledgeBase)
WHERE n.kbpop_key IS NOT NULL
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
