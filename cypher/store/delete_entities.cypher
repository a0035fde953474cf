UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
MATCH (m)-[:ARGUMENT]->(:EntityMention)-[:REFERS_TO]->(e:Entity)
WHERE e.kbpop_key IS NOT NULL
WITH DISTINCT e
DETACH DELETE e
