CREATE TABLE workspaces (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO workspaces VALUES ('default', 'Default', unixepoch() * 1000);

-- A document holds each secret as AES-256-GCM ciphertext, and each key or token as its SHA-256.
CREATE TABLE tools (
    workspace TEXT NOT NULL,
    name      TEXT NOT NULL,
    document  TEXT NOT NULL,
    PRIMARY KEY (workspace, name)
) STRICT;

CREATE TABLE gateway_keys (
    workspace    TEXT NOT NULL,
    id           TEXT NOT NULL,
    last_used_at INTEGER,
    document     TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;

CREATE TABLE webhooks (
    workspace        TEXT NOT NULL,
    id               TEXT NOT NULL,
    rejected         INTEGER NOT NULL DEFAULT 0,
    last_received_at INTEGER,
    document         TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;

-- Apart from the tool, so that a call rewrites no definition.
CREATE TABLE tool_totals (
    workspace      TEXT NOT NULL,
    tool           TEXT NOT NULL,
    calls          INTEGER NOT NULL,
    failures       INTEGER NOT NULL,
    last_called_at INTEGER NOT NULL,
    PRIMARY KEY (workspace, tool)
) STRICT, WITHOUT ROWID;

-- `day` is the local date of the call.
CREATE TABLE tool_days (
    workspace TEXT NOT NULL,
    day       TEXT NOT NULL,
    tool      TEXT NOT NULL,
    calls     INTEGER NOT NULL,
    failures  INTEGER NOT NULL,
    PRIMARY KEY (workspace, day, tool)
) STRICT, WITHOUT ROWID;

-- Ids have no gaps within a workspace, so the entries to trim are found without counting.
CREATE TABLE audit (
    workspace TEXT NOT NULL,
    id        INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    tool      TEXT,
    outcome   TEXT,
    document  TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;

-- An id is never used twice, since callers wait for the items after one.
CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace   TEXT NOT NULL,
    webhook     TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    is_read     INTEGER NOT NULL DEFAULT 0,
    delivery_id TEXT,
    body_digest TEXT,
    document    TEXT NOT NULL
) STRICT;
CREATE INDEX inbox_in_order ON inbox (workspace, id, received_at, is_read, webhook);
CREATE INDEX inbox_by_delivery ON inbox (webhook, delivery_id) WHERE delivery_id IS NOT NULL;
CREATE INDEX inbox_by_body ON inbox (webhook, body_digest) WHERE body_digest IS NOT NULL;
