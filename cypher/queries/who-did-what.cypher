// Who did what to whom: the acting and the affected participant of each event
// $type = "": part of a subtype's name, such as Justice or Life.Die
// $realis = "ACTUAL": ACTUAL, GENERIC or OTHER; empty for all
MATCH (actor:Entity)<-[acts:PARTICIPANT]-(h:Hopper)-[undergoes:PARTICIPANT]->(affected:Entity)
WHERE h.kbpop_key IS NOT NULL AND ($type = '' OR toLower(h.type) CONTAINS toLower($type))
  AND acts.role IN ['Agent', 'Attacker', 'Giver', 'Plaintiff', 'Prosecutor', 'Adjudicator']
  AND undergoes.role IN [
    'Person', 'Victim', 'Target', 'Recipient', 'Defendant', 'Org', 'Artifact', 'Entity'
  ]
WITH h, actor, affected,
  CASE WHEN acts.realis = 'ACTUAL' THEN undergoes.realis ELSE acts.realis END AS claim
WHERE $realis = '' OR claim = toUpper($realis)
MATCH (h)<-[:IN_HOPPER]-(m:EventMention)-[:IN_DOCUMENT]->(d:Document)
WITH h, d, actor, affected, claim, min(m.start_offset) AS opening
MATCH (h)<-[:IN_HOPPER]-(lead:EventMention)
WHERE lead.start_offset = opening
RETURN actor.name AS who, h.type AS type, affected.name AS whom, claim AS realis,
  h.earliest AS earliest, lead.sentence AS sentence, coalesce(d.file_name, d.id) AS document,
  h.id AS hopper
ORDER BY d.id, opening, hopper, who, whom
