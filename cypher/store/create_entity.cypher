UNWIND $rows AS row
CREATE (:Entity {
  kbpop_key: row.id, id: row.id, name: row.name, type: row.type, named: row.named
})
