// An entity has no mention
MATCH (n:Entity)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)<-[:REFERS_TO]-(other:EntityMention) WHERE other.kbpop_key IS NOT NULL } = 0
RETURN n.id AS id
