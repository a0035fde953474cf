UNWIND $rows AS row
MATCH (source:EventMention {kbpop_key: row.source})
MATCH (target:Document {kbpop_key: row.target})
CREATE (source)-[:IN_DOCUMENT]->(target)
