-- A desktop's phones, what it has forwarded to them, and what they have answered.

CREATE TABLE phone_invitations (
    device     TEXT PRIMARY KEY REFERENCES devices ON DELETE CASCADE,
    digest     TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE phones (
    device      TEXT NOT NULL REFERENCES devices ON DELETE CASCADE,
    id          TEXT NOT NULL,
    -- Absent once it is confirmed.
    lapses_at   BIGINT,
    -- When a node is next to try to wake it; absent while it has no pushes.
    push_due_at BIGINT,
    document    TEXT NOT NULL,
    PRIMARY KEY (device, id)
);
CREATE INDEX phones_lapsing ON phones (lapses_at) WHERE lapses_at IS NOT NULL;
CREATE INDEX phones_due ON phones (push_due_at) WHERE push_due_at IS NOT NULL;

CREATE TABLE phone_items (
    device     TEXT NOT NULL REFERENCES devices ON DELETE CASCADE,
    id         TEXT NOT NULL,
    -- Of its arrival, and then of its settling.
    serial     BIGINT NOT NULL,
    -- 1 while someone waits on the person, and otherwise 0.
    is_waiting BIGINT NOT NULL,
    kept_until BIGINT NOT NULL,
    -- JSON: how it was settled, once it is.
    settled    TEXT,
    -- Byte for byte as the desktop sent it.
    content    TEXT NOT NULL,
    PRIMARY KEY (device, id)
);
CREATE INDEX phone_items_by_age ON phone_items (kept_until);

CREATE TABLE phone_answers (
    device   TEXT NOT NULL,
    item     TEXT NOT NULL,
    phone    TEXT NOT NULL,
    id       TEXT NOT NULL,
    -- Its place in the line to the desktop, until it has its verdict.
    serial   BIGINT,
    document TEXT NOT NULL,
    PRIMARY KEY (device, item, phone),
    FOREIGN KEY (device, item) REFERENCES phone_items ON DELETE CASCADE,
    FOREIGN KEY (device, phone) REFERENCES phones ON DELETE CASCADE
);

CREATE TABLE phone_pushes (
    device   TEXT NOT NULL,
    item     TEXT NOT NULL,
    phone    TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    PRIMARY KEY (device, item, phone),
    FOREIGN KEY (device, item) REFERENCES phone_items ON DELETE CASCADE,
    FOREIGN KEY (device, phone) REFERENCES phones ON DELETE CASCADE
);
