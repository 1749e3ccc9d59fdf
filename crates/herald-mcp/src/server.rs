//! The methods of MCP, and the loop that serves them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use herald_api::operation::is_built_in;
use herald_api::rpc::{self, Code, Fault, Message, text_param};
use herald_api::{AppId, PutSession, WorkspaceId};
use herald_client::Client;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::sync::{Mutex, watch};
use tokio::task::{JoinError, JoinHandle, LocalSet, spawn_local};

use crate::call::Call;
use crate::custom::CustomTools;
use crate::preview_folder::PreviewFolder;
use crate::session::Session;
use crate::stdio::{self, Line};
use crate::{Toolsets, resources, tools};

const INSTRUCTIONS: &str = "Herald reaches your person through banners on their desktop. When you \
    need a decision or a fact from them, call ask_user, then wait_for_answer until the question \
    is no longer pending. When long work finishes or fails, call send_notification; speak \
    says it aloud instead. Only the \
    person can answer: silence is never a yes. To design an app's banner, read component_schema, \
    try drafts with render_preview, and save one with put_template.";

/// Its replies are all held until the last is ready, and each may be far larger than its request.
const LARGEST_BATCH: usize = 100;
/// How long cancelled calls get to take their questions back before the program exits.
const TIME_TO_WITHDRAW: Duration = Duration::from_secs(2);

pub struct Options {
    /// Who is calling.
    pub app: Option<AppId>,
    pub session: PutSession,
    pub toolsets: Toolsets,
    /// Whose enabled custom tools are offered too.
    pub workspace: WorkspaceId,
    /// Where previews are saved, if not among the temporary files.
    pub preview_folder: Option<PathBuf>,
}

pub(crate) struct Server {
    pub(crate) client: Client,
    pub(crate) app: Option<AppId>,
    pub(crate) session: Session,
    toolsets: Toolsets,
    pub(crate) custom: CustomTools,
    pub(crate) previews: PreviewFolder,
    /// Held by the call whose turn it is. Tokio's lock is first come, first served.
    pub(crate) turn: Arc<Mutex<()>>,
    /// For each running call, by its request id.
    cancellations: RefCell<HashMap<String, watch::Sender<bool>>>,
    is_client_gone: watch::Sender<bool>,
}

/// Gives `None` if the call is cancelled.
type Running = JoinHandle<Option<Result<Value, Fault>>>;

enum Reply {
    Ready(Value),
    Running { id: Value, call: Running },
}

/// Serves until standard input ends and every call has been answered. If `stop` resolves first,
/// or nobody reads standard output any more, every wait is cancelled.
pub async fn serve(
    client: Client,
    options: Options,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let Options { app, session, toolsets, workspace, preview_folder } = options;
    let client = app.iter().fold(client, |client, app| client.named(app.as_str()));
    let server = Rc::new(Server {
        client,
        app,
        session: Session::new(session),
        toolsets,
        custom: CustomTools::new(workspace),
        previews: PreviewFolder::new(preview_folder),
        turn: Arc::default(),
        cancellations: RefCell::default(),
        is_client_gone: watch::Sender::default(),
    });
    let (mut lines, output_closed) = (stdio::lines()?, stdio::output_closed()?);
    let mut tasks = LocalSet::new();
    let reader = server.clone();
    let reading = tasks.spawn_local(async move {
        while let Some(line) = lines.recv().await {
            reader.receive(line);
        }
    });
    tokio::select! {
        () = &mut tasks => {}
        () = stop => {}
        () = output_closed => {}
        never = server.custom.announce_changes(&server.client) => match never {},
    }
    reading.abort();
    server.is_client_gone.send_replace(true);
    _ = tokio::time::timeout(TIME_TO_WITHDRAW, tasks).await;
    server.session.leave(&server.client).await;
    Ok(())
}

impl Server {
    pub(crate) async fn client_gone(&self) {
        _ = self.is_client_gone.subscribe().wait_for(|is_gone| *is_gone).await;
    }

    fn receive(self: &Rc<Self>, line: Line) {
        let refuse =
            |code, message| stdio::send(&rpc::response(&Value::Null, Err(Fault(code, message))));
        let Line::Whole(line) = line else {
            return refuse(
                Code::InvalidRequest,
                format!("A message may be at most {} bytes.", stdio::LONGEST_LINE),
            );
        };
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if serde_json::from_slice::<Vec<IgnoredAny>>(line).is_ok_and(|it| it.len() > LARGEST_BATCH)
        {
            return refuse(
                Code::InvalidRequest,
                format!("A batch may have at most {LARGEST_BATCH} messages. Send several."),
            );
        }
        match serde_json::from_slice(line) {
            _ if line.is_empty() => {}
            Err(error) => {
                refuse(Code::Parse, format!("Send one JSON message on each line: {error}."))
            }
            Ok(Value::Array(batch)) if !batch.is_empty() => {
                let replies = batch.into_iter().filter_map(|message| self.begin(message)).collect();
                spawn_local(send_together(replies));
            }
            Ok(message) => match self.begin(message) {
                None => {}
                Some(Reply::Ready(response)) => stdio::send(&response),
                Some(running) => {
                    _ = spawn_local(async { running.finish().await.inspect(stdio::send) })
                }
            },
        }
    }

