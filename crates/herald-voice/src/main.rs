use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use herald_voice::commands;

/// Herald's worker for Kokoro speech and Whisper transcription.
///
/// The daemon starts it when needed. It answers in lines of JSON, and reports a failure as
/// {"error":"…"}.
#[derive(Parser)]
#[command(name = "herald-voice", version)]
enum Command {
    /// Speak the requests on standard input until it ends
    ///
    /// A request is a line such as {"text":"Hello.","voice":"af_heart","speed":1.0,"lang":"en-us"}.
    /// Each piece of its speech is a line {"samples":N} and then N samples (16-bit little-endian,
    /// 24 kHz, mono). A line {"done":true} or {"error":"…"} ends the answer. The line {"stop":true}
    /// cuts the current request short.
    Speak(KokoroFiles),
    /// Test whether a Kokoro model and its voices produce speech
    Check(KokoroFiles),
    /// Write down what is said in the recording on standard input
    ///
    /// The recording is up to 70 seconds of samples (16-bit little-endian, 16 kHz, mono). The answer
    /// is a line such as {"text":"Ship it."}, whose text is empty if nobody speaks.
    Transcribe {
        /// The folder with whisper-base's encoder_model.onnx, decoder_model_merged.onnx and vocab.json
        folder: PathBuf,
    },
}

#[derive(Args)]
struct KokoroFiles {
    /// The path of kokoro-v1.0.onnx
    model: PathBuf,
    /// The path of voices-v1.0.bin
    voices: PathBuf,
}

fn main() -> ExitCode {
    commands::exit_code(match Command::parse() {
        Command::Speak(files) => commands::speak(&files.model, &files.voices),
        Command::Check(files) => commands::check(&files.model, &files.voices),
        Command::Transcribe { folder } => commands::transcribe(&folder),
    })
}
