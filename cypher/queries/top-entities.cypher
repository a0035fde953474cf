// The names that take part in the most events that happened
// $limit = 25: how many
MATCH (h:Hopper)-[p:PARTICIPANT]->(e:Entity)
WHERE h.kbpop_key IS NOT NULL AND e.named AND p.realis = 'ACTUAL'
RETURN e.name AS name, e.type AS type, count(DISTINCT h.id) AS events
ORDER BY events DESC, name, type
LIMIT $limit
