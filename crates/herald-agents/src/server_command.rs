//! The command by which a client starts Herald's MCP server.

use std::iter;
use std::path::{self, Path};

use herald_api::support::shell_word;
use serde_json::json;

use crate::{Environment, Error, files, programs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerCommand {
    program: String,
    arguments: Vec<String>,
}

impl ServerCommand {
    /// The `herald-mcp` beside `herald`, or else `herald mcp serve`. Clients strip the
    /// environment, so the command names any support folder that it would not find without one.
    pub fn new(
        environment: &Environment,
        herald: &Path,
        support_folder: &Path,
    ) -> Result<Self, Error> {
        let (program, mut arguments) = match programs::sibling(herald, "herald-mcp") {
            Some(server) => (server, Vec::new()),
            None => (herald.to_owned(), vec!["mcp".to_owned(), "serve".to_owned()]),
        };
        if !environment.is_bare_default(support_folder) {
            arguments.extend(["--support-dir".to_owned(), absolute_text(support_folder)?]);
        }
        Ok(Self { program: absolute_text(&program)?, arguments })
    }

    /// The same command with `--agent slug`.
    #[must_use]
    pub fn for_agent(&self, slug: &str) -> Self {
        let mut command = self.clone();
        command.arguments.extend(["--agent".to_owned(), slug.to_owned()]);
        command
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// To paste into a shell.
    pub fn command_line(&self) -> String {
        let words = iter::once(&self.program).chain(&self.arguments);
        words.map(|word| shell_word(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    /// To paste into the settings of a client that Herald does not know.
    pub fn generic_config(&self) -> String {
        let mut entry = json!({"command": self.program});
        if !self.arguments.is_empty() {
            entry["args"] = json!(self.arguments);
        }
        format!("{:#}", json!({"mcpServers": {"herald": entry}}))
    }
}

pub(crate) fn absolute_text(path: &Path) -> Result<String, Error> {
    files::as_text(&path::absolute(path).map_err(Error::cannot("find", path))?)
}
