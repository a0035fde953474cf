UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(m:EventMention)
WHERE m.kbpop_key IS NOT NULL
OPTIONAL MATCH (m)-[:IN_HOPPER]->(h:Hopper)
WHERE h.kbpop_key IS NOT NULL
RETURN d.id AS document, m.id AS id, m.start_offset AS start_offset, m.end_offset AS end_offset,
  m.type AS type, m.realis AS realis, m.realis_detail AS realis_detail, m.confidence AS confidence,
  m.sentence_start AS sentence_start, m.sentence AS sentence, m.trigger AS trigger,
  m.vector AS vector, h.id AS hopper
