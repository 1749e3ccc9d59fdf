//! `list_history`, which keeps History short enough for an agent's context.

use herald_api::operation::{Impact, Tool};
use herald_api::{AppId, ListHistory};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Composite, Outcome};
use crate::call::Call;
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
    .defaulting_app();

    async fn run(self, call: &Call<'_>) -> Outcome {
        let mut request = ListHistory::default();
        request.app = self.app;
        request.limit = Some(self.limit.unwrap_or(10).clamp(1, 100).unsigned_abs());
        let page = call.send(&request).await?;
        let records = page["items"].as_array().into_iter().flatten();
        let items: Vec<_> = records.map(if self.full { whole } else { summary }).collect();
        Ok(json!({"count": items.len(), "items": items}))
    }
}

fn whole(record: &Value) -> Value {
    let mut record = record.clone();
    abbreviate(&mut record, 1200);
    record
}

fn summary(record: &Value) -> Value {
    let own = ["id", "app", "deliveredAt", "dismissedAt", "actionUsed", "fields"]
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
