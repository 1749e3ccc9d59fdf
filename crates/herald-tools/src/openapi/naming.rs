//! Legal, distinct names for tools, parameters and secrets.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use herald_api::Error;
use herald_api::limits::excerpt;

use super::cut;
use crate::names;

/// Clients put `mcp__herald__` in front, and allow 63 characters.
const LONGEST_TOOL: usize = 50;
const LONGEST_PREFIX: usize = 32;

/// Hands out each name once, with `_2`, `_3`… after a clash.
pub(super) struct Names {
    longest: usize,
    taken: HashSet<String>,
    /// By stem and number of digits, so that no suffix is tried twice.
    last_suffixes: HashMap<(String, u32), u64>,
}

impl Names {
    pub(super) fn new(longest: usize) -> Self {
        Self { longest, taken: HashSet::new(), last_suffixes: HashMap::new() }
    }

    pub(super) fn claim_if_free(&mut self, name: &str) -> Option<String> {
        self.taken.insert(name.to_owned()).then(|| name.to_owned())
    }

    pub(super) fn claim(&mut self, wish: &str) -> String {
        if let Some(name) = self.claim_if_free(cut(wish, self.longest)) {
            return name;
        }
        let mut digits = 1;
        loop {
            let stem = cut(wish, self.longest - 1 - digits as usize).trim_end_matches('_');
            let before_first = (10_u64.pow(digits - 1) - 1).max(1);
            let last = self.last_suffixes.entry((stem.to_owned(), digits)).or_insert(before_first);
            while *last + 1 < 10_u64.pow(digits) {
                *last += 1;
                let name = format!("{stem}_{last}");
                if self.taken.insert(name.clone()) {
                    return name;
                }
            }
            digits += 1;
        }
    }
}

pub(super) struct ToolNames {
    prefix: String,
    names: Names,
}

impl ToolNames {
    pub(super) fn new(prefix: Option<&str>) -> Result<Self, Error> {
        let prefix = match prefix.map(snake_case) {
            None => String::new(),
            Some(prefix) if (1..=LONGEST_PREFIX).contains(&prefix.len()) => prefix + "_",
            Some(_) => {
                let wanted = format!("expected 1 to {LONGEST_PREFIX} of a-z, 0-9 and _");
                return Err(Error::invalid("prefix", wanted));
            }
        };
        Ok(Self { prefix, names: Names::new(LONGEST_TOOL) })
    }

    /// `route` is `METHOD /path`.
    pub(super) fn claim(&mut self, operation_id: Option<&str>, route: &str) -> String {
        let words = operation_id.map(snake_case).filter(|it| !it.is_empty());
        let mut wish = self.prefix.clone() + &words.unwrap_or_else(|| snake_case(route));
        // A suffix would turn `herald` into a name that is kept.
        if wish == "herald" || names::check_tool(cut(&wish, LONGEST_TOOL)).is_err() {
            wish.insert_str(0, "api_");
        }
        self.names.claim(cut(&wish, LONGEST_TOOL).trim_end_matches('_'))
    }
}

fn snake_case(text: &str) -> String {
    excerpt(text).replace(|it: char| !it.is_ascii(), " ").to_snake_case()
}

/// The nearest name that a parameter or a secret may have, or `fallback` if nothing is left.
pub(super) fn identifier(text: &str, fallback: &str) -> String {
    if names::is_identifier(text) {
        return text.to_owned();
    }
    let words = excerpt(text).split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let mut name = words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("_");
    if name.is_empty() {
        return fallback.to_owned();
    }
    if name.starts_with(|it: char| it.is_ascii_digit()) {
        name = format!("{fallback}_{name}");
    }
    name.truncate(names::LONGEST);
    name
}
