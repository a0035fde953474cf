UNWIND $rows AS row
MATCH (source:Hopper {kbpop_key: row.source})
MATCH (target:Entity {kbpop_key: row.target})
CREATE (source)-[:PARTICIPANT {
  role: row.role, realis: row.realis, confidence: row.confidence
}]->(target)
