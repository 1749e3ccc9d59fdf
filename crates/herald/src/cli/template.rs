//! `herald template`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use herald_api::{
    AppId, DeleteTemplate, DuplicateTemplate, GetTemplate, ListTemplates, PutTemplate,
    RenameTemplate, SetDefaultTemplate, SetFollowUp, ValidateTemplate,
};
use herald_client::Client;

use super::{body, bundles, call, list, runtime};
use crate::failure::Failure;
use crate::output::print_json;
use crate::table::documents;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List saved templates
    List {
        /// Only this app's
        #[arg(long)]
        app: Option<AppId>,
    },
    /// Print a saved or built-in template
    Get(Named),
    /// Save a template, in place of any with the same name
    Put {
        /// A JSON file, or - for standard input
        file: PathBuf,
    },
    /// Report every error and warning in a file or a saved template; exit 1 on an error
    Validate {
        /// A JSON file, or - for standard input
        #[arg(required_unless_present = "name", conflicts_with = "name")]
        file: Option<PathBuf>,
        #[arg(long)]
        app: Option<AppId>,
        #[arg(long, requires = "app")]
        name: Option<String>,
    },
    /// Delete a template
    Delete(Named),
    /// Copy a saved or built-in template
    Duplicate {
        #[command(flatten)]
        original: Named,
        /// [default: NAME copy]
        #[arg(long, value_name = "NAME")]
        new_name: Option<String>,
        /// Give the copy to another app
        #[arg(long, value_name = "APP")]
        to_app: Option<AppId>,
    },
    /// Rename a template; its code must be approved again
    Rename {
        #[command(flatten)]
        template: Named,
        #[arg(long, value_name = "NAME")]
        new_name: String,
    },
    /// Choose the template for notifications that name none
    #[command(group = ArgGroup::new("choice").required(true))]
    Default {
        #[arg(long)]
        app: AppId,
        #[arg(long, group = "choice")]
        name: Option<String>,
        /// Have no default
        #[arg(long, group = "choice")]
        clear: bool,
    },
    /// Run something when a banner goes unanswered
    FollowUp(Box<FollowUp>),
    /// Write a template and its animations to a .heraldtemplate file
    Export {
        #[command(flatten)]
        template: Named,
        /// Only an earlier bundle is replaced [default: NAME.heraldtemplate]
        #[arg(long, short, value_name = "FILE")]
        out: Option<String>,
    },
    /// Save the template of a .heraldtemplate file, and install its animations
    Import(bundles::Import),
}

/// One template.
#[derive(Args)]
pub(super) struct Named {
    #[arg(long)]
    app: AppId,
    #[arg(long)]
    name: String,
}

#[derive(Args)]
#[command(group = ArgGroup::new("action").required(true))]
pub(super) struct FollowUp {
    #[arg(long)]
    app: AppId,
    /// A saved template [default: the app's default one, which is made if there is none]
    #[arg(long)]
    name: Option<String>,
    /// How long to wait, such as 90, 45s, 10m or 1h
    #[arg(long, value_name = "DURATION", required_unless_present = "off")]
    after: Option<String>,
    #[arg(long, value_name = "NAME", group = "action")]
    shortcut: Option<String>,
    /// A file in Herald's scripts folder
    #[arg(long, value_name = "FILE", group = "action")]
    script: Option<String>,
    #[arg(long, group = "action")]
    command: Option<String>,
    /// An action that the app or the template offers
    #[arg(long, value_name = "ID", group = "action")]
    action_ref: Option<String>,
    /// For the Shortcut or script
    #[arg(long, value_name = "TEXT")]
    input: Option<String>,
    #[arg(long)]
    label: Option<String>,
    /// Have no follow-up, not even the app's own
    #[arg(long, group = "action", conflicts_with_all = ["after", "input", "label"])]
    off: bool,
}

impl Command {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        match self {
            Self::List { app } => {
                let mut request = ListTemplates::default();
                request.app = app;
                let columns = [("APP", "app"), ("NAME", "name"), ("CELLS", "cells")];
                list(client, request, |all| documents(columns, &all.items, "No templates yet."))
            }
            Self::Get(Named { app, name }) => call(client, GetTemplate::new(app, name)),
            Self::Put { file } => call(client, PutTemplate::new(body::document(&file)?)),
            Self::Validate { file, app, name } => {
                let mut request = ValidateTemplate::default();
                request.template = file.as_deref().map(body::document).transpose()?;
                (request.app, request.name) = (app, name);
                validate(client, request)
            }
            Self::Delete(Named { app, name }) => call(client, DeleteTemplate::new(app, name)),
            Self::Duplicate { original, new_name, to_app } => {
                let mut request = DuplicateTemplate::new(original.app, original.name);
                (request.new_name, request.to_app) = (new_name, to_app);
                call(client, request)
            }
            Self::Rename { template, new_name } => {
                call(client, RenameTemplate::new(template.app, template.name, new_name))
            }
            Self::Default { app, name, .. } => call(client, SetDefaultTemplate::new(app, name)),
            Self::FollowUp(follow_up) => call(client, follow_up.into_request()),
            Self::Export { template, out } => {
                bundles::export(client, template.app, template.name, out)
            }
            Self::Import(import) => import.run(client),
        }
    }
}

impl FollowUp {
    fn into_request(self) -> SetFollowUp {
        let mut request = SetFollowUp::new(self.app);
        (request.template, request.after) = (self.name, self.after.map(Into::into));
        (request.shortcut, request.script) = (self.shortcut, self.script);
        (request.command, request.action_ref) = (self.command, self.action_ref);
        (request.input, request.label) = (self.input, self.label);
        request.enabled = self.off.then_some(false);
        request
    }
}

/// A file is checked even if Herald is not running.
fn validate(client: &Client, request: ValidateTemplate) -> Result<(), Failure> {
    let verdict = match runtime()?.block_on(client.call(&request)) {
        Err(error) if error.is_transient() => request.without_daemon().ok_or(error)?,
        outcome => outcome?,
    };
    print_json(&verdict)?;
    if verdict.valid { Ok(()) } else { Err(Failure::Exited(1)) }
}
