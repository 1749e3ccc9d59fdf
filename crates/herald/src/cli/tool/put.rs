//! `herald tool put`.

use std::path::PathBuf;

use clap::Args;
use herald_api::{AlertTemplate, CustomTool, ListAlertTemplates, PutTool, SecretValues};
use herald_client::Error;
use serde_json::{Map, Value, json};

use super::{find, listing, say_what_is_next};
use crate::cli::body::{self, given};
use crate::cli::secrets::SecretOptions;
use crate::cli::shorthand;
use crate::cli::workspace::{Workspace, remark, show};
use crate::failure::Failure;

#[derive(Args)]
#[command(after_help = "FILE or --template replaces the whole definition. With neither, the \
    other options change the saved one.\nSecrets that you do not name are kept.")]
pub(in crate::cli) struct Put {
    /// What agents call it: a-z, 0-9 and _
    name: String,
    /// A JSON definition, or - for standard input; flags override it
    #[arg(conflicts_with = "template")]
    file: Option<PathBuf>,
    /// An alert template; 'herald tool templates' lists them
    #[arg(long, value_name = "ID")]
    template: Option<String>,
    /// One of that template's plain settings
    #[arg(long, value_name = "KEY=VALUE", value_parser = shorthand::text_assignment)]
    config: Vec<(String, Value)>,
    #[command(flatten)]
    secrets: SecretOptions,
    /// Also ask for it to be enabled
    #[arg(long)]
    enable: bool,
    /// Let it call this machine and its network, also over plain http
    #[arg(long)]
    allow_private: bool,
    /// Ask you before each call
    #[arg(long)]
    confirm: bool,
    /// Erase the stored secrets, rather than ask to move them to a new origin
    #[arg(long)]
    drop_secrets: bool,
}

impl Put {
    pub(super) fn run(self, workspace: &Workspace) -> Result<(), Failure> {
        let from_file = self.file.as_deref().map(body::document).transpose()?;
        let saved = find(&self.name, workspace)?;
        let definition = match (from_file, &self.template, &saved) {
            (Some(definition), ..) => definition,
            (_, Some(template), _) => given(json!({"template": template})),
            (.., Some(saved)) => given(json!(saved.definition)),
            _ => {
                return Err(Failure::usage(format!(
                    "there is no tool {} yet, so tool put needs a FILE (- for standard input) or \
                     --template",
                    self.name
                )));
            }
        };
        let mut request = self.request(definition, workspace)?;
        let template = template_of(&request, workspace)?;
        let values = self.secrets.read()?;
        if !values.is_empty() {
            let kept = || kept_secrets(saved.as_ref(), template.as_ref());
            request.secrets.get_or_insert_with(kept).0.extend(values);
        }

        let changed = workspace.send(&request).map_err(|error| self.explain(error))?;
        show(&changed, |it| listing::standing(&it.tool))?;
        if saved.is_some_and(|it| it.pending.is_some()) {
            remark("this takes the place of an earlier change that was held for approval.");
        }
        say_what_is_unset(&changed.tool, template.as_ref(), workspace);
        say_what_is_next(&changed.tool, workspace);
        Ok(())
    }

    fn request(
        &self,
        mut definition: Map<String, Value>,
        workspace: &Workspace,
    ) -> Result<PutTool, Failure> {
        definition.extend(given(json!({
            "workspace": workspace.id(),
            "name": self.name,
            "enable": self.enable.then_some(true),
            "allowPrivate": self.allow_private.then_some(true),
            "confirm": self.confirm.then_some(true),
            "dropSecrets": self.drop_secrets.then_some(true),
        })));
        let mut request: PutTool = body::typed(definition)?;
        if !self.config.is_empty() {
            request.config.get_or_insert_default().extend(self.config.iter().cloned());
        }
        Ok(request)
    }

    /// What a file holds goes by its key there, and anything else by its flag.
    fn explain(&self, error: Error) -> Error {
        let Error::Refused { error: refusal, .. } = &error else { return error };
        let field = refusal.field.clone().unwrap_or_default();
        let flag = match field.split_once('.') {
            _ if field == "config" && !self.config.is_empty() => "--config".to_owned(),
            _ if self.file.is_some() => return error,
            None if field == "template" => "--template".to_owned(),
            Some(("config", key)) => format!("--config {key}"),
            Some(("secrets", name)) => format!("--secret {name}"),
            _ => return error,
        };
        error.renaming(&[(&field, &flag)])
    }
}

fn template_of(request: &PutTool, workspace: &Workspace) -> Result<Option<AlertTemplate>, Failure> {
    let kind = request.rest.get("kind").and_then(Value::as_str);
    let Some(id) = request.template.as_deref().or(kind) else { return Ok(None) };
    let templates = workspace.send(&ListAlertTemplates::default())?.templates;
    Ok(templates.into_iter().find(|it| it.id.eq_ignore_ascii_case(id)))
}

/// The API takes the complete set, in which an empty value keeps the stored one.
fn kept_secrets(saved: Option<&CustomTool>, template: Option<&AlertTemplate>) -> SecretValues {
    let names: Vec<_> = match template {
        Some(template) => template.secrets.iter().map(|it| &it.name).collect(),
        None => saved.iter().flat_map(|tool| &tool.secrets).map(|it| &it.name).collect(),
    };
    SecretValues(names.into_iter().map(|name| (name.clone(), String::new())).collect())
}

fn say_what_is_unset(tool: &CustomTool, template: Option<&AlertTemplate>, workspace: &Workspace) {
    // The secrets of a held change are not among those that are listed.
    if tool.pending.is_some() {
        return;
    }
    let is_optional = |name: &str| {
        template.iter().flat_map(|it| &it.secrets).any(|it| it.name == name && !it.required)
    };
    for secret in tool.secrets.iter().filter(|it| !it.set && !is_optional(&it.name)) {
        let put = workspace.command(&format!("tool put {} --secret {}", tool.name, secret.name));
        remark(format!("the secret {} has no value yet. Run {put}.", secret.name));
    }
}
