-- What the person has allowed each app and its templates to do.
ALTER TABLE apps ADD COLUMN grants TEXT NOT NULL DEFAULT '{}';

-- How far the follow-up has come, and what came of it. With no timer there is nothing to run, which
-- also holds for what was sent before follow-ups ran.
ALTER TABLE history ADD COLUMN follow_up_timer TEXT;
ALTER TABLE history ADD COLUMN follow_up TEXT;

-- The files that the cells of a live banner show: each has its copy, or else a failure.
CREATE TABLE media (
    app         TEXT NOT NULL,
    id          TEXT NOT NULL,
    source      TEXT NOT NULL,
    image       TEXT,
    drawn_image TEXT,
    failure     TEXT
) STRICT;

CREATE INDEX media_by_banner ON media (id, app);
CREATE INDEX media_by_image ON media (image);
