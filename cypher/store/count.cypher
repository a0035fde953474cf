MATCH (n:Document) WHERE n.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'documents' AS name, total
UNION ALL
MATCH (n:EventMention) WHERE n.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'mentions' AS name, total
UNION ALL
MATCH (n:EventMention)-[:ARGUMENT]->(f:EntityMention)
WHERE n.kbpop_key IS NOT NULL AND f.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'arguments' AS name, total
UNION ALL
MATCH (n:EventMention)-[:COMPATIBLE]->(m:EventMention)
WHERE n.kbpop_key IS NOT NULL AND m.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'compatible_edges' AS name, total
UNION ALL
MATCH (n:Hopper) WHERE n.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'hoppers' AS name, total
UNION ALL
MATCH (n:Entity) WHERE n.kbpop_key IS NOT NULL
WITH count(*) AS total RETURN 'entities' AS name, total
