// An entity mention does not refer to exactly one entity
MATCH (n:EntityMention)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)-[:REFERS_TO]->(other:Entity) WHERE other.kbpop_key IS NOT NULL } <> 1
RETURN n.id AS id
