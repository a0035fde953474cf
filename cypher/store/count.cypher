MATCH (n:Document) WHERE n.kbpop_key IS NOT NULL
RETURN 'documents' AS name, count(*) AS total
UNION ALL
MATCH (n:EventMention) WHERE n.kbpop_key IS NOT NULL
RETURN 'mentions' AS name, count(*) AS total
UNION ALL
MATCH (n:EventMention)-[:ARGUMENT]->(f:EntityMention)
WHERE n.kbpop_key IS NOT NULL AND f.kbpop_key IS NOT NULL
RETURN 'arguments' AS name, count(*) AS total
UNION ALL
MATCH (n:EventMention)-[:COMPATIBLE]->(m:EventMention)
WHERE n.kbpop_key IS NOT NULL AND m.kbpop_key IS NOT NULL
RETURN 'compatible_edges' AS name, count(*) AS total
UNION ALL
MATCH (n:Hopper) WHERE n.kbpop_key IS NOT NULL
RETURN 'hoppers' AS name, count(*) AS total
UNION ALL
MATCH (n:Entity) WHERE n.kbpop_key IS NOT NULL
RETURN 'entities' AS name, count(*) AS total
