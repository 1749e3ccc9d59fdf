//! Reading, searching, re-showing and deleting History.

use herald_api::{
    AppId, ClearHistory, DeleteRecord, Delivered, Done, Error, ErrorCode, HistoryMatches,
    HistoryPage, ListHistory, Record, Reshow, SearchHistory,
};
use herald_core::{Delivery, Erasure, Input, Key};

use super::{Call, Copies, Handle, deliver, done};
use crate::store::Database;

const DEFAULT_LIMIT: u64 = 50;
const MOST_MATCHES: u64 = 1000;

impl Handle for ListHistory {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<HistoryPage, Error> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT).min(u32::MAX.into());
        page(String::new(), self.app, self.before, limit, call).await
    }
}

impl Handle for SearchHistory {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<HistoryMatches, Error> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT).min(MOST_MATCHES);
        let page = page(self.q.clone(), self.app, self.before, limit, call).await?;
        Ok(HistoryMatches::new(self.q, page))
    }
}

async fn page(
    query: String,
    app: Option<AppId>,
    cursor: Option<String>,
    limit: u64,
    call: Call<'_>,
) -> Result<HistoryPage, Error> {
    let before = cursor.map_or(Ok(i64::MAX), |cursor| cursor.parse());
    let before =
        before.map_err(|_| Error::invalid("before", "give the `next` of an earlier page"))?;
    let limit = limit as usize;
    let read_page = move |database: &Database| {
        // One more than was asked for shows whether there is another page.
        let mut rows = database.search(&query, app.as_ref(), before, limit.saturating_add(1))?;
        let has_more = rows.len() > limit;
        rows.truncate(limit);
        let next = rows.last().filter(|_| has_more).map(|(position, _)| position.to_string());
        Ok(HistoryPage::new(rows.into_iter().map(|(_, record)| record).collect(), next))
    };
    call.shared.readers.read_bulky(read_page).await
}

impl Handle for Reshow {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        let record = existing(Key { app: self.app, id: self.id }, call).await?;
        // Herald's copies, since the sender's files may have changed or gone.
        let recording = record.speech.as_ref().and_then(|it| it.recording.as_ref());
        let [image, audio] = [record.image_path.as_ref(), recording]
            .map(|path| Some(path?.to_string_lossy().into_owned()));
        deliver(Delivery::of_record(record, true), Copies { image, audio }, call.shared).await
    }
}

impl Handle for DeleteRecord {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let key = Key { app: self.app, id: self.id };
        existing(key.clone(), call).await?;
        done(call, Input::Erase(Erasure::One(key))).await
    }
}

impl Handle for ClearHistory {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Erase(self.app.map_or(Erasure::All, Erasure::OfApp))).await
    }
}

pub(super) async fn existing(key: Key, call: Call<'_>) -> Result<Record, Error> {
    let record = call.shared.readers.read(move |database| database.record_of(&key)).await?;
    record.ok_or_else(|| {
        Error::new(ErrorCode::NotFound, "no such notification in History")
            .with_field("id")
            .with_hint("Give the app and id of a record that History lists.")
    })
}
