// The participants, places, times and values of events
// $hopper = "": one hopper's id
MATCH (h:Hopper)-[p:PARTICIPANT]->(e:Entity)
WHERE h.kbpop_key IS NOT NULL AND ($hopper = '' OR h.id = $hopper)
RETURN h.type AS type, p.role AS role, e.name AS name, e.type AS entity_type, p.realis AS realis,
  p.confidence AS confidence, h.id AS hopper
ORDER BY hopper, role, name
