//! History as its page shows it.

use herald_api::person::{
    BrowseHistory, CountRecords, DrawRecord, GetRecord, HistoryRow, HistoryRows,
    MOST_COUNTED_MATCHES, PlayReply, RecordCounts, Replay,
};
use herald_api::{Done, Error, ErrorCode, Record};
use herald_core::{Input, Key, Rehearsal};
use herald_render::Pose;

use crate::handlers::history::existing;
use crate::handlers::{Call, Handle, Serve, done};
use crate::http::{self, Response};
use crate::previews::{Model, theme_of};
use crate::store::Database;

const PAGE: usize = 30;

impl Handle for BrowseHistory {
    async fn handle(self, call: Call<'_>) -> Result<HistoryRows, Error> {
        let Self { q, app, before } = self;
        let read = move |database: &Database| {
            let mut found =
                database.search(&q, app.as_ref(), before.unwrap_or(i64::MAX), PAGE + 1)?;
            let next = found.get(PAGE).map(|_| found[PAGE - 1].0);
            found.truncate(PAGE);
            let matches = match (before, next) {
                _ if q.trim().is_empty() => None,
                (None, None) => Some(found.len()),
                _ => Some(database.search(&q, app.as_ref(), i64::MAX, MOST_COUNTED_MATCHES)?.len()),
            };
            let row = |(_, record): (_, Record)| {
                let question =
                    database.question(&record.id, None)?.filter(|it| it.app == record.app);
                Ok(HistoryRow { record, state: question.map(|it| it.state) })
            };
            let rows = found.into_iter().map(row).collect::<rusqlite::Result<_>>()?;
            Ok(HistoryRows { rows, next, matches })
        };
        call.shared.readers.read_bulky(read).await
    }
}

impl Handle for CountRecords {
    async fn handle(self, call: Call<'_>) -> Result<RecordCounts, Error> {
        let count = move |database: &Database| {
            let intervals = self.bounds.windows(2).map(|pair| pair[0]..pair[1]);
            intervals.map(|time| database.counts_during(time, self.app.as_ref())).collect()
        };
        Ok(RecordCounts { intervals: call.shared.readers.read_bulky(count).await? })
    }
}

impl Handle for GetRecord {
    async fn handle(self, call: Call<'_>) -> Result<Record, Error> {
        existing(Key { app: self.app, id: self.id }, call).await
    }
}

impl Handle for Replay {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let record = existing(Key { app: self.app, id: self.id }, call).await?;
        done(call, Input::Replay(Box::new(record))).await
    }
}

impl Handle for PlayReply {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let record = existing(Key { app: self.app, id: self.id }, call).await?;
        let typed = || Error::new(ErrorCode::Conflict, "that reply has no recording");
        done(call, Input::PlayBack(record.reply_audio_path.ok_or_else(typed)?)).await
    }
}

impl Serve for DrawRecord {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        let (Self { app, id, appearance }, shared) = (self, call.shared);
        let record = existing(Key { app: app.clone(), id: id.clone() }, call).await?;
        let question = shared.readers.read(move |database| database.question(&id, None)).await?;
        let question = question.filter(|question| question.app == app);
        let image = record.image_path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let card = shared.engine.inspect(|center, _| center.portray(record, question)).await?;
        let model = Model::dressed(Rehearsal { card, image }, shared).await;
        let pose = Pose { theme: theme_of(Some(appearance)), scale: 2.0, ..Pose::default() };
        let png =
            shared.studio.photograph(model, move |it, card, now| it.preview(card, &pose, now));
        png.await.map(http::png)
    }
}
