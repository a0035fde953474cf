MATCH (d:Document)
WHERE d.kbpop_key IS NOT NULL AND d.file_name = $name
RETURN d.id AS id
LIMIT 2
