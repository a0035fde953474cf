UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
MATCH (m)-[a:ARGUMENT]->(f:EntityMention)
WHERE m.kbpop_key IS NOT NULL AND f.kbpop_key IS NOT NULL
RETURN m.id AS mention, a.role AS role, a.confidence AS confidence, f.text AS text, f.type AS type,
  f.start_offset AS start_offset, f.end_offset AS end_offset, f.canonical AS canonical,
  f.named AS named
