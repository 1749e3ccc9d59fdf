//! A pane of tmux, and the clients that could show it.

use herald_api::Pane;
use herald_api::support::shell_word;

use super::desk::Desk;
use super::{Errand, socket};

/// A window may be linked into several sessions, and its panes are then listed in each.
const PANES: &str = "pane #{pane_id} #{session_id} #{window_id} #{pane_pid}";
/// A client's pane is the active pane of its session's current window.
const CLIENTS: &str = "client #{client_control_mode} #{m:*suspended*,#{client_flags}} #{pane_id} \
                       #{pane_in_mode} #{session_id} #{client_activity} #{client_pid} #{client_name}";

pub(super) struct Tmux<'a> {
    errand: &'a Errand,
    pane: &'a Pane,
    links: Vec<Link>,
    clients: Vec<Client>,
}

/// The pane as one session holds it.
struct Link {
    session: String,
    window: String,
    pane_pid: u32,
}

struct Client {
    name: String,
    pid: u32,
    session: String,
    shows_pane: bool,
    /// By copy mode, a chooser or the clock.
    is_covered: bool,
    last_active: u64,
}

impl<'a> Tmux<'a> {
    pub(super) fn survey(errand: &'a Errand, pane: &'a Pane) -> Result<Self, String> {
        if !socket::is_own_file(&pane.socket) {
            return Err("The session's tmux server is gone.".into());
        }
        let mut tmux = Self { errand, pane, links: Vec::new(), clients: Vec::new() };
        let listing =
            tmux.run(&["list-panes", "-a", "-F", PANES, ";", "list-clients", "-F", CLIENTS])?;
        for line in listing.lines() {
            tmux.note(line);
        }
        Ok(tmux)
    }

    fn note(&mut self, line: &str) -> Option<()> {
        let wanted = format!("%{}", self.pane.id);
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["pane", id, session, window, pid] if id == wanted => self.links.push(Link {
                session: session.into(),
                window: window.into(),
                pane_pid: pid.parse().ok()?,
            }),
            // A client in control mode is a program, and one that is suspended shows nothing.
            ["client", "0", "0", id, modes, session, activity, pid, name] => {
                self.clients.push(Client {
                    name: name.into(),
                    pid: pid.parse().ok()?,
                    session: session.into(),
                    shows_pane: id == wanted,
                    is_covered: modes != "0",
                    last_active: activity.parse().ok()?,
                })
            }
            _ => {}
        }
        Some(())
    }

    /// Those of a process and its ancestors that run in the pane, if its first program is one.
    pub(super) fn within<'p>(&self, pids: &'p [u32]) -> Option<&'p [u32]> {
        let first = self.links.first()?.pane_pid;
        pids.get(..=pids.iter().position(|&pid| pid == first)?)
    }

    pub(super) fn holds(&self, pids: &[u32], desk: &Desk) -> bool {
        self.within(pids).map_or(pids.is_empty(), |pids| !desk.has_left_pane(pids))
    }

    pub(super) fn clients(&self) -> impl Iterator<Item = u32> {
        self.clients.iter().map(|client| client.pid)
    }

    /// The processes of the clients whose keys go to the pane.
    pub(super) fn viewers(&self) -> impl Iterator<Item = u32> {
        self.clients.iter().filter(|it| it.shows_pane && !it.is_covered).map(|it| it.pid)
    }

    /// Shows the pane in the client that this disturbs least, and returns that client's process.
    /// Any that `is_on_desktop` comes before the rest.
    pub(super) fn select(&self, is_on_desktop: impl Fn(u32) -> bool) -> Result<u32, String> {
        let link_in = |client: &Client| self.links.iter().find(|it| it.session == client.session);
        let client = self.clients.iter().max_by_key(|it| {
            (is_on_desktop(it.pid), it.shows_pane, link_in(it).is_some(), it.last_active)
        });
        let Link { session, window, .. } = client
            .and_then(link_in)
            .or(self.links.first())
            .ok_or("The session's tmux pane has closed.")?;

        let Pane { socket, id, .. } = self.pane;
        let target = format!("{session}:{window}.%{id}");
        // Selecting a pane also ends another's zoom.
        let mut commands = vec!["select-window", "-t", &target, ";", "select-pane", "-t", &target];
        if let Some(client) = client.filter(|client| client.session != *session) {
            commands.extend([";", "switch-client", "-c", &client.name, "-t", session]);
        }
        self.run(&commands)?;
        client.map(|client| client.pid).ok_or_else(|| {
            let socket = shell_word(socket.as_ref());
            format!("No terminal shows this tmux session. Run: tmux -S {socket} attach -t %{id}")
        })
    }

    fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = self.errand.command("tmux")?;
        command.args(["-S", &self.pane.socket]).args(arguments);
        let output = self.errand.run(command).ok_or("The session's tmux server did not answer.")?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }
}
