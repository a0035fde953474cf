UNWIND $rows AS row
MATCH (source:EventMention {kbpop_key: row.source})
MATCH (target:EventMention {kbpop_key: row.target})
CREATE (source)-[:COMPATIBLE {
  score: row.score, type_verdict: row.type_verdict, realis_verdict: row.realis_verdict,
  time_verdict: row.time_verdict, place_verdict: row.place_verdict,
  name_verdict: row.name_verdict, trigger_verdict: row.trigger_verdict
}]->(target)
