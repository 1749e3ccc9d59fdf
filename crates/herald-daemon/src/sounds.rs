//! Plays one sound at a time, on a thread of its own.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use herald_api::limits;
use herald_api::sound::{self, Audio, Sound, Unplayed};
use herald_system::locking::lock;

use crate::named_file;

/// By then a chime has faded too far to cover a word.
const LOUD_FOR: Duration = Duration::from_millis(700);
/// With nothing to play on, a burst would otherwise wake the thread for each notification.
const SHORTEST_GAP: Duration = Duration::from_millis(50);

pub(crate) struct Sounds {
    audio: Arc<dyn Audio>,
    wanted: mpsc::Sender<Vec<String>>,
    latest: Mutex<Option<Instant>>,
}

impl Sounds {
    pub(crate) fn new(audio: Arc<dyn Audio>, support: &Path) -> io::Result<Self> {
        let (wanted, requests) = mpsc::channel::<Vec<String>>();
        let (player, support) = (audio.clone(), support.to_owned());
        thread::Builder::new().name("sound".to_owned()).spawn(move || {
            while let Ok(first) = requests.recv() {
                // A burst of notifications must not go on chiming long after it has ended.
                let candidates = requests.try_iter().last().unwrap_or(first);
                if player.is_reachable() {
                    play_first(&candidates, &*player, &support);
                }
                thread::sleep(SHORTEST_GAP);
            }
        })?;
        Ok(Self { audio, wanted, latest: Mutex::default() })
    }

    pub(crate) fn can_be_heard(&self) -> bool {
        self.audio.is_reachable()
    }

    /// Plays the first of these names and files that can be played.
    pub(crate) fn play(&self, candidates: Vec<String>) {
        *lock(&self.latest) = Some(Instant::now());
        _ = self.wanted.send(candidates);
    }

    /// Keeps speech from beginning under its own notification's chime.
    pub(crate) fn let_fade(&self) {
        let latest = *lock(&self.latest);
        thread::sleep(latest.map_or(Duration::ZERO, |it| LOUD_FOR.saturating_sub(it.elapsed())));
    }
}

fn play_first(candidates: &[String], audio: &dyn Audio, support: &Path) {
    for name in candidates {
        let sound = match sound::NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(known) => Ok(Sound::Named(known)),
            None => named_file::read(name, limits::SOUND_FILE, support).map(Sound::File),
        };
        let sound = sound.map_err(|error| Unplayed::Undecodable(error.to_string()));
        match sound.and_then(|sound| audio.play(sound)) {
            Ok(()) => return,
            Err(Unplayed::NoAudio(cause)) => {
                return tracing::warn!("no sound was played: {cause}");
            }
            Err(Unplayed::Undecodable(cause)) => tracing::warn!("cannot play {name:?}: {cause}"),
        }
    }
}
