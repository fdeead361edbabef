-- +goose Up
CREATE TABLE orders (
  id       INTEGER PRIMARY KEY AUTOINCREMENT,
  session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  name     TEXT NOT NULL, -- its key within the session
  origin   TEXT NOT NULL,
  time     INTEGER NOT NULL,
  practice INTEGER NOT NULL,
  body     TEXT NOT NULL, -- the order as the session's journal last told it
  mark     TEXT, -- the person's correction, which wins. Another process may write it while the session runs.
  state    TEXT GENERATED ALWAYS AS (coalesce(mark ->> 'state', body ->> 'state')) STORED,
  total    TEXT GENERATED ALWAYS AS (coalesce(mark ->> 'total', body ->> 'total')) STORED,
  UNIQUE (session, name)
) STRICT;
CREATE INDEX orders_by_time ON orders (time);
CREATE INDEX orders_by_origin ON orders (origin, state);

-- Sessions of format 1 hold receipts and no orders. The journal, which knows what their events mean, judges those
-- that are listed here when the data folder is next opened.
CREATE TABLE unjudged (
  session  INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  imported INTEGER NOT NULL
) STRICT;
INSERT INTO unjudged
  SELECT key, key IN (SELECT session FROM uses WHERE time = 0) FROM sessions
  WHERE key IN (SELECT session FROM records WHERE type = 'approval.asked' AND body ->> 'kind' = 'consequential');

ALTER TABLE sessions DROP COLUMN totals;
