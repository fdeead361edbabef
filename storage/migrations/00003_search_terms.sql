-- +goose Up
-- FTS5 can keep words of a deleted row even with its secure-delete option, so an ordinary table takes its place.
CREATE TABLE terms (
  session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  name    TEXT NOT NULL DEFAULT '', -- the search terms of the person's own title
  text    TEXT NOT NULL DEFAULT ''  -- those of all else
) STRICT;
INSERT INTO terms
  SELECT key, search_terms(search.name), search_terms(text) FROM sessions JOIN search ON search.rowid = key;
DROP TABLE search;
