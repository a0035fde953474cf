// A COMPATIBLE edge leaves its document, or has a score outside 0 to 1
MATCH (d:Document)<-[:IN_DOCUMENT]-(n:EventMention)-[c:COMPATIBLE]->(m:EventMention)
MATCH (m)-[:IN_DOCUMENT]->(other:Document)
WHERE n.kbpop_key IS NOT NULL AND m.kbpop_key IS NOT NULL
  AND (d.id <> other.id OR c.score < 0 OR c.score > 1)
RETURN DISTINCT n.id AS id
