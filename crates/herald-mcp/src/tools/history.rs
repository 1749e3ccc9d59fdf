//! Listing, searching and deleting History.

use herald_api::operation::{Impact, Tool, Toolset};
use herald_api::{AppId, ClearHistory, DeleteRecord, ListHistory, NotificationId, SearchHistory};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Composite, Outcome, items};
use crate::call::Call;
use crate::failure::Failure;
use crate::pretty::abbreviate;

const MOST_FIELDS: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub(super) struct RecentHistory {
    /// Default: every app.
    app: Option<AppId>,
    /// 1 to 100. Default: 10.
    limit: Option<i64>,
    /// Whole records instead of summaries. Default: false.
    #[serde(default)]
    full: bool,
}

impl Composite for RecentHistory {
    const TOOL: Tool = Tool::new(
        "list_history",
        "List History",
        Impact::ReadOnly,
        "List recent notifications, newest first, with what became of each. One with no \
         dismissedAt is still unread; actionUsed names the button that closed it.",
    )
    .defaulting_app()
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = ListHistory::default();
        request.app = self.app;
        request.limit = Some(self.limit.unwrap_or(10).clamp(1, 100).unsigned_abs());
        let page = call.send(request).await?;
        let items: Vec<_> =
            items(&page["items"]).iter().map(if self.full { whole } else { summary }).collect();
        Ok(json!({"count": items.len(), "items": items}))
    }
}

fn whole(record: &Value) -> Value {
    let mut record = record.clone();
    abbreviate(&mut record, 1200);
    record
}

/// Short enough for an agent's context.
fn summary(record: &Value) -> Value {
    let own = [
        "id",
        "app",
        "deliveredAt",
        "dismissedAt",
        "snoozedUntil",
        "actionUsed",
        "followUp",
        "fields",
    ]
    .map(|key| (key, &record[key]));
    let sent = ["title", "subtitle", "template"].map(|key| (key, &record["notification"][key]));
    let present = own.into_iter().chain(sent).filter(|(_, value)| !value.is_null());
    let mut summary: Map<_, _> =
        present.map(|(key, value)| (key.to_owned(), value.clone())).collect();
    if let Some(Value::Object(fields)) = summary.get_mut("fields") {
        let omitted = fields.len().saturating_sub(MOST_FIELDS);
        *fields = std::mem::take(fields).into_iter().take(MOST_FIELDS).collect();
        fields.values_mut().for_each(|value| abbreviate(value, 300));
        summary.extend((omitted > 0).then(|| ("fieldsOmitted".to_owned(), omitted.into())));
    }
    summary.into()
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FindInHistory {
    /// Each word must occur, if only as part of a longer one. Case and accents do not count.
    q: String,
    /// Default: every app.
    app: Option<AppId>,
    /// 0 to 1000. Default: 50.
    limit: Option<i64>,
    /// The `next` of the page before.
    before: Option<String>,
}

impl Composite for FindInHistory {
    const TOOL: Tool = Tool::new(
        "history_search",
        "Search History",
        Impact::ReadOnly,
        "Find past notifications by words in their title, subtitle, body or app, newest first. \
         Whole records are returned, so keep limit small.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = SearchHistory::new(self.q);
        (request.app, request.before) = (self.app, self.before);
        request.limit = self.limit.map(|limit| limit.max(0).unsigned_abs());
        call.send(request).await
    }
}

#[derive(Deserialize, JsonSchema)]
// A misspelt `app` that was ignored would delete everything.
#[serde(deny_unknown_fields)]
pub(super) struct DeleteHistory {
    #[schemars(extend("minLength" = 1))]
    app: Option<AppId>,
    /// Deletes this one record of `app`.
    #[schemars(extend("minLength" = 1))]
    id: Option<NotificationId>,
    /// Deletes all the records of `app`, or without it those of every app.
    #[serde(default)]
    all: bool,
}

impl Composite for DeleteHistory {
    const TOOL: Tool = Tool::new(
        "delete_history",
        "Delete History",
        Impact::Removes,
        "Delete records for good, and close their banners: give app and id for one, or all. Call \
         it only when the person asks. To take a banner down and keep its record, use dismiss.",
    )
    .within(Toolset::Settings);

    async fn run(self, call: &Call<'_>) -> Outcome {
        match self {
            Self { app: Some(app), id: Some(id), .. } => {
                call.send(DeleteRecord::new(app, id)).await
            }
            Self { app, id: None, all: true } => {
                let mut request = ClearHistory::default();
                request.app = app;
                call.send(request).await
            }
            _ => Err(Failure::new("Say what to delete: give 'app' and 'id', or 'all': true.")),
        }
    }
}
