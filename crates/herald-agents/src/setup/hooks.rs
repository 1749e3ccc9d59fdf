//! Puts Herald's hooks in a client's file, and takes them out again.

use std::iter;

use serde_json::json;

use super::Setup;
use super::revert::revert;
use crate::clients::hook_command::HookCommand;
use crate::clients::hook_list;
use crate::document::{Document, Pointer};
use crate::{Client, Error};

const TOKEN: &str = "HERALD_TOKEN";

pub(super) fn are_in(client: Client, config: &Document) -> bool {
    hook_list::events(client).iter().any(|event| !HookCommand::all(config, event.name).is_empty())
}

/// New hooks go last, and one that is right is not respelled: Codex trusts a hook by its position
/// and its text.
pub(super) fn add(setup: &Setup, client: Client, config: &mut Document) -> Result<(), Error> {
    let Setup { environment, herald, support_folder, .. } = setup;
    if let Some(other) = hook_list::file_shared_with(client, environment) {
        return Err(Error::Failed(format!(
            "the hooks of {} are linked to the same file as those of {}; give each its own file",
            client.name(),
            other.name()
        )));
    }
    let wanted = HookCommand::new(environment, herald, support_folder, client)?;
    let line = wanted.line(client, environment.system)?;
    if client == Client::Cursor && config.get(&version()).is_none() {
        config.set(&version(), &json!(1))?;
    }
    for event in hook_list::events(client) {
        if !HookCommand::all(config, event.name).iter().any(|(hook, _)| event.is_heard_by(hook)) {
            config.set(&hook_list::pointer().key(event.name).end(), &event.entry(client, &line))?;
        }
        for (hook, found) in HookCommand::all(config, event.name) {
            if found != wanted && !found.is_customised() {
                let [command, arguments] = ["command", "args"].map(|key| hook.pointer().key(key));
                if hook.arguments.is_empty() {
                    config.set(&command, &json!(line))?;
                } else {
                    config.set(&command, &json!(wanted.program()))?;
                    config
                        .set(&arguments, &iter::once("hook").chain(wanted.arguments()).collect())?;
                }
            }
            // Gemini CLI can be set to withhold it. Where it is unset, a hook would be given this
            // reference in its place, so only a machine that has one gets it.
            let token = hook.pointer().key("env").key(TOKEN);
            if client == Client::Gemini
                && environment.has_sender_token()
                && config.get(&token).is_none()
            {
                config.set(&token, &json!(format!("${TOKEN}")))?;
            }
        }
    }
    Ok(())
}

/// Takes out of `config` what setup did in turning `before` into `after`.
pub(super) fn take_out(
    client: Client,
    config: &mut Document,
    before: &Document,
    after: &Document,
) -> Result<(), Error> {
    for event in hook_list::events(client) {
        let [earlier, written] = [before, after].map(|it| HookCommand::all(it, event.name));
        for (hook, found) in HookCommand::all(config, event.name).iter().rev() {
            // Setup adds one only beside those whose matchers are too narrow.
            let is_added = written.len() > earlier.len()
                && earlier.iter().all(|(earlier, _)| earlier.matcher != hook.matcher);
            if is_added && !found.is_customised() {
                hook.remove(config)?;
            }
        }
        for ((earlier, _), (written, command)) in earlier.iter().zip(&written) {
            // By its command, since the person may have put others ahead of it.
            let mut now = HookCommand::all(config, event.name).into_iter();
            if let Some((now, _)) = now.find(|(_, found)| found == command) {
                let change = (before.get(&earlier.pointer()), after.get(&written.pointer()));
                revert(config, &now.pointer(), change)?;
            }
        }
        config.prune(&hook_list::pointer().key(event.name), before)?;
    }
    config.prune(&hook_list::pointer(), before)?;
    // Hooks that have been added since need the version as much as Herald's did.
    if client == Client::Cursor && config.get(&hook_list::pointer()).is_none() {
        revert(config, &version(), (before.get(&version()), after.get(&version())))?;
    }
    Ok(())
}

fn version() -> Pointer {
    Pointer::of(&["version"])
}
