//! Stands in on a system whose audio Herald cannot reach.

use super::Clip;

pub(super) struct Output;

impl Output {
    pub(super) fn from_environment() -> Self {
        Self
    }

    pub(super) fn is_reachable(&self) -> bool {
        false
    }

    pub(super) fn play(&self, _: &Clip) -> Result<(), String> {
        Err("Herald plays sounds on Linux only".to_owned())
    }
}
