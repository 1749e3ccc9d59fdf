//! `herald voice`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use herald_api::{
    GetVoice, InstallAction, InstallPhase, InstallState, InstallVoice, ModelStatus, VoiceEngine,
    VoiceModel, VoiceStatus,
};
use herald_client::Client;
use indicatif::{ProgressBar, ProgressStyle};

use super::{call, list, runtime};
use crate::failure::Failure;
use crate::output::{print, print_json};

const GLANCE: Duration = Duration::from_millis(200);
const BAR: &str = "{bar:32} {percent:>3}%  {wide_msg}";
const STEPS: u64 = 1000;

#[derive(Default, Subcommand)]
pub(super) enum Command {
    /// Say which engine speaks, with which voices, and which models are installed
    #[default]
    Status,
    /// Download a model: Kokoro speaks (340 MB), Whisper transcribes voice replies (292 MB)
    Install {
        #[arg(long, default_value = "kokoro", value_parser = models())]
        model: String,
        /// Take the files from this copy of the model's repository
        #[arg(long, value_name = "FOLDER")]
        from: Option<String>,
        #[command(flatten)]
        waiting: Waiting,
    },
    /// Stop installing; what has come so far is kept for the next time
    Cancel {
        /// Only this one
        #[arg(long, value_parser = models())]
        model: Option<String>,
    },
    /// Link to a copy of Kokoro that is already on this machine
    UseExisting {
        /// Where kokoro-v1.0.onnx and voices-v1.0.bin are [default: ~/.claude/tts]
        #[arg(long, value_name = "FOLDER")]
        from: Option<String>,
        #[command(flatten)]
        waiting: Waiting,
    },
}

#[derive(Args)]
pub(super) struct Waiting {
    /// Return at once. Herald carries on, as it does after Ctrl-C
    #[arg(long)]
    no_wait: bool,
}

fn models() -> PossibleValuesParser {
    PossibleValuesParser::new(VoiceModel::WORDS)
}

impl Command {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let (action, model, folder, waits) = match self {
            Self::Status => return list(client, GetVoice::default(), describe),
            Self::Install { model, from, waiting } => {
                (InstallAction::Install, Some(model), from, !waiting.no_wait)
            }
            Self::Cancel { model } => (InstallAction::Cancel, model, None, false),
            Self::UseExisting { from, waiting } => {
                (InstallAction::UseExisting, None, from, !waiting.no_wait)
            }
        };
        let mut request = InstallVoice::new(action);
        (request.model, request.folder) = (model.map(VoiceModel::from), folder);
        if !waits {
            return call(client, request);
        }
        herald_client::resolve_paths(&mut request);
        runtime()?.block_on(install(client, request))
    }
}

async fn install(client: &Client, request: InstallVoice) -> Result<(), Failure> {
    let is_whisper = request.model == Some(VoiceModel::Whisper);
    client.call(&request).await?;
    let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(STEPS).with_style(style);
    let (status, model) = loop {
        let status = client.call(&GetVoice::default()).await?;
        let model = if is_whisper { &status.whisper } else { &status.kokoro }.clone();
        if !model.busy {
            break (status, model);
        }
        let InstallPhase { fraction, file, step, .. } = model.phase;
        fraction.inspect(|share| bar.set_position((share * STEPS as f64) as u64));
        bar.set_message(file.or(step).unwrap_or_default());
        tokio::time::sleep(GLANCE).await;
    };
    bar.finish_and_clear();

    if model.phase.state != InstallState::Done {
        let reason = model.phase.error.unwrap_or_else(|| "the installation was cancelled".into());
        return Err(Failure::Other(reason));
    }
    if !io::stdout().is_terminal() {
        return print_json(&model);
    }
    print(model.log.last().map_or("", String::as_str))?;
    if model.installed && !is_whisper && status.engine != VoiceEngine::Kokoro {
        print("To speak with it: herald settings set voiceEngine=kokoro")?;
    }
    Ok(())
}

fn describe(status: VoiceStatus) -> String {
    let VoiceStatus { engine, kokoro, whisper, voices, last_error, .. } = status;
    let voices: Vec<_> = voices.iter().map(|voice| voice.id.as_str()).collect();
    let lines = [
        Some(format!("Engine:     {engine}")),
        Some(format!("Kokoro:     {}", state_of(&kokoro))),
        Some(format!("Whisper:    {}", state_of(&whisper))),
        (!voices.is_empty()).then(|| format!("Voices:     {}", voices.join(" "))),
        last_error.map(|error| format!("Last error: {error}")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn state_of(ModelStatus { installed, busy, missing, phase, .. }: &ModelStatus) -> String {
    match &phase.error {
        _ if *busy => format!("installing, {:.0}%", 100.0 * phase.fraction.unwrap_or(1.0)),
        Some(error) => format!("installing it failed: {error}"),
        None if *installed => "installed".to_owned(),
        None => format!("not installed; missing {}", missing.join(", ")),
    }
}
