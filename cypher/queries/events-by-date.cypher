// The events whose time range touches a period, in order of time
// $since = "": the period's first day, month or year, as 2024-03-01, 2024-03 or 2024
// $until = "": its last day, month or year
// $type = "": part of a subtype's name, such as Justice or Life.Die
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE h.kbpop_key IS NOT NULL AND h.latest >= $since AND ($until = '' OR h.earliest <= $until + '~')
  AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
WITH h, d, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN h.earliest AS earliest, h.latest AS latest, h.type AS type, h.realis AS realis,
  h.realis_detail AS detail, lead.sentence AS sentence, coalesce(d.file_name, d.id) AS document,
  h.id AS hopper
ORDER BY earliest, latest, d.id, opening, hopper
