//! Hyprland, through the socket that `hyprctl` uses. It takes one request to a connection.

use std::io::Write;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::display::Result;
use crate::places::{Errand, Window, WindowManager};

pub(super) struct Hyprland<'a> {
    errand: &'a Errand,
    socket: PathBuf,
}

/// With no window active, that one is an empty object.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Client {
    address: String,
    mapped: bool,
    pid: i64,
    title: String,
}

impl<'a> Hyprland<'a> {
    pub(super) fn find(errand: &'a Errand) -> Option<Self> {
        let folder = Path::new(errand.variable("XDG_RUNTIME_DIR")?).join("hypr");
        let socket =
            folder.join(errand.variable("HYPRLAND_INSTANCE_SIGNATURE")?).join(".socket.sock");
        socket.exists().then_some(Self { errand, socket })
    }

    fn ask(&self, request: &str) -> Result<Vec<u8>> {
        self.errand.time_left()?;
        let mut stream = UnixStream::connect(&self.socket)?;
        stream.write_all(request.as_bytes())?;
        Ok(self.errand.read_to_end(&stream)?)
    }
}

impl WindowManager for Hyprland<'_> {
    fn windows(&self) -> Result<Vec<Window>> {
        let clients: Vec<Client> = serde_json::from_slice(&self.ask("j/clients")?)?;
        let active: Client = serde_json::from_slice(&self.ask("j/activewindow")?)?;
        let window = |client: Client| {
            Some(Window {
                handle: u64::from_str_radix(client.address.strip_prefix("0x")?, 16).ok()?,
                x11_id: None,
                pid: client.pid.try_into().ok(),
                has_focus: client.address == active.address,
                title: client.title,
            })
        };
        Ok(clients.into_iter().filter(|client| client.mapped).filter_map(window).collect())
    }

    fn raise(&self, window: &Window) -> Result<()> {
        let target = format!("address:{:#x}", window.handle);
        // A Hyprland that is configured in Lua takes only the second form; any other, the first.
        let forms =
            [format!("focuswindow {target}"), format!("hl.dsp.focus({{ window = \"{target}\" }})")];
        for form in forms {
            if self.ask(&format!("dispatch {form}"))?.trim_ascii() == b"ok" {
                return Ok(());
            }
        }
        Err("Hyprland refused".into())
    }
}
