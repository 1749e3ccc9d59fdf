//! The tools: those that the operation table declares, and those with logic of their own.

mod actions;
mod components;
mod drafts;
mod history;
mod install;
mod manifests;
mod notifications;
mod previews;
mod questions;
mod replies;
mod settings;
mod speech;
mod stacks;
mod status;
mod templates;
mod test_banner;

use std::pin::Pin;

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_api::operation::{Impact, Tool, decode};
use herald_api::rpc::Fault;
use herald_api::{AppId, Operation};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use self::install::detected_host;
use crate::arguments::{self, Arguments};
use crate::call::Call;
use crate::failure::Failure;
use crate::{Toolsets, pretty, schema};

type Outcome = Result<Value, Failure>;
type Running<'a> = Pin<Box<dyn Future<Output = Outcome> + 'a>>;

/// The arguments of a tool that is more than one call passed through.
trait Composite: DeserializeOwned + JsonSchema + 'static {
    const TOOL: Tool;

    async fn run(self, call: &Call<'_>) -> Outcome;
}

pub(crate) struct Entry {
    tool: Tool,
    schema: fn() -> Value,
    run: for<'a> fn(Arguments, &'a Call<'a>) -> Running<'a>,
}

static COMPOSITE: &[Entry] = &[
    Entry::composite::<status::Status>(),
    Entry::composite::<questions::AskUser>(),
    Entry::composite::<questions::WaitForAnswer>(),
    Entry::composite::<notifications::SendNotification>(),
    Entry::composite::<herald_api::Say>(),
    Entry::composite::<test_banner::SendTest>(),
    Entry::composite::<replies::AwaitReply>(),
    Entry::composite::<notifications::DismissSome>(),
    Entry::composite::<stacks::SnoozeOrWake>(),
    Entry::composite::<stacks::ShowStacks>(),
    Entry::composite::<history::RecentHistory>(),
    Entry::composite::<history::FindInHistory>(),
    Entry::composite::<history::DeleteHistory>(),
    Entry::composite::<settings::ChangeSettings>(),
    Entry::composite::<settings::ChangeAppSettings>(),
    Entry::composite::<settings::ChangeQuietHours>(),
    Entry::composite::<settings::ReadOrChangeRelay>(),
    Entry::composite::<install::Install>(),
    Entry::composite::<manifests::ShowManifests>(),
    Entry::composite::<manifests::ShowManifest>(),
    Entry::composite::<manifests::SaveManifest>(),
    Entry::composite::<components::ComponentSchema>(),
    Entry::composite::<templates::ShowTemplates>(),
    Entry::composite::<templates::ShowTemplate>(),
    Entry::composite::<templates::CheckTemplate>(),
    Entry::composite::<templates::SaveTemplate>(),
    Entry::composite::<templates::RemoveTemplate>(),
    Entry::composite::<previews::ShowPreview>(),
    Entry::composite::<previews::ShowDesigner>(),
    Entry::composite::<actions::ShowShortcuts>(),
    Entry::composite::<actions::AddRule>(),
];

macro_rules! passed_through {
    ($($request:ty => $reply:ty, $spec:expr;)*) => {
        static PASSED_THROUGH: &[Option<Entry>] = &[$(Entry::passed_through::<$request>()),*];
    };
}

herald_api::operations!(passed_through);

pub(crate) fn offered(toolsets: &Toolsets) -> impl Iterator<Item = &'static Entry> {
    let all = COMPOSITE.iter().chain(PASSED_THROUGH.iter().flatten());
    all.filter(|entry| toolsets.offer(&entry.tool))
}

pub(crate) fn named(name: &str, toolsets: &Toolsets) -> Option<&'static Entry> {
    offered(toolsets).find(|entry| entry.tool.name == name)
}

pub(crate) fn unknown(name: &str) -> Fault {
    Fault::params(format!("Unknown tool: {name}"))
}

fn typed<T: DeserializeOwned>(arguments: Arguments) -> Result<T, Failure> {
    decode::from_value(Value::Object(arguments), "").map_err(Failure::from)
}

/// The items of a list, or none if it is absent.
fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn object(value: Value) -> Arguments {
    if let Value::Object(members) = value { members } else { Arguments::new() }
}

/// The same key of each item.
fn each(list: &Value, key: &str) -> Value {
    items(list).iter().map(|item| item[key].clone()).collect()
}

impl Entry {
    const fn composite<T: Composite>() -> Self {
        Self {
            tool: T::TOOL,
            schema: schema::of::<T>,
            run: |arguments, call| Box::pin(async { typed::<T>(arguments)?.run(call).await }),
        }
    }

    const fn passed_through<O: Operation>() -> Option<Self> {
        let Some(tool) = O::SPEC.tool else { return None };
        Some(Self {
            tool,
            schema: schema::of::<O>,
            run: |arguments, call| Box::pin(async { call.pass_on(typed::<O>(arguments)?).await }),
        })
    }

    /// The tool as `tools/list` gives it.
    pub(crate) fn describe(&self, own_app: Option<&AppId>) -> Value {
        let Tool { name, title, description, impact, reaches_out, .. } = self.tool;
        json!({
            "name": name,
            "title": title,
            "description": description,
            "inputSchema": self.input_schema(own_app),
            "annotations": {
                "readOnlyHint": impact == Impact::ReadOnly,
                "destructiveHint": matches!(impact, Impact::Removes | Impact::Displaces),
                "idempotentHint": !matches!(impact, Impact::Changes | Impact::Displaces),
                "openWorldHint": reaches_out,
            },
        })
    }

    fn input_schema(&self, own_app: Option<&AppId>) -> Value {
        let mut schema = (self.schema)();
        if let Some(app) = own_app.filter(|_| self.tool.defaults_app) {
            schema::give_default(&mut schema, "app", app.as_str());
        }
        schema
    }

    /// The result of `tools/call`; `None` if the call was cancelled.
    pub(crate) async fn run(&self, arguments: Arguments, call: &Call<'_>) -> Option<Value> {
        let (report, is_error) = match self.attempt(arguments, call).await {
            Ok(result) => {
                let has_failed = self.tool.reaches_out
                    && [&result, &result["result"]].iter().any(|it| it["ok"] == false);
                (result, has_failed)
            }
            Err(Failure::Reported(report)) => (report, true),
            Err(Failure::Cancelled) => return None,
        };
        let picture = call.picture.take().map(|png| {
            json!({"type": "image", "mimeType": "image/png", "data": BASE64_STANDARD.encode(png.bytes())})
        });
        let text = json!({"type": "text", "text": pretty::text(&report)});
        let content: Value = picture.into_iter().chain([text]).collect();
        Some(json!({"content": content, "isError": is_error}))
    }

    async fn attempt(&self, mut arguments: Arguments, call: &Call<'_>) -> Outcome {
        if call.is_cancelled() {
            return Err(Failure::Cancelled);
        }
        let schema = self.input_schema(call.own_app());
        arguments::normalize(&mut arguments, &schema)?;
        arguments::check_required(&arguments, &schema)?;
        if let Some(app) = call.own_app().filter(|_| self.tool.defaults_app) {
            arguments.entry("app").or_insert_with(|| app.as_str().into());
        }
        if schema["properties"].get("workspace").is_some() {
            arguments.entry("workspace").or_insert_with(|| call.own_workspace().as_str().into());
        }
        (self.run)(arguments, call).await
    }
}
