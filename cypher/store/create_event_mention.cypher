UNWIND $rows AS row
CREATE (:EventMention {
  kbpop_key: row.id, id: row.id, type: row.type, realis: row.realis,
  realis_detail: row.realis_detail, trigger: row.trigger, sentence: row.sentence,
  confidence: row.confidence, offsets: [row.start_offset, row.end_offset],
  start_offset: row.start_offset, end_offset: row.end_offset,
  sentence_start: row.sentence_start, vector: row.vector
})
