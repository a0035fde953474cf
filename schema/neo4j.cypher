// Only kbpop's nodes have `kbpop_key`, so these constraints never bind other data.

CREATE CONSTRAINT kbpop_document IF NOT EXISTS
FOR (n:Document) REQUIRE n.kbpop_key IS UNIQUE;

CREATE CONSTRAINT kbpop_event_mention IF NOT EXISTS
FOR (n:EventMention) REQUIRE n.kbpop_key IS UNIQUE;

CREATE CONSTRAINT kbpop_entity_mention IF NOT EXISTS
FOR (n:EntityMention) REQUIRE n.kbpop_key IS UNIQUE;

CREATE CONSTRAINT kbpop_entity IF NOT EXISTS
FOR (n:Entity) REQUIRE n.kbpop_key IS UNIQUE;

CREATE CONSTRAINT kbpop_hopper IF NOT EXISTS
FOR (n:Hopper) REQUIRE n.kbpop_key IS UNIQUE;

CREATE CONSTRAINT kbpop_knowledge_base IF NOT EXISTS
FOR (n:KnowledgeBase) REQUIRE n.kbpop_key IS UNIQUE;

// For queries by public id, on labels that other tools are unlikely to use.
CREATE INDEX kbpop_event_mention_id IF NOT EXISTS FOR (n:EventMention) ON (n.id);
CREATE INDEX kbpop_hopper_id IF NOT EXISTS FOR (n:Hopper) ON (n.id);
