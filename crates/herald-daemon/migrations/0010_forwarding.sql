-- Each notification that a rule has sent on, for each destination. This is also the outbox.
CREATE TABLE forwards (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- What the relay and the phone call it.
    item         TEXT NOT NULL UNIQUE,
    app          TEXT NOT NULL,
    id           TEXT NOT NULL,
    destination  TEXT NOT NULL,
    forwarded_at INTEGER NOT NULL,
    awaits       INTEGER NOT NULL,
    -- Dropped once it is settled and there is nothing more to send.
    content      TEXT,
    -- waiting, sent, skipped or failed.
    state        TEXT NOT NULL DEFAULT 'waiting',
    error        TEXT,
    -- Whether the destination may have it. It is set before anything is sent.
    has_left     INTEGER NOT NULL DEFAULT 0,
    -- Whether the destination is owed a request: for the notification, or for its settling.
    is_owed      INTEGER NOT NULL DEFAULT 1,
    -- Absent while its banner is live.
    settled      TEXT,
    -- The relay's id for the phone's answer that settled it.
    answer       TEXT
) STRICT;
CREATE INDEX forwards_by_banner ON forwards (id, app, forwarded_at);
CREATE INDEX forwards_owed ON forwards (destination, awaits DESC, seq, app, has_left) WHERE is_owed;
CREATE INDEX forwards_out ON forwards (destination, app) WHERE has_left AND awaits AND settled IS NULL;
CREATE INDEX forwards_finished ON forwards (seq) WHERE content IS NULL;
