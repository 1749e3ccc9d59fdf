//! Which process is the agent, and where it runs.
//!
//! Ancestry is read from `/proc`. Without that, a process knows only its parent.

use std::fs::File;
use std::io::Read;
use std::{env, fmt, fs, iter};

use herald_api::{Terminal, limits};

/// Programs that only start another. A shell is one unless it is reading commands from a person.
const SHELLS: [&str; 14] = [
    "sh", "bash", "dash", "zsh", "fish", "ksh", "mksh", "ash", "busybox", "csh", "tcsh", "nu",
    "elvish", "pwsh",
];
const LAUNCHERS: [&str; 8] =
    ["env", "timeout", "nice", "nohup", "setsid", "sudo", "stdbuf", "herald"];

/// One process, told apart from any that has its id before or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process {
    id: u32,
    /// In clock ticks since the machine started.
    started: u64,
}

struct Status {
    process: Process,
    parent: u32,
    program: String,
    is_zombie: bool,
    /// Whether it is the first program of a window or pane.
    leads_terminal: bool,
}

impl Status {
    fn of(id: u32) -> Option<Self> {
        // In one read, since each makes the kernel work it all out again.
        let mut stat = [0; 1024];
        let length = File::open(format!("/proc/{id}/stat")).ok()?.read(&mut stat).ok()?;
        let stat = String::from_utf8_lossy(&stat[..length]);
        // The program's name may itself hold spaces and brackets.
        let (program, rest) = stat.split_once('(')?.1.rsplit_once(") ")?;
        let fields: Vec<_> = rest.split(' ').collect();
        Some(Self {
            process: Process { id, started: fields.get(19)?.parse().ok()? },
            parent: fields.get(1)?.parse().ok()?,
            program: program.to_owned(),
            is_zombie: fields.first() == Some(&"Z"),
            leads_terminal: fields.get(3)?.parse() == Ok(id) && fields.get(4) != Some(&"0"),
        })
    }

    fn is_go_between(&self) -> bool {
        let has_work = || {
            let line = fs::read(format!("/proc/{}/cmdline", self.process.id)).unwrap_or_default();
            line.split(|byte| *byte == 0)
                .skip(1)
                .any(|word| word.first().is_some_and(|it| *it != b'-'))
        };
        let program = self.program.as_str();
        !self.leads_terminal
            && (LAUNCHERS.contains(&program) || SHELLS.contains(&program) && has_work())
    }
}

impl Process {
    pub fn current() -> Self {
        let id = std::process::id();
        Status::of(id).map_or(Self { id, started: 0 }, |status| status.process)
    }

    /// The process that [`Display`](fmt::Display) gave this name, if that was where the caller can
    /// see it too.
    pub fn named(name: &str) -> Option<Self> {
        let (id, started) = name.strip_prefix(&format!("p{}-", namespace()?))?.split_once('-')?;
        Some(Self { id: id.parse().ok()?, started: started.parse().ok()? })
    }

    pub fn id(self) -> u32 {
        self.id
    }

    /// False where that cannot be known.
    pub fn has_ended(self) -> bool {
        let is_gone = |status: Status| status.process != self || status.is_zombie;
        namespace().is_some() && Status::of(self.id).is_none_or(is_gone)
    }
}

impl fmt::Display for Process {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "p{}-{}-{}", namespace().unwrap_or_default(), self.id, self.started)
    }
}

/// A container numbers its processes afresh.
fn namespace() -> Option<String> {
    let link = fs::read_link("/proc/self/ns/pid").ok()?;
    Some(link.to_str()?.chars().filter(char::is_ascii_digit).collect())
}

/// What started this program.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// The nearest ancestor that does more than start programs.
    pub agent: Option<Process>,
    pub terminal: Terminal,
}

impl Surroundings {
    pub fn current() -> Self {
        let below_init = |id| if id > 1 { Status::of(id) } else { None };
        let ancestors =
            iter::successors(parent_id().and_then(below_init), |it| below_init(it.parent));
        let ancestors = ancestors.take(limits::ANCESTORS).skip_while(Status::is_go_between);
        let ancestors: Vec<_> = ancestors.map(|it| it.process).collect();
        let mut terminal = Terminal::from_variables(|name| env::var(name).ok());
        terminal.pids = ancestors.iter().map(|process| process.id).collect();
        let parent = parent_id().filter(|_| namespace().is_none());
        let agent = ancestors.first().copied().or(parent.map(|id| Process { id, started: 0 }));
        Self { agent, terminal }
    }
}

fn parent_id() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_name_means_one_process_only() {
        let current = Process::current();
        assert!(!Process::named(&current.to_string()).unwrap().has_ended());
        assert!(Process { started: current.started + 1, ..current }.has_ended());
        assert_eq!(Process::named("p1-1-1"), None);
    }
}
