UNWIND $rows AS row
MATCH (d:Document {kbpop_key: row.key})
SET d.preset = row.preset
