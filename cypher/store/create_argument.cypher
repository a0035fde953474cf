UNWIND $rows AS row
MATCH (source:EventMention {kbpop_key: row.source})
MATCH (target:EntityMention {kbpop_key: row.target})
CREATE (source)-[:ARGUMENT {
  role: row.role, confidence: row.confidence
}]->(target)
