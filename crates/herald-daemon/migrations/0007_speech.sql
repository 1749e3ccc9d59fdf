-- `speech` is a document without its paths, which are relative to the support folder like all others.
ALTER TABLE history ADD COLUMN speech TEXT;
ALTER TABLE history ADD COLUMN speech_audio TEXT;
ALTER TABLE history ADD COLUMN sent_audio TEXT;
ALTER TABLE history ADD COLUMN reply_audio TEXT;
ALTER TABLE history ADD COLUMN reply_transcript TEXT;

CREATE INDEX history_by_speech_audio ON history (speech_audio) WHERE speech_audio IS NOT NULL;
CREATE INDEX history_by_sent_audio ON history (sent_audio) WHERE sent_audio IS NOT NULL;
CREATE INDEX history_by_reply_audio ON history (reply_audio) WHERE reply_audio IS NOT NULL;
