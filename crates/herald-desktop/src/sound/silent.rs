//! Stands in on a system whose audio Herald cannot reach.

use std::ops::ControlFlow;

use herald_api::sound::{Clip, Stop};

use super::Purpose;

pub(super) struct Server;

impl Server {
    pub(super) fn from_environment() -> Self {
        Self
    }

    pub(super) fn is_reachable(&self) -> bool {
        false
    }

    pub(super) fn play(
        &self,
        _: &mut dyn Iterator<Item = Clip>,
        _: Purpose,
        _: &Stop,
    ) -> Result<(), String> {
        Err("Herald plays sounds on Linux only".to_owned())
    }

    pub(super) fn record(
        &self,
        _: &mut dyn FnMut(&[i16]) -> ControlFlow<()>,
    ) -> Result<(), String> {
        Err("Herald records on Linux only".to_owned())
    }
}
