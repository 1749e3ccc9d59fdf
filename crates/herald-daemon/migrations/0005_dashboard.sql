-- The browsers that have signed in. Each holds a credential, of which this is the SHA-256.
CREATE TABLE browsers (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    digest       BLOB NOT NULL,
    name         TEXT NOT NULL,
    signed_in_at INTEGER NOT NULL
) STRICT;

-- The icon that the person chose, which beats the app's own.
ALTER TABLE apps ADD COLUMN chosen_icon TEXT;
ALTER TABLE apps ADD COLUMN drawn_chosen_icon TEXT;

-- Counts, so that the History page takes no longer for there being many records.
ALTER TABLE history_counts ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
UPDATE history_counts SET unread =
    (SELECT count(*) FROM history WHERE app = history_counts.app AND dismissed_at IS NULL);

-- By the quarter of an hour since the epoch, since a day begins on one in every time zone.
CREATE TABLE history_quarters (
    quarter INTEGER NOT NULL,
    app     TEXT NOT NULL,
    records INTEGER NOT NULL,
    PRIMARY KEY (quarter, app)
) STRICT, WITHOUT ROWID;
INSERT INTO history_quarters SELECT delivered_at / 900000, app, count(*) FROM history GROUP BY 1, 2;

DROP TRIGGER record_added;
CREATE TRIGGER record_added AFTER INSERT ON history BEGIN
    INSERT INTO history_counts VALUES (new.app, 1, new.dismissed_at IS NULL)
        ON CONFLICT DO UPDATE SET records = records + 1, unread = unread + excluded.unread;
    INSERT INTO history_quarters VALUES (new.delivered_at / 900000, new.app, 1)
        ON CONFLICT DO UPDATE SET records = records + 1;
END;

DROP TRIGGER record_deleted;
CREATE TRIGGER record_deleted AFTER DELETE ON history BEGIN
    UPDATE history_counts SET records = records - 1, unread = unread - (old.dismissed_at IS NULL)
        WHERE app = old.app;
    UPDATE history_quarters SET records = records - 1
        WHERE quarter = old.delivered_at / 900000 AND app = old.app;
    DELETE FROM history_quarters
        WHERE quarter = old.delivered_at / 900000 AND app = old.app AND records = 0;
END;

CREATE TRIGGER record_read AFTER UPDATE OF dismissed_at ON history
WHEN old.dismissed_at IS NULL AND new.dismissed_at IS NOT NULL BEGIN
    UPDATE history_counts SET unread = unread - 1 WHERE app = old.app;
END;
