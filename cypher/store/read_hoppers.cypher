UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})<-[:IN_DOCUMENT]-(:EventMention)-[:IN_HOPPER]->(h:Hopper)
WHERE h.kbpop_key IS NOT NULL
WITH DISTINCT h
OPTIONAL MATCH (h)-[p:PARTICIPANT]->(e:Entity)
WHERE e.kbpop_key IS NOT NULL
RETURN h.id AS id, h.type AS type, h.realis AS realis, h.realis_detail AS realis_detail,
  h.earliest AS earliest, h.latest AS latest, p.role AS role, e.id AS entity
