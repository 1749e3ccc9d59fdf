-- The session, sender token and hook that a record came from; absent if it had none.
ALTER TABLE history ADD COLUMN provenance TEXT;
-- The sender token that asked, which may read no other questions.
ALTER TABLE questions ADD COLUMN token TEXT;

CREATE TABLE sessions (
    id       TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;

CREATE TABLE sender_tokens (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    -- SHA-256 of the token, which is itself kept nowhere.
    digest     BLOB NOT NULL UNIQUE,
    app        TEXT NOT NULL,
    name       TEXT,
    created_at INTEGER NOT NULL
) STRICT;
