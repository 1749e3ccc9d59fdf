//! A file that setup edits, and what its contents are with Herald and without.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::record::Change;
use super::role::{Part, Role};
use super::{Setup, hooks, server};
use crate::clients::{hook_list, mcp_entry};
use crate::document::{Document, Syntax};
use crate::{Client, Environment, Error, LoginItem, programs};

/// It is stored as part of a [`Change`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Target {
    pub(crate) path: PathBuf,
    pub(crate) role: Role,
}

impl Target {
    pub(crate) fn of_client(client: Client, environment: &Environment) -> Vec<Self> {
        let servers = Self { path: client.config_file(environment), role: Role::McpEntry(client) };
        match hook_list::file(client, environment) {
            None => vec![servers],
            Some(path) if path == servers.path => {
                vec![Self { path, role: Role::McpEntryAndHooks(client) }]
            }
            Some(path) => vec![servers, Self { path, role: Role::Hooks(client) }],
        }
    }

    pub(super) fn of_login(item: &LoginItem) -> Self {
        Self { path: item.file().to_owned(), role: Role::LoginItem }
    }

    fn syntax(&self, client: Client) -> Syntax {
        if self.role == Role::Hooks(Client::Codex) { Syntax::StrictJson } else { client.syntax() }
    }

    /// Contents that set nothing. A login item has no such.
    pub(super) fn blank(&self) -> Option<String> {
        Some(if self.syntax(self.role.client()?) == Syntax::Toml { "" } else { "{}\n" }.to_owned())
    }

    pub(crate) fn parse(&self, client: Client, contents: Option<&str>) -> Result<Document, Error> {
        let config = Document::parse(&self.path, contents, self.syntax(client))?;
        self.role.parts().iter().try_for_each(|part| match part {
            Part::McpEntry => mcp_entry::check_shape(client, &config),
            Part::Hooks => hook_list::check_shape(client, &config),
        })?;
        Ok(config)
    }

    pub(super) fn mentions_herald(&self, contents: Option<&str>) -> bool {
        let Some(client) = self.role.client() else { return contents.is_some() };
        let is_in = |config: &Document, part: &Part| match part {
            Part::McpEntry => mcp_entry::find(client, config).is_some(),
            Part::Hooks => hooks::are_in(client, config),
        };
        self.parse(client, contents)
            .is_ok_and(|it| self.role.parts().iter().any(|part| is_in(&it, part)))
    }

    /// `earlier` is what setup last did to this file.
    pub(super) fn with_herald(
        &self,
        setup: &Setup,
        contents: Option<&str>,
        earlier: Option<&Change>,
    ) -> Result<String, Error> {
        let Some(client) = self.role.client() else {
            return login_item(setup, contents, earlier);
        };
        let mut config = self.parse(client, contents)?;
        self.role.parts().iter().try_for_each(|part| match part {
            Part::McpEntry => server::add(setup, client, &mut config),
            Part::Hooks => hooks::add(setup, client, &mut config),
        })?;
        Ok(config.contents())
    }
}

/// One that the person made or edited is replaced only if it could no longer start anything.
fn login_item(
    setup: &Setup,
    contents: Option<&str>,
    earlier: Option<&Change>,
) -> Result<String, Error> {
    let item = setup.login_item();
    let is_broken = item.is_installed() && item.program().is_some_and(|it| programs::is_gone(&it));
    match contents {
        Some(contents) if !is_broken && earlier.is_none_or(|it| it.after != contents) => {
            Ok(contents.to_owned())
        }
        _ => item.text(&setup.herald, &setup.serve_arguments()),
    }
}

impl Change {
    /// The file's present `contents` without this change. `None` stands for no file.
    pub(super) fn taken_out_of(&self, contents: Option<&str>) -> Result<Option<String>, Error> {
        let Some(contents) = contents else { return Ok(None) };
        if contents == self.after {
            return Ok(self.before.clone());
        }
        let Some(client) = self.target.role.client() else {
            return Ok(self.before.is_some().then(|| contents.to_owned()));
        };
        let parse = |contents| self.target.parse(client, contents);
        let (before, after) = (parse(self.before.as_deref())?, parse(Some(&self.after))?);
        let mut config = parse(Some(contents))?;
        self.target.role.parts().iter().try_for_each(|part| match part {
            Part::McpEntry => server::take_out(client, &mut config, &before, &after),
            Part::Hooks => hooks::take_out(client, &mut config, &before, &after),
        })?;
        Ok((self.before.is_some() || !config.is_blank()).then(|| config.contents()))
    }
}
