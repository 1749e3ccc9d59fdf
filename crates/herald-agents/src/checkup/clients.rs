//! Checks each client's MCP entry and hooks.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Check, switches};
use crate::clients::hook_command::HookCommand;
use crate::clients::{hook_list, mcp_entry};
use crate::config_file::ConfigFile;
use crate::document::Document;
use crate::setup::role::Part;
use crate::setup::target::Target;
use crate::{Client, Environment, Error, files, programs};

/// For the Herald of this folder, whose setup is run by the command `setup`.
pub fn check_clients(environment: &Environment, support_folder: &Path, setup: &str) -> Vec<Check> {
    let mut checks = Vec::new();
    for client in Client::ALL.into_iter().filter(|it| it.require_trace(environment).is_ok()) {
        let run_setup = format!("Run: {setup} --client {}", client.slug());
        for target in Target::of_client(client, environment) {
            let file = ConfigFile::read(target.path.clone());
            let config = file.and_then(|file| target.parse(client, file.contents()));
            for &part in target.role.parts() {
                let name = format!(
                    "{} {}",
                    client.slug(),
                    if part == Part::Hooks { "hooks" } else { "mcp" }
                );
                let (file, name, run_setup) = (&target.path, &name, &run_setup);
                let visit = Visit { environment, support_folder, client, file, name, run_setup };
                checks.push(match (&config, part) {
                    (Ok(config), Part::McpEntry) => visit.mcp_entry(config),
                    (Ok(config), Part::Hooks) => visit.hooks(config),
                    (Err(error), _) => visit.unreadable(error),
                });
            }
        }
    }
    if checks.is_empty() {
        let remedy = format!("Install one, start it once, and run: {setup}");
        checks.push(Check::warning("clients", "no agent client was found", remedy));
    }
    checks
}

/// A look at one part of one file.
struct Visit<'a> {
    environment: &'a Environment,
    support_folder: &'a Path,
    client: Client,
    file: &'a Path,
    name: &'a str,
    run_setup: &'a str,
}

impl Visit<'_> {
    fn mcp_entry(&self, config: &Document) -> Check {
        let file = self.file.display();
        let Some(entry) = mcp_entry::find(self.client, config) else {
            return self.incomplete(format!("{file} has no herald entry"));
        };
        let Some(program) = entry["command"].as_str() else {
            let detail = format!("the herald entry in {file} has no command");
            return Check::broken(self.name, detail, self.run_setup);
        };
        let arguments = entry["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let lacks = |key| self.client == Client::Codex && entry.get(key).is_none();
        let lacking = ["tool_timeout_sec", "env_vars"].into_iter().find(|key| lacks(*key));
        let is_direct =
            programs::is_heralds(program) && entry["env"]["HERALD_SUPPORT_DIR"].is_null();
        self.gone(program)
            .or_else(|| self.another_herald(arguments).filter(|_| is_direct))
            .or_else(|| {
                switches::of_mcp_entry(self.client, config).map(|it| it.check(self.name, self.file))
            })
            .or_else(|| {
                lacking
                    .map(|key| self.incomplete(format!("the herald entry in {file} has no {key}")))
            })
            .unwrap_or_else(|| Check::ok(self.name, file.to_string()))
    }

    fn hooks(&self, config: &Document) -> Check {
        let (file, events) = (self.file.display(), hook_list::events(self.client));
        if let Some(other) = hook_list::file_shared_with(self.client, self.environment) {
            let detail = format!("{file} also holds the hooks of {}", other.name());
            let remedy = format!("Give each its own file. {}", self.run_setup);
            return Check::warning(self.name, detail, remedy);
        }
        let (mut commands, mut missing) = (Vec::new(), Vec::new());
        for event in events {
            let hooks = HookCommand::all(config, event.name);
            let is_heard = hooks.iter().any(|(hook, _)| event.is_heard_by(hook));
            missing.extend((!is_heard).then_some(event.name));
            commands.extend(hooks.into_iter().map(|(_, command)| command));
        }
        if commands.is_empty() {
            return self.incomplete(format!("{file} has none of Herald's hooks"));
        }
        let mut usual = commands.iter().filter(|it| !it.is_customised());
        let incomplete =
            || self.incomplete(format!("{file} has no hook for {}", missing.join(", ")));
        commands
            .iter()
            .find_map(|command| self.gone_from_hook(command))
            .or_else(|| usual.find_map(|command| self.another_herald(command.arguments())))
            .or_else(|| (!missing.is_empty()).then(incomplete))
            .or_else(|| {
                switches::of_hooks(self.client, self.environment, self.name, (self.file, config))
            })
            .unwrap_or_else(|| Check::ok(self.name, file.to_string()))
    }

    fn gone_from_hook(&self, command: &HookCommand) -> Option<Check> {
        let mut check = self.gone(command.program())?;
        if command.is_customised() {
            check.remedy = Some("Mend that command yourself, since you have added to it.".into());
        }
        Some(check)
    }

    fn gone(&self, program: &str) -> Option<Check> {
        let detail = format!("{} runs {program}, which is gone", self.file.display());
        programs::is_gone(program).then(|| Check::broken(self.name, detail, self.run_setup))
    }

    fn another_herald<'a>(&self, mut arguments: impl Iterator<Item = &'a str>) -> Option<Check> {
        let option = arguments.find_map(|word| word.strip_prefix("--support-dir"));
        let named = option.and_then(|rest| rest.strip_prefix('=').or_else(|| arguments.next()));
        let folder = named.map_or_else(|| self.environment.bare_default(), PathBuf::from);
        let detail =
            format!("{} calls another Herald, that of {}", self.file.display(), folder.display());
        (!files::is_same(&folder, self.support_folder)).then(|| self.incomplete(detail))
    }

    fn incomplete(&self, detail: String) -> Check {
        Check::warning(self.name, detail, self.run_setup)
    }

    fn unreadable(&self, error: &Error) -> Check {
        match error {
            Error::Unparsable { file, line, problem } => {
                let detail = format!("{}, line {line}: {problem}", file.display());
                Check::broken(self.name, detail, "Mend that line.")
            }
            other => {
                Check::broken(self.name, other.to_string(), "Make it a file that you can read.")
            }
        }
    }
}
