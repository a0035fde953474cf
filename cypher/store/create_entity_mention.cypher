UNWIND $rows AS row
CREATE (:EntityMention {
  kbpop_key: row.id, id: row.id, text: row.text, type: row.type, canonical: row.canonical,
  named: row.named, offsets: [row.start_offset, row.end_offset], start_offset: row.start_offset,
  end_offset: row.end_offset
})
