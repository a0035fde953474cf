MATCH (d:Document)
WHERE d.kbpop_key IS NOT NULL AND ($unlike_preset = '' OR d.preset <> $unlike_preset)
RETURN d.id AS id, size(d.text) AS characters
