UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})
RETURN d.id AS id, d.fingerprint AS fingerprint
