//! `herald tool import`.

use std::io::{self, Read};

use clap::Args;
use herald_api::{ApiOperation, ImportOpenApi, ListTools, OpenApiImported, SecretValues, limits};
use herald_client::Error;

use super::with_flags;
use crate::cli::secrets::SecretOptions;
use crate::cli::workspace::{Workspace, remark, show};
use crate::failure::Failure;
use crate::table::table;

const OPTION_NAMES: [(&str, &str); 7] = [
    ("path", "FILE"),
    ("spec", "FILE"),
    ("baseURL", "--base-url"),
    ("operations", "--operation"),
    ("tags", "--tag"),
    ("prefix", "--prefix"),
    ("maxOperations", "--max-operations"),
];

#[derive(Args)]
pub(in crate::cli) struct Import {
    /// JSON or YAML, or - for standard input
    file: String,
    /// In place of the document's own server
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// List the operations, and make nothing
    #[arg(long)]
    dry_run: bool,
    /// Choose by operationId or 'METHOD /path' [default: all that are not deprecated]
    #[arg(long = "operation", value_name = "ID")]
    operations: Vec<String>,
    /// Also choose the operations that have this tag
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Start each tool's name with this
    #[arg(long)]
    prefix: Option<String>,
    /// Make nothing if more are chosen; at most 200 [default: 25]
    #[arg(long, value_name = "N")]
    max_operations: Option<usize>,
    /// Let the tools call this machine and its network, also over plain http
    #[arg(long)]
    allow_private: bool,
    #[command(flatten)]
    secrets: SecretOptions,
}

impl Import {
    pub(super) fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        let is_dry_run = self.dry_run;
        let report = workspace.send(&self.into_request(workspace)?).map_err(explain)?;
        show(&report, |report| describe(report, is_dry_run))?;
        for warning in &report.warnings {
            remark(format!("warning: {}", with_flags(warning)));
        }
        if is_dry_run {
            remark("nothing was made. Leave out --dry-run, and choose with --operation or --tag.");
        }
        say_what_is_next(&report, workspace)
    }

    fn into_request(self, workspace: &Workspace) -> Result<ImportOpenApi, Failure> {
        let mut request = ImportOpenApi::new(workspace.id());
        match self.file.as_str() {
            "-" => request.spec = Some(standard_input()?.into()),
            _ => request.path = Some(self.file),
        }
        herald_client::resolve_paths(&mut request);
        (request.operations, request.tags) = (Some(self.operations), Some(self.tags));
        (request.base_url, request.prefix) = (self.base_url, self.prefix);
        (request.dry_run, request.max_operations) = (Some(self.dry_run), self.max_operations);
        request.allow_private = Some(self.allow_private);
        request.secrets = Some(SecretValues(self.secrets.read()?));
        Ok(request)
    }
}

fn standard_input() -> Result<String, Failure> {
    let (most, mut text) = (limits::OPENAPI_DOCUMENT, String::new());
    match io::stdin().take(most as u64 + 1).read_to_string(&mut text) {
        Ok(length) if length <= most => Ok(text),
        Ok(_) => Err(Failure::usage(format!("-: too large (at most {most} bytes)"))),
        Err(error) => Err(Failure::usage(format!("-: {error}"))),
    }
}

/// Only the field is renamed, since words such as `path` also occur as themselves in a message.
fn explain(error: Error) -> Failure {
    let Error::Refused { mut error, .. } = error else { return error.into() };
    let option = OPTION_NAMES.iter().find(|(field, _)| error.field.as_deref() == Some(field));
    if let Some((field, option)) = option {
        error.field = Some((*option).to_owned());
        error.message = error.message.replace(&format!(": {field} ("), &format!(": {option} ("));
    }
    error.message = with_flags(&error.message);
    error.hint = error.hint.as_deref().map(with_flags);
    Failure::Refused(error)
}

fn describe(report: &OpenApiImported, is_dry_run: bool) -> String {
    let is_skipped = |it: &ApiOperation| report.skipped.iter().any(|skipped| skipped.id == it.id);
    let route = |it: &ApiOperation| format!("{} {}", it.method, it.path);
    let usable = report.operations.iter().filter(|it| it.supported && !is_skipped(it));
    let tools = if is_dry_run {
        let row = |it: &ApiOperation| {
            let note = if it.deprecated { " (deprecated)" } else { "" };
            [it.name.clone(), route(it) + note, it.tags.join(", "), it.id.clone()]
        };
        table(["TOOL", "REQUEST", "TAGS", "OPERATION"], usable.map(row), "No tool can be made.")
    } else {
        let rows = usable.map(|it| [route(it), it.name.clone()]);
        table(["REQUEST", "CREATED"], rows, "No tool was made.")
    };

    // A dry run also lists what was not chosen, and so was not skipped.
    let unsupported = (report.operations.iter().filter(|it| !is_skipped(it)))
        .filter_map(|it| Some((&it.id, it.reason.as_ref()?)));
    let skipped = report.skipped.iter().map(|it| (&it.id, &it.reason)).chain(unsupported);
    let skipped = skipped.map(|(id, reason)| [id.clone(), with_flags(reason)]);
    format!("{tools}\n\n{}", table(["SKIPPED", "WHY"], skipped, "Nothing is skipped."))
}

fn say_what_is_next(report: &OpenApiImported, workspace: &Workspace) -> Result<(), Failure> {
    let Some(first) = report.created.first() else { return Ok(()) };
    let mut tools = workspace.send(&ListTools::new(workspace.id()))?.tools;
    tools.retain(|tool| report.created.contains(&tool.name));
    for secret in &report.unset_secrets {
        let user = tools.iter().find(|tool| tool.secrets.iter().any(|it| it.name == *secret));
        let user = user.map_or(first, |tool| &tool.name);
        let put = workspace.command(&format!("tool put {user} --secret {secret}"));
        remark(format!("the secret {secret} has no value yet. {put} fills it for this import."));
    }
    let enable = workspace.command(&format!("tool enable {first} --batch"));
    remark(format!("the new tools are drafts. {enable} asks you about all of them at once."));
    Ok(())
}
