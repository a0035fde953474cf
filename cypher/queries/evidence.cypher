// The mentions behind events
// $hopper = "": one hopper's id
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE h.kbpop_key IS NOT NULL AND ($hopper = '' OR h.id = $hopper)
RETURN m.trigger AS trigger, m.type AS type, m.realis AS realis, m.confidence AS confidence,
  m.sentence AS sentence, coalesce(d.file_name, d.id) AS document, m.offsets AS offsets,
  m.id AS mention, h.id AS hopper
ORDER BY d.id, m.start_offset, mention
