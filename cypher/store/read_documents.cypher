UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})
RETURN d.id AS id, d.text AS text, d.date AS date, d.title AS title, d.url AS url,
  d.file_name AS file_name, d.extractor AS extractor, d.preset AS preset,
  d.pair_weights AS pair_weights
