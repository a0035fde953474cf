UNWIND $rows AS row
CREATE (:Document {
  kbpop_key: row.key, id: row.id, title: row.title, date: row.date, url: row.url,
  file_name: row.file_name, text: row.text, extractor: row.extractor, preset: row.preset,
  fingerprint: row.fingerprint, pair_weights: row.pair_weights
})
