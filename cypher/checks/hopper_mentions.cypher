// A hopper has no mention
MATCH (n:Hopper)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)<-[:IN_HOPPER]-(other:EventMention) WHERE other.kbpop_key IS NOT NULL } = 0
RETURN n.id AS id
