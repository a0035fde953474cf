// Every document, with its number of mentions
MATCH (d:Document)
WHERE d.kbpop_key IS NOT NULL
OPTIONAL MATCH (d)<-[:IN_DOCUMENT]-(m:EventMention)
RETURN d.id AS id, d.date AS date, d.title AS title, count(m.kbpop_key) AS mentions
ORDER BY id