    fn begin(self: &Rc<Self>, message: Value) -> Option<Reply> {
        let (id, outcome) = match Message::from(message) {
            Message::Request { id, method, params } if method == "tools/call" => {
                match self.call_tool(&id, params) {
                    Ok(call) => return Some(Reply::Running { id, call }),
                    Err(fault) => (id, Err(fault)),
                }
            }
            Message::Request { id, method, .. } if method == "tools/list" => {
                let server = self.clone();
                let call =
                    self.in_turn(&id, None, async move |_| Some(Ok(server.list_tools().await)));
                return Some(Reply::Running { id, call });
            }
            Message::Request { id, method, params } if resources::need_daemon(&method) => {
                let call = self.in_turn(&id, None, async move |call| {
                    let outcome = resources::answer(&method, &params, call).await;
                    (!call.is_cancelled()).then_some(outcome)
                });
                return Some(Reply::Running { id, call });
            }
            Message::Request { id, method, params } => (id, self.answer(&method, &params)),
            Message::Notification { method, params } if method == "notifications/cancelled" => {
                self.cancellations
                    .borrow()
                    .get(&params["requestId"].to_string())?
                    .send_replace(true);
                return None;
            }
            Message::Notification { .. } | Message::Response => return None,
            Message::Invalid { id } => (
                id,
                Err(Fault(
                    Code::InvalidRequest,
                    "A request is an object with a method and an id.".to_owned(),
                )),
            ),
        };
        Some(Reply::Ready(rpc::response(&id, outcome)))
    }

    fn answer(&self, method: &str, params: &Value) -> Result<Value, Fault> {
        tracing::debug!("{method}");
        match method {
            "initialize" => Ok(introduction(text_param(params, "protocolVersion")?)),
            "ping" => Ok(json!({})),
            "resources/templates/list" => Ok(resources::patterns()),
            _ => Err(Fault(Code::UnknownMethod, format!("Method not found: {method}"))),
        }
    }

    async fn list_tools(&self) -> Value {
        tracing::debug!("tools/list");
        let own = tools::offered(&self.toolsets).map(|tool| tool.describe(self.app.as_ref()));
        json!({"tools": own.chain(self.custom.list(&self.client).await).collect::<Value>()})
    }

    fn call_tool(self: &Rc<Self>, id: &Value, mut params: Value) -> Result<Running, Fault> {
        let name = text_param(&params, "name")?.to_owned();
        tracing::debug!("tools/call {name}");
        let own = tools::named(&name, &self.toolsets);
        if own.is_none() && is_built_in(&name) {
            return Err(tools::unknown(&name));
        }
        let (server, arguments) = (self.clone(), rpc::take_arguments(&mut params)?);
        let progress_token =
            params.pointer("/_meta/progressToken").filter(|token| !token.is_null()).cloned();

        Ok(self.in_turn(id, progress_token, async move |call| match own {
            Some(tool) => tool.run(arguments, call).await.map(Ok),
            None => server.custom.call(&name, arguments, call).await,
        }))
    }

    /// Does `work` once every earlier call has had its turn.
    fn in_turn(
        self: &Rc<Self>,
        id: &Value,
        progress_token: Option<Value>,
        work: impl AsyncFnOnce(&Call<'_>) -> Option<Result<Value, Fault>> + 'static,
    ) -> Running {
        let (server, id) = (self.clone(), id.to_string());
        let cancelled = self.cancellations.borrow_mut().entry(id.clone()).or_default().subscribe();
        spawn_local(async move {
            let outcome = work(&Call::take_turn(&server, cancelled, progress_token).await).await;
            server.cancellations.borrow_mut().remove(&id);
            outcome
        })
    }
}

impl Reply {
    async fn finish(self) -> Option<Value> {
        match self {
            Self::Ready(response) => Some(response),
            Self::Running { id, call } => {
                let broken = |error: JoinError| Some(Err(Fault(Code::Internal, error.to_string())));
                let outcome = call.await.unwrap_or_else(broken)?;
                Some(rpc::response(&id, outcome))
            }
        }
    }
}

fn introduction(asked_version: &str) -> Value {
    json!({
        "protocolVersion": rpc::agreed_version(asked_version),
        "serverInfo": {"name": "herald-mcp", "title": "Herald", "version": herald_api::VERSION},
        "instructions": INSTRUCTIONS,
        "capabilities": {
            "tools": {"listChanged": true},
            "resources": {"subscribe": false, "listChanged": false},
        },
    })
}

async fn send_together(replies: Vec<Reply>) {
    let mut responses = Vec::new();
    for reply in replies {
        responses.extend(reply.finish().await);
    }
    if !responses.is_empty() {
        stdio::send(&Value::Array(responses));
    }
}
