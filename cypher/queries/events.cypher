// Every event, with the first sentence that tells of it
// $type = "": part of a subtype's name, such as Justice or Life.Die
// $realis = "": ACTUAL, GENERIC or OTHER
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE h.kbpop_key IS NOT NULL AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
  AND ($realis = '' OR h.realis = toUpper($realis))
WITH h, d, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN h.type AS type, h.realis AS realis, h.realis_detail AS detail, h.earliest AS earliest,
  h.latest AS latest, lead.trigger AS trigger, lead.sentence AS sentence,
  coalesce(d.file_name, d.id) AS document, h.id AS hopper
ORDER BY d.id, opening, hopper
