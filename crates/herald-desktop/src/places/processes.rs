//! What is known of other processes. Only Linux tells their variables, and lists them all.

use std::collections::HashMap;
use std::{fs, iter};

use herald_api::{Terminal, limits};
use herald_system::processes::Status;

/// Where a running process is, such as a client of tmux.
pub(super) fn terminal_of(pid: u32) -> Terminal {
    let variables = variables_of(pid);
    let mut terminal = Terminal::from_variables(|name| variables.get(name).cloned());
    // Unlike `Status::lineage`, this keeps a process that cannot be read: it may own a window.
    let parent = |&pid: &u32| Some(Status::of(pid)?.parent).filter(|&parent| parent > 1);
    terminal.pids = iter::successors(Some(pid), parent).take(limits::ANCESTORS).collect();
    terminal
}

pub(super) fn came_over_ssh(pid: u32) -> bool {
    variables_of(pid).contains_key("SSH_CONNECTION")
}

fn variables_of(pid: u32) -> HashMap<String, String> {
    let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
    let environment = String::from_utf8_lossy(&environment);
    let entries = environment.split('\0').filter_map(|entry| entry.split_once('='));
    entries.map(|(name, value)| (name.into(), value.into())).collect()
}

pub(super) fn leads_terminal(pid: u32) -> bool {
    Status::of(pid).is_some_and(|status| status.leads_terminal)
}

/// As far as is known.
pub(super) fn holds_several_terminals(pid: u32) -> bool {
    most_terminals_held_by(&[pid]) > Some(1)
}

/// The most terminals that any one of `pids` has started a program in.
pub(super) fn most_terminals_held_by(pids: &[u32]) -> Option<usize> {
    let entries = fs::read_dir("/proc").ok()?.flatten();
    let parents: Vec<u32> = entries
        .filter_map(|entry| Status::of(entry.file_name().to_str()?.parse().ok()?))
        .filter(|status| status.leads_terminal)
        .map(|status| status.parent)
        .collect();
    let held_by = |pid| parents.iter().filter(|&parent| parent == pid).count();
    Some(pids.iter().map(held_by).max().unwrap_or(0))
}
