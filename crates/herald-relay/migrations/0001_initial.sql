-- Both SQLite and PostgreSQL run this. Times are milliseconds since 1970. A `document` is JSON;
-- the columns beside it repeat only what is searched by.

CREATE TABLE nodes (
    id      TEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE devices (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    -- Stands for the RELAY_SECRET that signed its id.
    era        TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL,
    -- The node that holds its stream.
    node       TEXT,
    document   TEXT NOT NULL
);
CREATE INDEX devices_by_name ON devices (name);

CREATE TABLE pairing_codes (
    digest     TEXT PRIMARY KEY,
    address    TEXT NOT NULL,
    name       TEXT,
    expires_at BIGINT NOT NULL
);

-- The rate limits that belong to no mailbox.
CREATE TABLE windows (
    name     TEXT PRIMARY KEY,
    ends_at  BIGINT NOT NULL,
    document TEXT NOT NULL
);

CREATE TABLE clients (
    id         TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    document   TEXT NOT NULL
);

CREATE TABLE agent_keys (
    device    TEXT NOT NULL REFERENCES devices ON DELETE CASCADE,
    id        TEXT NOT NULL,
    -- The OAuth client of a connector, until it is revoked.
    client_id TEXT,
    document  TEXT NOT NULL,
    PRIMARY KEY (device, id)
);
CREATE INDEX agent_keys_by_client ON agent_keys (client_id) WHERE client_id IS NOT NULL;

-- A refresh token is its own `refresh`, and has the serial 0.
CREATE TABLE tokens (
    digest  TEXT PRIMARY KEY,
    device  TEXT NOT NULL,
    key_id  TEXT NOT NULL,
    refresh TEXT NOT NULL,
    serial  BIGINT NOT NULL,
    FOREIGN KEY (device, key_id) REFERENCES agent_keys ON DELETE CASCADE
);
CREATE INDEX tokens_by_key ON tokens (device, key_id);

CREATE TABLE consents (
    id         TEXT PRIMARY KEY,
    device     TEXT NOT NULL REFERENCES devices ON DELETE CASCADE,
    client_id  TEXT NOT NULL,
    user_code  TEXT,
    -- Of its authorization code or device code.
    digest     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    document   TEXT NOT NULL
);
CREATE INDEX consents_by_device ON consents (device, created_at);
CREATE INDEX consents_by_client ON consents (client_id);
CREATE INDEX consents_by_user_code ON consents (user_code);

CREATE TABLE notifications (
    id         TEXT PRIMARY KEY,
    device     TEXT NOT NULL,
    key_id     TEXT NOT NULL,
    -- The sender's notificationId, until a later send takes it over.
    name       TEXT,
    serial     BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    document   TEXT NOT NULL,
    -- What to send the desktop, while it is queued.
    frame      TEXT,
    UNIQUE (device, key_id, name),
    FOREIGN KEY (device, key_id) REFERENCES agent_keys ON DELETE CASCADE
);
CREATE INDEX notifications_queued ON notifications (device, serial) WHERE frame IS NOT NULL;
CREATE INDEX notifications_by_age ON notifications (changed_at) WHERE frame IS NULL;

CREATE TABLE audio (
    id        TEXT PRIMARY KEY,
    device    TEXT NOT NULL,
    key_id    TEXT NOT NULL,
    stored_at BIGINT NOT NULL,
    bytes     BYTEA NOT NULL,
    FOREIGN KEY (device, key_id) REFERENCES agent_keys ON DELETE CASCADE
);
CREATE INDEX audio_by_key ON audio (device, key_id);
CREATE INDEX audio_by_age ON audio (stored_at);

CREATE TABLE events (
    device     TEXT NOT NULL,
    key_id     TEXT NOT NULL,
    serial     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    document   TEXT NOT NULL,
    PRIMARY KEY (device, key_id, serial),
    FOREIGN KEY (device, key_id) REFERENCES agent_keys ON DELETE CASCADE
);
CREATE INDEX events_by_age ON events (created_at);

CREATE TABLE subscriptions (
    id       TEXT PRIMARY KEY,
    device   TEXT NOT NULL,
    key_id   TEXT NOT NULL,
    -- When a node is next to try it; absent while its outbox is empty.
    due_at   BIGINT,
    document TEXT NOT NULL,
    FOREIGN KEY (device, key_id) REFERENCES agent_keys ON DELETE CASCADE
);
CREATE INDEX subscriptions_by_key ON subscriptions (device, key_id);
CREATE INDEX subscriptions_due ON subscriptions (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE outbox (
    subscription TEXT NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    serial       BIGINT NOT NULL,
    queued_at    BIGINT NOT NULL,
    document     TEXT NOT NULL,
    PRIMARY KEY (subscription, serial)
);
