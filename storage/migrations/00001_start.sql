-- +goose Up
CREATE TABLE sessions (
  key     INTEGER PRIMARY KEY,
  id      TEXT NOT NULL UNIQUE,
  started INTEGER NOT NULL,
  updated INTEGER NOT NULL,
  mode    TEXT NOT NULL,
  title   TEXT NOT NULL DEFAULT '',
  name    TEXT NOT NULL DEFAULT '', -- the person's own title, which wins
  site    TEXT NOT NULL DEFAULT '',
  calls   INTEGER NOT NULL DEFAULT 0,
  ending  TEXT NOT NULL DEFAULT '',
  unknown INTEGER NOT NULL DEFAULT 0,
  totals  TEXT NOT NULL DEFAULT '[]',
  reduced TEXT NOT NULL DEFAULT '',
  revised INTEGER NOT NULL DEFAULT 0, -- how often its records have been rewritten
  owner   TEXT -- the lock file of the process that writes it; NULL once it is closed
) STRICT;
CREATE INDEX sessions_by_start ON sessions (started);
CREATE INDEX sessions_by_owner ON sessions (owner) WHERE owner IS NOT NULL;

CREATE TABLE records (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  seq     INTEGER NOT NULL,
  time    INTEGER NOT NULL,
  type    TEXT NOT NULL,
  body    TEXT NOT NULL,
  PRIMARY KEY (session, seq)
) STRICT;

CREATE TABLE pictures (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  seq     INTEGER NOT NULL,
  jpeg    BLOB NOT NULL,
  PRIMARY KEY (session, seq)
) STRICT;

CREATE TABLE uses (
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  origin  TEXT NOT NULL,
  tool    TEXT NOT NULL,
  time    INTEGER NOT NULL,
  unknown INTEGER NOT NULL,
  PRIMARY KEY (session, origin, tool)
) STRICT, WITHOUT ROWID;
CREATE INDEX uses_by_tool ON uses (origin, tool, time);

-- One row a session, under its key.
CREATE VIRTUAL TABLE search USING fts5 (name, text, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

CREATE TABLE facts (
  id   INTEGER PRIMARY KEY AUTOINCREMENT,
  fact TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE rules (
  origin     TEXT NOT NULL,
  tool       TEXT NOT NULL,
  action     TEXT NOT NULL,
  definition TEXT NOT NULL,
  PRIMARY KEY (origin, tool, action)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
