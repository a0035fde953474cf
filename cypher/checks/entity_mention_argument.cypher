// An entity mention is no argument
MATCH (n:EntityMention)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)<-[:ARGUMENT]-(other:EventMention) WHERE other.kbpop_key IS NOT NULL } = 0
RETURN n.id AS id
