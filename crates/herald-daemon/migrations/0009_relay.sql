-- Each notification that came through the relay. It is written with its record, and outlives it,
-- so that one which is sent again is never shown again.
CREATE TABLE relay_items (
    seq          INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    key_name     TEXT NOT NULL,
    title        TEXT NOT NULL,
    received_at  INTEGER NOT NULL,
    is_duplicate INTEGER NOT NULL DEFAULT 0,
    -- It came under an earlier pairing, so no relay is to hear of it any more.
    is_orphaned  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX relay_items_by_age ON relay_items (received_at);

-- What became of them. The rows that are not sent are the outbox.
CREATE TABLE relay_receipts (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL,
    kind       TEXT NOT NULL,
    -- A reply's is emptied once it is sent.
    document   TEXT,
    created_at INTEGER NOT NULL,
    is_sent    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (id, kind)
) STRICT;
CREATE INDEX relay_outbox ON relay_receipts (seq) WHERE NOT is_sent;
CREATE INDEX relay_receipts_by_age ON relay_receipts (created_at) WHERE is_sent;
