// The events in, from or to a place
// $place = "": part of the place's name
// $type = "": part of a subtype's name, such as Justice or Life.Die
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
MATCH (h)-[p:PARTICIPANT]->(e:Entity)
WHERE h.kbpop_key IS NOT NULL AND p.role IN ['Place', 'Origin', 'Destination']
  AND ($place = '' OR toLower(e.name) CONTAINS toLower($place))
  AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
WITH h, d, p, e, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN e.name AS place, p.role AS role, h.type AS type, p.realis AS realis, h.earliest AS earliest,
  lead.sentence AS sentence, coalesce(d.file_name, d.id) AS document, h.id AS hopper
ORDER BY place, earliest, d.id, opening, hopper, role
