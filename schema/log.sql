-- The embedded store's log. `PRAGMA user_version` holds the schema version.

CREATE TABLE IF NOT EXISTS documents (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    body BLOB  -- the extracted document as zlib-compressed JSON; NULL once it is deleted
);

CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
