//! A private PulseAudio whose only speaker is recorded.

use std::f32::consts::TAU;
use std::fs::{self, File};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use rustix::process::{Signal, kill_process};

use super::{Herald, Process, eventually};

const RATE: usize = 16_000;
const WINDOW: usize = RATE / 50;

/// The sounds that can be told apart, by the pitch that each has to itself.
const PITCHES: [(&str, f32); 5] = [
    ("low.wav", 400.0),
    ("high.wav", 3000.0),
    ("Ping", 1318.5),
    ("Glass", 1568.0),
    ("Tink", 2093.0),
];

pub(crate) struct SoundServer {
    _recorder: Process,
    server: Process,
    recording: PathBuf,
}

/// Gives the home a place for a sound server, and the files `low.wav` and `high.wav`.
pub(crate) fn prepare(herald: &mut Herald) {
    let runtime = herald.home().join("run");
    fs::create_dir_all(runtime.join("pulse")).unwrap();
    // A Wayland session brings a runtime folder of its own.
    herald.set_env("PULSE_RUNTIME_PATH", runtime.join("pulse"));
    herald.set_env("XDG_RUNTIME_DIR", runtime);
    for (name, pitch) in &PITCHES[..2] {
        fs::write(herald.home().join(name), wav(*pitch)).unwrap();
    }
}

impl SoundServer {
    pub(crate) fn start(herald: &Herald) -> Self {
        let server = Process::spawn(
            herald
                .command("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"])
                .args(["--use-pid-file=no", "-L", "module-null-sink sink_name=t norewinds=1"])
                .args(["-L", "module-native-protocol-unix"])
                // Nothing here is the business of the machine's own bus.
                .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
                .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
                .stderr(Stdio::null()),
        );
        let socket = herald.home().join("run/pulse/native");
        eventually("the sound server", || UnixStream::connect(&socket).ok());

        let recording = herald.home().join("recording");
        let recorder = Process::spawn(
            herald
                .command("parec")
                .args(["--device=t.monitor", "--format=s16le", "--channels=1", "--latency-msec=50"])
                .args([format!("--rate={RATE}"), format!("--server=unix:{}", socket.display())])
                .stdout(File::create(&recording).unwrap())
                .stderr(Stdio::null()),
        );
        eventually("the recording to begin", || fs::read(&recording).unwrap().pop());
        Self { _recorder: recorder, server, recording }
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(self.server.pid(), signal).unwrap();
    }

    /// All that the speaker has played: 16-bit samples at 16 kHz.
    pub(crate) fn recording(&self) -> Vec<u8> {
        fs::read(&self.recording).unwrap()
    }

    pub(crate) fn seconds_of_sound(&self) -> f32 {
        let recording = self.recording();
        let sounding = recording.chunks(WINDOW * 2).filter(|it| it.iter().any(|&byte| byte != 0));
        (sounding.count() * WINDOW) as f32 / RATE as f32
    }

    /// The speaker is also what the microphone hears.
    pub(crate) fn play(&self, herald: &Herald, file: &Path) {
        assert!(herald.command("paplay").arg(file).status().unwrap().success());
    }

    /// Whether Herald has the microphone.
    pub(crate) fn is_listening(&self, herald: &Herald) -> bool {
        let streams = herald.command("pactl").args(["list", "source-outputs"]).output().unwrap();
        assert!(streams.status.success(), "{streams:?}");
        String::from_utf8_lossy(&streams.stdout).contains(r#"application.name = "Herald""#)
    }

    /// Waits for `last` to sound and end, and gives all that has sounded, in order.
    pub(crate) fn heard_up_to(&self, last: &str) -> Vec<&'static str> {
        let (mut heard, mut examined) = (Vec::new(), 0);
        eventually(&format!("{last} to be heard"), || {
            let recording = self.recording();
            let mut has_ended = false;
            for window in recording.chunks_exact(WINDOW * 2).skip(examined) {
                examined += 1;
                has_ended = window.iter().all(|&byte| byte == 0);
                heard.extend((!has_ended).then(|| sound_in(window)).flatten());
            }
            (has_ended && heard.last() == Some(&last)).then_some(())
        });
        heard.dedup();
        heard
    }
}

/// The sound whose pitch has most of the window's energy, if one does.
fn sound_in(window: &[u8]) -> Option<&'static str> {
    let levels = || window.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)));
    let energy: f32 = levels().map(|level| level * level).sum();
    let energy_at = |pitch: f32| {
        let along = |wave: fn(f32) -> f32| -> f32 {
            levels().enumerate().map(|(index, level)| level * wave(phase(pitch, index))).sum()
        };
        (along(f32::sin).powi(2) + along(f32::cos).powi(2)) * 2.0 / WINDOW as f32
    };
    PITCHES.iter().find(|(_, pitch)| energy_at(*pitch) > 0.6 * energy).map(|(name, _)| *name)
}

fn phase(pitch: f32, index: usize) -> f32 {
    TAU * pitch * index as f32 / RATE as f32
}

/// A fifth of a second.
fn wav(pitch: f32) -> Vec<u8> {
    let level = |index| (phase(pitch, index).sin() * 8000.0) as i16;
    let data: Vec<_> = (0..RATE / 5).flat_map(|index| level(index).to_le_bytes()).collect();
    let number = |value: usize| (value as u32).to_le_bytes();
    [
        &b"RIFF"[..],
        &number(data.len() + 36),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &number(RATE),
        &number(RATE * 2),
        b"\x02\0\x10\0data",
        &number(data.len()),
        &data,
    ]
    .concat()
}
