// The events in which a person or organisation takes part, in order of time
// $name: part of the name
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
MATCH (h)-[p:PARTICIPANT]->(e:Entity)
WHERE h.kbpop_key IS NOT NULL AND toLower(e.name) CONTAINS toLower($name)
  AND NOT e.type IN ['TIME', 'MONEY', 'CRIME', 'SENTENCE', 'POSITION']
WITH h, d, p, e, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN h.earliest AS earliest, h.latest AS latest, e.name AS name, p.role AS role, h.type AS type,
  p.realis AS realis, lead.sentence AS sentence, coalesce(d.file_name, d.id) AS document,
  h.id AS hopper
ORDER BY earliest, d.date, d.id, opening, hopper, role, name
