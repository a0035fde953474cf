// The names that share events which happened with a person or organisation
// $name: part of the name
MATCH (e:Entity)<-[p:PARTICIPANT]-(h:Hopper)-[q:PARTICIPANT]->(other:Entity)
WHERE h.kbpop_key IS NOT NULL AND toLower(e.name) CONTAINS toLower($name) AND e.named
  AND other.named AND other.id <> e.id AND p.realis = 'ACTUAL' AND q.realis = 'ACTUAL'
RETURN other.name AS name, other.type AS type, count(DISTINCT h.id) AS events
ORDER BY events DESC, name, type
