UNWIND $rows AS row
CREATE (:Hopper {
  kbpop_key: row.id, id: row.id, type: row.type, realis: row.realis,
  realis_detail: row.realis_detail, earliest: row.earliest, latest: row.latest,
  confidence: row.confidence
})
