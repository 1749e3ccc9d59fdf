//! `herald tool call` and `test`.

use clap::Args;
use herald_api::{CallResult, CallTool, ErrorCode, TestTool, ToolState, limits};
use herald_client::Error;
use serde_json::{Map, Value};

use super::{find, with_flags};
use crate::cli::body::given;
use crate::cli::shorthand;
use crate::cli::workspace::{Workspace, remark};
use crate::failure::Failure;
use crate::output::print_json;

#[derive(Args)]
pub(in crate::cli) struct Call {
    name: String,
    /// One argument; its text is read as the parameter's type
    #[arg(long = "arg", value_name = "KEY=VALUE", value_parser = shorthand::text_assignment)]
    singles: Vec<(String, Value)>,
    /// The arguments as a JSON object; --arg overrides it
    #[arg(long = "args", value_name = "JSON", value_parser = shorthand::object)]
    object: Option<Value>,
}

impl Call {
    pub(super) fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        let tool = find(&self.name, workspace)?;
        if tool.is_some_and(|it| it.state == ToolState::Enabled && it.definition.confirm) {
            say_where_to_confirm();
        }
        let mut request = CallTool::new(workspace.id(), &self.name);
        request.args = self.arguments();
        let result = workspace.send(&request).map_err(|error| match error {
            Error::Refused { error, .. } if error.code == ErrorCode::Conflict => {
                let enable = workspace.command(&format!("tool enable {}", self.name));
                let test = workspace.command(&format!("tool test {} --send", self.name));
                error.with_hint(format!("Run {enable}, or try it once with {test}.")).into()
            }
            other => Failure::from(other),
        })?;
        print_json(&result)?;
        verdict(&result)
    }

    pub(super) fn test(self, send: bool, workspace: &Workspace) -> Result<(), Failure> {
        let tool = if send { find(&self.name, workspace)? } else { None };
        if tool.is_some_and(|it| it.state != ToolState::Enabled || it.definition.confirm) {
            say_where_to_confirm();
        }
        let mut request = TestTool::new(workspace.id(), &self.name);
        (request.args, request.send) = (self.arguments(), Some(send));
        let tested = workspace.send(&request).map_err(|error| match error {
            Error::Refused { error, .. } if error.field.as_deref() == Some("args") => {
                error.with_field("--arg").with_hint("Give each as --arg KEY=VALUE.").into()
            }
            other => Failure::from(other),
        })?;
        print_json(&tested)?;
        tested.result.as_ref().map_or(Ok(()), verdict)
    }

    fn arguments(&self) -> Map<String, Value> {
        let mut arguments = self.object.clone().map(given).unwrap_or_default();
        arguments.extend(self.singles.iter().cloned());
        arguments
    }
}

fn say_where_to_confirm() {
    remark(format!(
        "this call is sent only if you allow it within {} s, on the banner or with 'herald open'.",
        limits::CONFIRMATION_SECONDS
    ));
}

fn verdict(result: &CallResult) -> Result<(), Failure> {
    if result.ok {
        return Ok(());
    }
    let cause = result.error.as_deref().map(|it| format!(": {}", with_flags(it)));
    remark(format!("the call failed ({}){}", result.outcome, cause.unwrap_or_default()));
    Err(Failure::Exited(1))
}
