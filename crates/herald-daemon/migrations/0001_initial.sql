-- Times are milliseconds since the epoch. Documents are JSON in the shape that the API gives them.

CREATE TABLE apps (
    app TEXT PRIMARY KEY
) STRICT;

INSERT INTO apps (app) VALUES ('herald');

CREATE TABLE manifests (
    app      TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;

CREATE TABLE templates (
    app      TEXT NOT NULL,
    name     TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (app, name)
) STRICT;

CREATE TABLE history (
    -- Order of delivery: sending an id again gives it a new one.
    seq          INTEGER PRIMARY KEY,
    app          TEXT NOT NULL,
    id           TEXT NOT NULL,
    -- Order on screen, which sending an id again keeps.
    slot         INTEGER NOT NULL,
    -- Whether this record replaced an earlier one.
    is_resent    INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    notification TEXT NOT NULL,
    fields       TEXT NOT NULL,
    -- Relative to the support folder, so that the folder can be moved.
    image        TEXT,
    drawn_image  TEXT,
    dismissed_at INTEGER,
    ending       TEXT,
    action_used  TEXT,
    action_note  TEXT,
    reply        TEXT,
    replied_at   INTEGER,
    -- The id comes first because a wait may name it without its app.
    UNIQUE (id, app)
) STRICT;

CREATE INDEX history_by_app ON history (app, seq);
CREATE INDEX history_unread ON history (seq) WHERE dismissed_at IS NULL;

CREATE TABLE replies (
    seq        INTEGER PRIMARY KEY,
    app        TEXT NOT NULL,
    id         TEXT NOT NULL,
    title      TEXT NOT NULL,
    text       TEXT NOT NULL,
    replied_at INTEGER NOT NULL,
    UNIQUE (id, app)
) STRICT;

CREATE TABLE questions (
    seq       INTEGER PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    app       TEXT NOT NULL,
    state     TEXT NOT NULL,
    retry_key TEXT,
    document  TEXT NOT NULL
) STRICT;

CREATE TABLE events (
    seq      INTEGER PRIMARY KEY,
    app      TEXT NOT NULL,
    kind     TEXT NOT NULL,
    document TEXT NOT NULL
) STRICT;
