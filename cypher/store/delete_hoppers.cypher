UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
MATCH (m)-[:IN_HOPPER]->(h:Hopper)
WHERE h.kbpop_key IS NOT NULL
WITH DISTINCT h
DETACH DELETE h
