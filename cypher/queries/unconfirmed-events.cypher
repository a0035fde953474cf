// Events that are negated, alleged or in doubt, with the sentences that say so
// $type = "": part of a subtype's name, such as Justice or Life.Die
MATCH (h:Hopper)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WHERE h.kbpop_key IS NOT NULL AND h.realis_detail IN ['negated', 'uncertain']
  AND m.realis_detail = h.realis_detail AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
RETURN h.type AS type, h.realis_detail AS detail, m.trigger AS trigger, m.sentence AS sentence,
  coalesce(d.file_name, d.id) AS document, h.id AS hopper
ORDER BY d.id, m.start_offset, hopper
