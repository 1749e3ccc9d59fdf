//! The voice that the system has. Text reaches it on standard input, and never as an argument.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, iter};

use herald_agents::{Environment, find_program};
use herald_api::Choice;
use herald_api::sound::{Audio, Stop};
use herald_core::Words;
use herald_system::locking::lock;

use super::plain::plain;
use super::program::Run;

const WORDS_A_MINUTE: f64 = 175.0;
/// PowerShell is slow to start, most of all just after login.
const LISTING_PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 20 } else { 5 });
/// For a program that plays its own sound: to begin, and then for each byte at the slowest speed.
const SPEAKING_PATIENCE: [Duration; 2] = [Duration::from_secs(15), Duration::from_millis(300)];
const NO_VOICE: &str = if cfg!(any(target_os = "macos", windows)) {
    "the system's voice was not found; install Kokoro with `herald voice install`"
} else {
    "this system has no voice; install espeak-ng or speech-dispatcher, or Kokoro with \
     `herald voice install`"
};

/// Without the preference, PowerShell would go on after an error and end with success.
const WINDOWS_SYNTHESISER: &str = "$ErrorActionPreference = 'Stop'; \
    [Console]::OutputEncoding = [Text.UTF8Encoding]::new(); \
    Add-Type -AssemblyName System.Speech; \
    $s = New-Object System.Speech.Synthesis.SpeechSynthesizer; ";
/// A `StreamReader` reads UTF-8, whatever the console's code page.
const WINDOWS_SPEAK: &str = "if ($env:HERALD_VOICE) { $s.SelectVoice($env:HERALD_VOICE) }; \
    $s.Rate = [int]$env:HERALD_RATE; \
    $s.Speak([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())";
const WINDOWS_LIST: &str = "$s.GetInstalledVoices() | Where-Object Enabled | \
    ForEach-Object { $_.VoiceInfo.Name + '  ' + $_.VoiceInfo.Culture.Name }";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Preferred, since Herald plays its sound and so knows that it was heard.
    Espeak,
    SpeechDispatcher,
    MacOs,
    Windows,
}

const PROGRAMS: &[(Kind, &str)] = if cfg!(target_os = "macos") {
    &[(Kind::MacOs, "say")]
} else if cfg!(windows) {
    &[(Kind::Windows, "powershell")]
} else {
    &[(Kind::Espeak, "espeak-ng"), (Kind::SpeechDispatcher, "spd-say")]
};

#[derive(Clone, Debug, PartialEq)]
struct Installed {
    id: String,
    name: String,
    /// In lower case, with hyphens.
    language: String,
}

struct Program {
    kind: Kind,
    path: PathBuf,
}

#[derive(Default)]
pub(super) struct SystemVoice {
    listed: Mutex<Option<(Kind, Vec<Installed>)>>,
}

impl SystemVoice {
    pub(super) fn voices(&self) -> Vec<Choice> {
        let installed = Program::find().map(|program| self.installed(&program)).unwrap_or_default();
        installed.into_iter().map(|it| Choice::new(it.id, it.name)).collect()
    }

    /// Gives a caveat if the sender's voice was passed over.
    pub(super) fn say(
        &self,
        words: &Words,
        audio: &dyn Audio,
        stop: &Stop,
    ) -> Result<Option<String>, String> {
        let program = Program::find().ok_or(NO_VOICE)?;
        let installed = self.installed(&program);
        let voice = choose(&installed, words, program.kind).map(|it| it.id.as_str());
        let text = plain(&words.text);
        if text.is_empty() {
            return Err("there was nothing to say; give speak some words".to_owned());
        }
        program.say(&text, program.speaking(voice, words.speed), audio, stop)?;
        let is_unknown = |named: &&String| voice.is_none_or(|it| !it.eq_ignore_ascii_case(named));
        let unknown = words.voice.as_ref().filter(is_unknown);
        Ok(unknown.map(|it| format!("the system has no voice {it}; `herald voice` lists its own")))
    }

    /// Asks each program once.
    fn installed(&self, program: &Program) -> Vec<Installed> {
        let mut listed = lock(&self.listed);
        listed.take_if(|(kind, _)| *kind != program.kind);
        listed.get_or_insert_with(|| (program.kind, program.voices())).1.clone()
    }
}

