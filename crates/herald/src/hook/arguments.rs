//! The hook's command line, in which nothing is an error.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};

use herald_agents::Client;
use herald_client::Location;

const CLIENT: &str = "--client";
/// Each with the variable that it beats.
const CONNECTION: [(&str, &str); 3] = [
    ("--support-dir", "HERALD_SUPPORT_DIR"),
    ("--port", "HERALD_PORT"),
    ("--token", "HERALD_TOKEN"),
];

#[derive(Debug, Default)]
pub(crate) struct Arguments {
    options: HashMap<&'static str, OsString>,
    /// Codex's `notify` gives its event here.
    input: Option<String>,
}

pub(super) struct UnknownClient;

impl Arguments {
    /// `None` if the command is another, or a person is asking about this one.
    pub(crate) fn of_hook(mut words: impl Iterator<Item = OsString>) -> Option<Self> {
        let (mut arguments, mut is_hook) = (Self::default(), false);
        while let Some(word) = words.next() {
            let word = word.to_string_lossy();
            let (name, value) = word.split_once('=').map_or((&*word, None), |(a, b)| (a, Some(b)));
            let mut known = CONNECTION.map(|it| it.0).into_iter().chain([CLIENT]);
            match known.find(|option| *option == name) {
                Some(option) => {
                    let value = value.map(OsString::from).or_else(|| words.next());
                    arguments.options.extend(value.map(|value| (option, value)));
                }
                None if word == "--help" || word == "-h" => return None,
                None if word.starts_with('-') => {}
                None if !is_hook && word != "hook" => return None,
                None if word.starts_with('{') => arguments.input = Some(word.into_owned()),
                None => is_hook = true,
            }
        }
        (is_hook && (arguments.input.is_some() || !io::stdin().is_terminal())).then_some(arguments)
    }

    pub(super) fn take_input(&mut self) -> Option<Vec<u8>> {
        self.input.take().map(String::into_bytes)
    }

    pub(super) fn client(&self) -> Result<Option<Client>, UnknownClient> {
        let read = |name: &OsString| name.to_str().and_then(Client::from_word).ok_or(UnknownClient);
        self.options.get(CLIENT).map(read).transpose()
    }

    pub(super) fn location(&self) -> Option<Location> {
        let lookup = |name: &str| {
            let option = CONNECTION.iter().find(|(_, variable)| *variable == name)?.0;
            self.options.get(option).cloned().or_else(|| env::var_os(name))
        };
        Location::from_variables(lookup).ok()
    }
}
