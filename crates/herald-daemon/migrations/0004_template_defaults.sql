-- The keys of `notification` that its template filled in, as a JSON list. NULL if there are none.
ALTER TABLE history ADD COLUMN from_template TEXT;