/// A voice that is not installed is passed over. With none named, the language decides, unless
/// the system has a default voice that nobody has asked it to leave.
fn choose<'a>(installed: &'a [Installed], words: &Words, kind: Kind) -> Option<&'a Installed> {
    let named = |id: &Option<String>| {
        installed.iter().find(|it| id.as_ref().is_some_and(|id| it.id.eq_ignore_ascii_case(id)))
    };
    let language = language_tag(&words.lang);
    let of_language = || {
        let primary = |tag: &str| tag.split('-').next().map(str::to_owned);
        let akin = |it: &&Installed| primary(&it.language) == primary(&language);
        let exact = installed.iter().find(|it| it.language == language);
        exact.or_else(|| installed.iter().filter(akin).min_by_key(|it| it.language.len()))
    };
    let keeps_default = kind != Kind::Espeak && language == "en-us";
    named(&words.voice)
        .or_else(|| named(&words.apps_voice))
        .or_else(|| named(&words.system_default))
        .or_else(|| of_language().filter(|_| !keeps_default))
}

fn language_tag(written: &str) -> String {
    written.to_lowercase().replace('_', "-")
}

impl Program {
    fn find() -> Option<Self> {
        let environment = Environment::current().ok()?;
        PROGRAMS
            .iter()
            .find_map(|&(kind, name)| Some(Self { kind, path: find_program(&environment, name)? }))
    }

    fn say(
        &self,
        text: &str,
        mut command: Command,
        audio: &dyn Audio,
        stop: &Stop,
    ) -> Result<(), String> {
        // At the start of a line, `!-!` would begin a command to Speech Dispatcher.
        let input = format!(" {text}\n").into_bytes();
        match self.kind {
            Kind::Espeak => {
                let file = tempfile::NamedTempFile::new()
                    .map_err(|it| format!("cannot make a temporary file: {it}"))?;
                command.arg("-w").arg(file.path());
                Run::new(command, &input).output(stop)?;
                let speech = audio.decode(fs::read(&file).unwrap_or_default());
                let mut speech = speech.map_err(|_| "espeak-ng made no sound of that text")?;
                return audio.speak(&mut speech.clips, stop);
            }
            // With no sound server, it would wait and say nothing of it.
            Kind::SpeechDispatcher => audio.speak(&mut iter::empty(), stop)?,
            Kind::MacOs | Kind::Windows => {}
        }
        let patience = SPEAKING_PATIENCE[0] + SPEAKING_PATIENCE[1] * input.len() as u32;
        let said = Run { command, input: &input, patience }.output(stop);
        if self.kind == Kind::SpeechDispatcher && said.is_err() {
            // Its server speaks on without the client. A new message of the same priority ends
            // that, and unlike `-S` it leaves a screen reader alone.
            self.run(&["-N", "Herald", " "]);
        }
        said.map(drop)
    }

    /// `voice` is one that the program has listed.
    fn speaking(&self, voice: Option<&str>, speed: f64) -> Command {
        let (mut command, rate) =
            (Command::new(&self.path), format!("{:.0}", WORDS_A_MINUTE * speed));
        let steps = |for_double: f64| format!("{:.0}", for_double * speed.log2());
        let (arguments, voice_flag): (&[&str], _) = match self.kind {
            Kind::Espeak => (&["--stdin", "-b", "1", "-s", &rate], "-v"),
            Kind::SpeechDispatcher => {
                (&["--pipe-mode", "--wait", "-N", "Herald", "-r", &steps(70.0)], "-y")
            }
            Kind::MacOs => (&["-f", "-", "-r", &rate], "-v"),
            Kind::Windows => {
                command.args(powershell(WINDOWS_SPEAK));
                command
                    .env("HERALD_VOICE", voice.unwrap_or_default())
                    .env("HERALD_RATE", steps(6.0));
                return command;
            }
        };
        command.args(arguments).args(voice.into_iter().flat_map(|voice| [voice_flag, voice]));
        command
    }

