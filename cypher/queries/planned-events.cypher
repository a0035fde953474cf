// Events that their document says are still to come
// $type = "": part of a subtype's name, such as Justice or Life.Die
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE h.kbpop_key IS NOT NULL AND h.realis_detail = 'future'
  AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
WITH h, d, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN h.earliest AS earliest, h.type AS type, d.date AS reported, lead.sentence AS sentence,
  coalesce(d.file_name, d.id) AS document, h.id AS hopper
ORDER BY earliest, d.id, opening, hopper
