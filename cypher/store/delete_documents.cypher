UNWIND $rows AS key
MATCH (d:Document {kbpop_key: key})
DETACH DELETE d
