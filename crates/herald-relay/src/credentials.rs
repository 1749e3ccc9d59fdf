//! Credentials: how they are made, read and compared. Only their digests are stored.

use herald_api::relay::phone::PHONE_ID;
use herald_api::relay::{DEVICE_ID, HexId, KEY_ID, ProblemCode, SECRET};
use ring::digest::SHA256;
use subtle::ConstantTimeEq;

use crate::Result;
use crate::error::unauthorized;
use crate::random::new_secret;
use crate::secrets::Secrets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Device,
    AgentKey,
    Access,
    Refresh,
    AuthorizationCode,
    DeviceCode,
    Phone,
}

impl Kind {
    const ALL: [Self; 7] = [
        Self::Device,
        Self::AgentKey,
        Self::Access,
        Self::Refresh,
        Self::AuthorizationCode,
        Self::DeviceCode,
        Self::Phone,
    ];

    fn prefix(self) -> &'static str {
        match self {
            Self::Device => "hrd",
            Self::AgentKey => "hrk",
            Self::Access => "hra",
            Self::Refresh => "hrr",
            Self::AuthorizationCode => "hrc",
            Self::DeviceCode => "hrv",
            Self::Phone => "hrp",
        }
    }

    /// `rest` is the secret, after its holder's id if this is an agent key or a phone's token.
    pub(crate) fn spell(self, device: &str, rest: &str) -> String {
        format!("{}_{device}_{rest}", self.prefix())
    }

    pub(crate) fn mint(self, device: &str) -> String {
        self.spell(device, &new_secret())
    }
}

/// One that is well formed and names a mailbox of this relay, which has yet to vouch for it.
#[derive(Clone)]
pub(crate) struct Credential {
    pub(crate) kind: Kind,
    pub(crate) device: String,
    /// The id of the agent key or the phone.
    pub(crate) holder: Option<String>,
    pub(crate) digest: String,
}

impl Credential {
    pub(crate) fn read(text: &str, secrets: &Secrets) -> Option<Self> {
        let mut parts = text.splitn(5, '_');
        let prefix = parts.next()?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.prefix() == prefix)?;
        let mut next = |form: HexId| parts.next().filter(|it| form.fits(it)).map(str::to_owned);
        let device = next(DEVICE_ID).filter(|id| secrets.has_signed(id))?;
        let holder = match kind {
            Kind::AgentKey => Some(next(KEY_ID)?),
            Kind::Phone => Some(next(PHONE_ID)?),
            _ => None,
        };
        next(SECRET)?;
        parts.next().is_none().then(|| Self { kind, device, holder, digest: digest(text) })
    }

    pub(crate) fn of_agent(bearer: Option<&str>, secrets: &Secrets) -> Result<Self> {
        let credential = bearer.and_then(|it| Self::read(it, secrets)).ok_or_else(unauthorized)?;
        match credential.kind {
            Kind::AgentKey | Kind::Access => Ok(credential),
            Kind::Device => Err(ProblemCode::WrongCredential
                .because("That is a desktop's token. Use an agent key or an access token.")),
            Kind::Phone => Err(ProblemCode::WrongCredential
                .because("That is a phone's token. Use an agent key or an access token.")),
            _ => Err(unauthorized()),
        }
    }

    pub(crate) fn of_desktop(bearer: Option<&str>, secrets: &Secrets) -> Result<Self> {
        let credential = bearer.and_then(|it| Self::read(it, secrets)).ok_or_else(unauthorized)?;
        match credential.kind {
            Kind::Device => Ok(credential),
            Kind::AgentKey | Kind::Access => Err(ProblemCode::WrongCredential
                .because("That is an agent's credential. Only the paired desktop may call this.")),
            Kind::Phone => Err(ProblemCode::WrongCredential
                .because("That is a phone's token. Only the paired desktop may call this.")),
            _ => Err(unauthorized()),
        }
    }

    pub(crate) fn of_phone(bearer: Option<&str>, secrets: &Secrets) -> Result<Self> {
        let credential = bearer.and_then(|it| Self::read(it, secrets)).ok_or_else(unauthorized)?;
        match credential.kind {
            Kind::Phone => Ok(credential),
            Kind::Device | Kind::AgentKey | Kind::Access => Err(ProblemCode::WrongCredential
                .because("That is no phone's token. Only a paired phone may call this.")),
            _ => Err(unauthorized()),
        }
    }
}

pub(crate) fn digest(credential: &str) -> String {
    hex::encode(ring::digest::digest(&SHA256, credential.as_bytes()))
}

pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.as_bytes().ct_eq(b.as_bytes()).into()
}
