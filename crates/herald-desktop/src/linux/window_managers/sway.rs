//! Sway, through the socket that `sway-ipc(7)` describes.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::display::Result;
use crate::places::{Errand, Window, WindowManager, listener_of};

const MAGIC: &[u8] = b"i3-ipc";
const RUN_COMMAND: u32 = 0;
const GET_TREE: u32 = 4;

pub(super) struct Sway<'a> {
    errand: &'a Errand,
    stream: UnixStream,
}

#[derive(Deserialize)]
struct Node {
    id: u64,
    name: Option<String>,
    focused: bool,
    /// Only a window has one.
    pid: Option<u32>,
    window: Option<u32>,
    #[serde(default)]
    nodes: Vec<Node>,
    #[serde(default)]
    floating_nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Outcome {
    success: bool,
}

impl<'a> Sway<'a> {
    pub(super) fn find(errand: &'a Errand) -> Option<Self> {
        let named = errand.variable("SWAYSOCK").and_then(|path| UnixStream::connect(path).ok());
        Some(Self { errand, stream: named.or_else(|| beside_display(errand))? })
    }

    fn ask<T: DeserializeOwned>(&self, kind: u32, payload: &str) -> Result<T> {
        let mut stream = &self.stream;
        stream.set_read_timeout(Some(self.errand.time_left()?))?;
        let length = u32::try_from(payload.len())?.to_ne_bytes();
        stream.write_all(&[MAGIC, &length, &kind.to_ne_bytes(), payload.as_bytes()].concat())?;

        let mut header = [0; 14];
        stream.read_exact(&mut header)?;
        let length = u32::from_ne_bytes(header[MAGIC.len()..][..4].try_into()?);
        let mut answer = Vec::new();
        stream.take(length.into()).read_to_end(&mut answer)?;
        Ok(serde_json::from_slice(&answer)?)
    }
}

/// A login service may lack `SWAYSOCK`, or keep that of an earlier sway.
fn beside_display(errand: &Errand) -> Option<UnixStream> {
    let folder = Path::new(errand.variable("XDG_RUNTIME_DIR")?);
    let display = UnixStream::connect(folder.join(errand.variable("WAYLAND_DISPLAY")?)).ok()?;
    let (user, pid) = listener_of(&display).ok()?;
    UnixStream::connect(folder.join(format!("sway-ipc.{user}.{pid}.sock"))).ok()
}

impl WindowManager for Sway<'_> {
    fn windows(&self) -> Result<Vec<Window>> {
        let mut windows = Vec::new();
        let mut unvisited: Vec<Node> = vec![self.ask(GET_TREE, "")?];
        while let Some(node) = unvisited.pop() {
            unvisited.extend(node.nodes.into_iter().chain(node.floating_nodes));
            if node.pid.is_some() {
                windows.push(Window {
                    handle: node.id,
                    x11_id: node.window,
                    pid: node.pid,
                    title: node.name.unwrap_or_default(),
                    has_focus: node.focused,
                });
            }
        }
        Ok(windows)
    }

    fn raise(&self, window: &Window) -> Result<()> {
        let command = format!("[con_id={}] focus", window.handle);
        match self.ask::<Vec<Outcome>>(RUN_COMMAND, &command)?[..] {
            [Outcome { success: true }] => Ok(()),
            _ => Err("sway refused".into()),
        }
    }
}
