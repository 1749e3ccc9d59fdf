-- Each index costs a notification two pages of its commit, so one serves in the place of two.
DROP INDEX history_evictable;
DROP INDEX history_by_app;
CREATE INDEX history_by_app ON history (app, is_kept, seq);
