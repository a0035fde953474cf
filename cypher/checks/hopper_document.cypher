// A hopper spans documents
MATCH (n:Hopper)<-[:IN_HOPPER]-(:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE n.kbpop_key IS NOT NULL AND d.kbpop_key IS NOT NULL
WITH n, count(DISTINCT d.id) AS documents
WHERE documents > 1
RETURN n.id AS id
