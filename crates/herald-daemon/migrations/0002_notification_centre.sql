-- What each app has registered, and what the person has chosen for it.
ALTER TABLE apps ADD COLUMN name TEXT;
ALTER TABLE apps ADD COLUMN icon TEXT;
ALTER TABLE apps ADD COLUMN drawn_icon TEXT;
ALTER TABLE apps ADD COLUMN choices TEXT NOT NULL DEFAULT '{}';
ALTER TABLE apps ADD COLUMN registration TEXT;
UPDATE apps SET registration = json_object('app', app);

-- Only what has been set, so that a default can change. 'quietHours' holds the schedule.
CREATE TABLE settings (
    key      TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;

ALTER TABLE history ADD COLUMN snoozed_until INTEGER;
-- Why the banner was never shown: 'quiet-hours' or 'muted'.
ALTER TABLE history ADD COLUMN held TEXT;
-- Whether it asks the person something.
ALTER TABLE history ADD COLUMN is_awaited INTEGER NOT NULL DEFAULT 0;
UPDATE history SET is_awaited = 1 WHERE fields ->> 'status' = 'question';
-- Whether the cap must spare it.
ALTER TABLE history ADD COLUMN is_kept INTEGER
    AS (dismissed_at IS NULL AND (is_awaited OR snoozed_until IS NOT NULL));

CREATE INDEX history_evictable ON history (app, seq) WHERE NOT is_kept;
CREATE INDEX history_by_image ON history (image) WHERE image IS NOT NULL;

CREATE TABLE history_counts (
    app     TEXT PRIMARY KEY,
    records INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO history_counts SELECT app, count(*) FROM history GROUP BY app;

-- History had no cap before, and an upgrade must delete nothing.
INSERT INTO settings (key, document)
    SELECT 'historyCapPerApp', '100000' FROM history_counts WHERE records > 1000 LIMIT 1;

-- store/tokens.rs makes the tokens, for records up to `indexed_through`.
CREATE VIRTUAL TABLE search USING fts5 (
    tokens, tokenize = 'ascii', detail = none, content = '', contentless_delete = 1
);
-- At the cap every notification deletes one, and by default a tenth gone rewrites a whole segment.
INSERT INTO search (search, rank) VALUES ('deletemerge', 50);
CREATE TABLE search_progress (indexed_through INTEGER NOT NULL) STRICT;
INSERT INTO search_progress VALUES (0);

CREATE TRIGGER record_added AFTER INSERT ON history BEGIN
    INSERT INTO history_counts VALUES (new.app, 1) ON CONFLICT DO UPDATE SET records = records + 1;
END;

CREATE TRIGGER record_deleted AFTER DELETE ON history BEGIN
    UPDATE history_counts SET records = records - 1 WHERE app = old.app;
END;

CREATE TRIGGER indexed_record_deleted AFTER DELETE ON history
WHEN old.seq <= (SELECT indexed_through FROM search_progress) BEGIN
    DELETE FROM search WHERE rowid = old.seq;
END;
