UNWIND $rows AS row
MATCH (source:EntityMention {kbpop_key: row.source})
MATCH (target:Entity {kbpop_key: row.target})
CREATE (source)-[:REFERS_TO]->(target)
