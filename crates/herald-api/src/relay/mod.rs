//! What a relay and a desktop say to each other, and what an agent may send through them.
//!
//! Both ends ignore frames and fields that they do not know, so either may be the newer.

mod app;
mod device;
mod frames;
mod origin;
mod payload;
pub mod phone;
mod problem;
mod settings;

pub use app::CloudApp;
pub use device::*;
pub use frames::*;
pub use origin::{Origin, is_loopback};
pub use payload::Payload;
pub use problem::{Problem, ProblemCode};
pub use settings::{SERVER_SETTINGS, ServerSetting, ServerSettings};

pub const PAIRING_SECRET_HEADER: &str = "X-Pairing-Secret";
pub const SHORTEST_PAIRING_SECRET: usize = 8;
pub const LARGEST_AUDIO: usize = 1 << 20;

/// The form of an id or a credential: a prefix, then so many digits of lower-case hex.
#[derive(Clone, Copy)]
pub struct HexId {
    pub prefix: &'static str,
    pub digits: usize,
}

pub const DEVICE_ID: HexId = HexId { prefix: "", digits: 48 };
pub const KEY_ID: HexId = HexId { prefix: "", digits: 8 };
pub const SECRET: HexId = HexId { prefix: "", digits: 64 };
pub const DELIVERY_ID: HexId = HexId { prefix: "r_", digits: 24 };
pub const SUBSCRIPTION_ID: HexId = HexId { prefix: "sub_", digits: 20 };
pub const OPERATOR_TOKEN: HexId = HexId { prefix: "hro_", digits: 64 };

impl HexId {
    pub fn fits(self, text: &str) -> bool {
        let is_hex = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let digits = text.strip_prefix(self.prefix);
        digits.is_some_and(|it| it.len() == self.digits && it.bytes().all(is_hex))
    }

    /// For the `id` of a request to the daemon.
    pub(crate) fn check(self, id: &str) -> Result<(), crate::Error> {
        let Self { prefix, digits } = self;
        let and = if prefix.is_empty() { "" } else { " and " };
        let rule = format!("expected {prefix}{and}{digits} hex digits");
        self.fits(id).then_some(()).ok_or_else(|| crate::Error::invalid("id", rule))
    }
}

/// Whether it has the form of an agent key, and so is safe to print in a command.
pub fn is_agent_key(text: &str) -> bool {
    let parts = Vec::from_iter(text.split('_'));
    matches!(parts[..], ["hrk", device, id, secret] if DEVICE_ID.fits(device) && KEY_ID.fits(id) && SECRET.fits(secret))
}

pub const KEY_NAME_RULE: &str = "1 to 32 letters from a to z, digits and '-'";

/// The name in lower case, if it keeps to [`KEY_NAME_RULE`].
pub fn key_name(given: &str) -> Option<String> {
    let name = given.trim().to_ascii_lowercase();
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || it == '-';
    ((1..=32).contains(&name.len()) && name.chars().all(is_allowed)).then_some(name)
}
