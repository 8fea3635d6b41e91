-- Times are in seconds since 1970. A row with a time in `deleted` is in the bin.
PRAGMA application_id = 0x65666663;

CREATE TABLE IF NOT EXISTS token (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  token TEXT NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS workspaces (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  revision INTEGER NOT NULL,
  changed INTEGER NOT NULL,
  deleted INTEGER,
  -- What it was brought over from, so that this happens once.
  origin TEXT UNIQUE,
  choices TEXT NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS files (
  id TEXT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  -- A file that replaces another takes its slot.
  slot INTEGER NOT NULL,
  name TEXT NOT NULL,
  purpose TEXT NOT NULL,
  size INTEGER NOT NULL,
  hash TEXT NOT NULL,
  added INTEGER NOT NULL,
  deleted INTEGER
) STRICT;

-- Apart from `files`, since changing a row writes all of it again.
CREATE TABLE IF NOT EXISTS contents (
  file TEXT PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  bytes BLOB NOT NULL
) STRICT;

CREATE TABLE IF NOT EXISTS saved (
  id TEXT PRIMARY KEY,
  workspace TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  question TEXT NOT NULL,
  name TEXT NOT NULL,
  headline TEXT NOT NULL,
  recommended TEXT,
  made INTEGER NOT NULL,
  files_hash TEXT NOT NULL,
  choices_hash TEXT NOT NULL,
  deleted INTEGER
) STRICT;

CREATE TABLE IF NOT EXISTS renderings (
  saved TEXT NOT NULL REFERENCES saved ON DELETE CASCADE,
  name TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (saved, name)
) STRICT;

CREATE INDEX IF NOT EXISTS files_by_workspace ON files (workspace);
CREATE INDEX IF NOT EXISTS saved_by_workspace ON saved (workspace);
