// The tables of the embedded store. A change here rebuilds stored graphs from their logs.

CREATE NODE TABLE Document (
  kbpop_key STRING PRIMARY KEY, id STRING, title STRING, date STRING, url STRING,
  file_name STRING, text STRING, extractor STRING, preset STRING, fingerprint STRING,
  pair_weights STRING
);

CREATE NODE TABLE EventMention (
  kbpop_key STRING PRIMARY KEY, id STRING, type STRING, realis STRING, realis_detail STRING,
  trigger STRING, sentence STRING, confidence DOUBLE, offsets INT64[], start_offset INT64,
  end_offset INT64, sentence_start INT64, vector STRING
);

CREATE NODE TABLE EntityMention (
  kbpop_key STRING PRIMARY KEY, id STRING, text STRING, type STRING, canonical STRING,
  named BOOLEAN, offsets INT64[], start_offset INT64, end_offset INT64
);

CREATE NODE TABLE Entity (
  kbpop_key STRING PRIMARY KEY, id STRING, name STRING, type STRING, named BOOLEAN
);

CREATE NODE TABLE Hopper (
  kbpop_key STRING PRIMARY KEY, id STRING, type STRING, realis STRING, realis_detail STRING,
  earliest STRING, latest STRING, confidence DOUBLE
);

CREATE NODE TABLE KnowledgeBase (
  kbpop_key STRING PRIMARY KEY, id STRING, schema_version INT64, preset STRING,
  log_position INT64
);

CREATE REL TABLE IN_DOCUMENT (
  FROM EventMention TO Document
);

CREATE REL TABLE ARGUMENT (
  FROM EventMention TO EntityMention, role STRING, confidence DOUBLE
);

CREATE REL TABLE REFERS_TO (
  FROM EntityMention TO Entity
);

CREATE REL TABLE COMPATIBLE (
  FROM EventMention TO EventMention, score DOUBLE, type_verdict STRING, realis_verdict STRING,
  time_verdict STRING, place_verdict STRING, name_verdict STRING, trigger_verdict STRING
);

CREATE REL TABLE IN_HOPPER (
  FROM EventMention TO Hopper
);

CREATE REL TABLE PARTICIPANT (
  FROM Hopper TO Entity, role STRING, realis STRING, confidence DOUBLE
);
