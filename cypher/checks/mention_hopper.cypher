// A mention is not in exactly one hopper
MATCH (n:EventMention)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)-[:IN_HOPPER]->(other:Hopper) WHERE other.kbpop_key IS NOT NULL } <> 1
RETURN n.id AS id