    fn voices(&self) -> Vec<Installed> {
        let table = self.run(match self.kind {
            Kind::Espeak => &["--voices"],
            Kind::SpeechDispatcher => &["--list-synthesis-voices"],
            Kind::MacOs => &["-v", "?"],
            Kind::Windows => &const { powershell(WINDOWS_LIST) },
        });
        let has_heading = matches!(self.kind, Kind::Espeak | Kind::SpeechDispatcher);
        let mut voices: Vec<_> = table
            .lines()
            .skip(has_heading.into())
            .filter_map(|row| voice_in(row, self.kind))
            .collect();
        voices.dedup_by(|a, b| a.id == b.id);
        voices
    }

    /// What it prints; nothing if it fails.
    fn run(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(&self.path);
        command.args(arguments);
        Run { command, input: &[], patience: LISTING_PATIENCE }
            .output(&Stop::default())
            .unwrap_or_default()
    }
}

/// The arguments that run a script, with the synthesiser in `$s`.
const fn powershell(script: &str) -> [&str; 5] {
    ["-NoProfile", "-NonInteractive", "-Command", WINDOWS_SYNTHESISER, script]
}

fn voice_in(row: &str, kind: Kind) -> Option<Installed> {
    let columns: Vec<_> = row.split('#').next()?.split_whitespace().collect();
    let (id, name, language) = match (kind, columns.as_slice()) {
        (Kind::Espeak, [_, language, _, name, ..]) => {
            (language.to_string(), name.replace('_', " ").trim().to_owned(), language)
        }
        // It lists a hundred variants of each voice.
        (Kind::SpeechDispatcher, [name @ .., language, "none"])
        | (Kind::MacOs | Kind::Windows, [name @ .., language]) => {
            (name.join(" "), name.join(" "), language)
        }
        _ => return None,
    };
    Some(Installed { id, name, language: language_tag(language) })
}

#[cfg(test)]
mod tests {
    use herald_api::VoiceEngine;

    use super::*;

    #[test]
    fn each_programs_table_gives_its_voices() {
        for (kind, row, expected) in [
            (
                Kind::Espeak,
                " 2  en-us  --/M  English_(America)  gmw/en-US  (en 3)",
                ["en-us", "English (America)", "en-us"],
            ),
            (
                Kind::SpeechDispatcher,
                "  English (America)   en-US   none",
                ["English (America)", "English (America)", "en-us"],
            ),
            (
                Kind::MacOs,
                "Bad News   en_US    # The light you see",
                ["Bad News", "Bad News", "en-us"],
            ),
            (
                Kind::Windows,
                "Microsoft Zira Desktop  en-US",
                ["Microsoft Zira Desktop", "Microsoft Zira Desktop", "en-us"],
            ),
        ] {
            let Installed { id, name, language } = voice_in(row, kind).unwrap();
            assert_eq!([id, name, language], expected);
        }
        assert_eq!(voice_in("German+Adam  de  Adam", Kind::SpeechDispatcher), None);
    }

    #[test]
    fn only_a_voice_that_is_installed_is_ever_named() {
        let installed = ["de", "en-gb", "en-us", "fr-be", "fr-fr"].map(|id| Installed {
            id: id.into(),
            name: id.into(),
            language: id.into(),
        });
        let chosen = |voice: Option<&str>, default: Option<&str>, lang: &str| {
            let words = Words {
                text: String::new(),
                engine: VoiceEngine::System,
                voice: voice.map(str::to_owned),
                apps_voice: None,
                kokoro_default: String::new(),
                system_default: default.map(str::to_owned),
                speed: 1.0,
                lang: lang.to_owned(),
            };
            choose(&installed, &words, Kind::Espeak).map(|it| it.id.as_str())
        };
        assert_eq!(chosen(Some("DE"), Some("en-gb"), "en-us"), Some("de"));
        assert_eq!(chosen(Some("--stdout"), Some("en-gb"), "en-us"), Some("en-gb"));
        assert_eq!(chosen(Some("af_heart"), None, "fr_FR"), Some("fr-fr"));
        assert_eq!(chosen(None, None, "de-AT"), Some("de"));
        assert_eq!(chosen(None, Some("gone"), "-x"), None);
    }
}
