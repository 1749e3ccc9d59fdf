//! Reading History.

use herald_api::{Error, HistoryPage, ListHistory};

use super::{Call, Handle};

const DEFAULT_LIMIT: u64 = 50;

impl Handle for ListHistory {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<HistoryPage, Error> {
        let before = match &self.before {
            Some(cursor) => cursor
                .parse()
                .map_err(|_| Error::invalid("before", "give the `next` of an earlier page"))?,
            None => i64::MAX,
        };
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT).min(u32::MAX.into()) as usize;
        let read_page = move |database: &crate::store::Database| {
            // One more than was asked for shows whether there is another page.
            let mut rows = database.history(self.app.as_ref(), before, limit as i64 + 1)?;
            let has_more = rows.len() > limit;
            rows.truncate(limit);
            let next = rows.last().filter(|_| has_more).map(|(position, _)| position.to_string());
            Ok(HistoryPage::new(rows.into_iter().map(|(_, record)| record).collect(), next))
        };
        call.shared.readers.read_bulky(read_page).await
    }
}
