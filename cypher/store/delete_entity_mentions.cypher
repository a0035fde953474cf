UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
MATCH (m)-[:ARGUMENT]->(f:EntityMention)
WHERE f.kbpop_key IS NOT NULL
WITH DISTINCT f
DETACH DELETE f
