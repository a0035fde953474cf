// A mention is not in exactly one document
MATCH (n:EventMention)
WHERE n.kbpop_key IS NOT NULL
  AND COUNT { MATCH (n)-[:IN_DOCUMENT]->(other:Document) WHERE other.kbpop_key IS NOT NULL } <> 1
RETURN n.id AS id
