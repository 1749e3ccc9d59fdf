//! The voice worker and its models.

use std::path::{Path, PathBuf};
use std::{env, fs};

use rustix::process::Pid;
use serde_json::{Value, json};

use super::{HERALD, Herald, eventually};

/// One of the paths that `scripts/test-models` gives.
pub(crate) fn provided(variable: &str) -> PathBuf {
    env::var_os(variable).expect("run scripts/test-models, which fetches the models").into()
}

impl Herald {
    /// With the worker of this build, which is too slow to run a model.
    pub(crate) fn with_worker() -> Self {
        let (mut herald, worker) = (Self::new(), Path::new(HERALD).with_file_name("herald-voice"));
        assert!(worker.exists(), "test with --workspace, which builds herald-voice");
        herald.set_env("HERALD_VOICE_PROGRAM", worker);
        herald
    }

    pub(crate) fn with_optimised_worker() -> Self {
        let mut herald = Self::new();
        herald.set_env("HERALD_VOICE_PROGRAM", provided("HERALD_TEST_WORKER"));
        herald
    }

    pub(crate) fn with_models() -> Self {
        let herald = Self::with_optimised_worker();
        fs::create_dir_all(herald.models()).unwrap();
        for file in fs::read_dir(provided("HERALD_TEST_MODELS")).unwrap().map(Result::unwrap) {
            std::os::unix::fs::symlink(file.path(), herald.models().join(file.file_name()))
                .unwrap();
        }
        herald
    }

    pub(crate) fn models(&self) -> PathBuf {
        self.support().join("tts")
    }

    #[track_caller]
    pub(crate) fn speak(&self, id: &str, text: &str) -> Value {
        self.post("/v1/speak", json!({"app": "ci", "id": id, "text": text}))
    }

    /// Waits until Kokoro has said it, and gives the file.
    pub(crate) fn said(&self, id: &str, text: &str) -> PathBuf {
        self.speak(id, text);
        eventually("the speech", || self.record(id)["speech"]["audioPath"].as_str().map(Into::into))
    }

    /// The daemon's child processes.
    pub(crate) fn workers(&self) -> Vec<Pid> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.daemon().pid().as_raw_pid()));
        let children =
            |thread: fs::DirEntry| fs::read_to_string(thread.path().join("children")).ok();
        let listed: String = threads.unwrap().flatten().filter_map(children).collect();
        listed.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }

    /// Waits until this notification, which was only to be heard, is a banner, and says why.
    #[track_caller]
    pub(crate) fn failure_to_say(&self, id: &str) -> String {
        eventually("a banner instead", || self.record(id)["dismissedAt"].is_null().then_some(()));
        self.get("/v1/voice")["lastError"].as_str().unwrap().to_owned()
    }

    /// Has a tone played after all that is queued, and waits for it.
    pub(crate) fn hear_out(&self, server: &super::sound_server::SoundServer) {
        let audio = self.home().join("high.wav");
        self.post(
            "/v1/notify",
            json!({"app": "ci", "title": "t", "presentation": "voice", "audio": audio}),
        );
        server.heard_up_to("high.wav");
    }
}
