UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
MATCH (m)-[c:COMPATIBLE]->(other:EventMention)
WHERE m.kbpop_key IS NOT NULL AND other.kbpop_key IS NOT NULL
DELETE c
