UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
WHERE m.kbpop_key IS NOT NULL
DETACH DELETE m
