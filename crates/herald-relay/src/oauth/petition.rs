//! Putting a client's request before the person, which both flows begin with.

use herald_api::relay::{ConsentRequest, ConsentStatus, DEVICE_ID, Problem, ProblemCode};
use url::Url;

use super::SCOPE;
use super::clients::Client;
use crate::Result;
use crate::credentials::{Kind, digest};
use crate::limits::TEN_MINUTES;
use crate::mailbox::{CONSENT_LIFETIME, Consent, Flow, Mailbox};
use crate::random::{random_code, random_hex, random_text};
use crate::registry::{self, Desktop};
use crate::secrets::Secrets;
use crate::store::Tx;
use crate::window::{Rate, SharedWindow};

/// No vowels, so that no code spells a word.
const USER_CODE_ALPHABET: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
/// Each reads every desktop, so a stranger must be stopped before any one desktop's limit is known.
const ATTEMPTS: Rate = Rate { most: 60, span: TEN_MINUTES, of: "attempts to get access" };

pub(super) struct Petition {
    pub(super) consent: Consent,
    /// What the client is to trade for tokens, once it is approved.
    pub(super) code: String,
    pub(super) desktops: Vec<Desktop>,
    /// Of the one that was asked.
    pub(super) index: usize,
}

/// `wanted` counts the desktops from 1, in the order of their pairing. `address` is hashed.
pub(super) fn begin(
    tx: &Tx,
    client: Client,
    flow: Flow,
    wanted: Option<&str>,
    address: &str,
) -> Result<Petition> {
    tx.lock_registry()?;
    SharedWindow::with_room(tx, ATTEMPTS, address)?.count()?;
    let desktops = registry::current(tx)?;
    let index = choose(&desktops, wanted)?;
    let device = &desktops[index].id;
    let id = format!("{device}{}", random_hex(24));
    let (name, code, redirect_host, user_code) = match &flow {
        Flow::Browser { redirect_uri, .. } => (
            "code",
            derive(Kind::AuthorizationCode, &id, &tx.node.secrets),
            host_of(redirect_uri),
            None,
        ),
        Flow::Device { .. } => (
            "device",
            Kind::DeviceCode.mint(device),
            String::new(),
            Some(random_code(USER_CODE_ALPHABET)),
        ),
    };
    let request = ConsentRequest {
        id,
        client_id: client.id,
        client_name: client.name,
        redirect_host,
        scope: SCOPE.to_owned(),
        code: random_text(b"0123456789", 6),
        status: ConsentStatus::Pending,
        created_at: tx.now,
        expires_at: tx.now.plus(CONSENT_LIFETIME),
        flow: name.to_owned(),
        user_code,
        redelivered: None,
    };
    let consent = Consent {
        request,
        flow,
        wrong_codes: 0,
        approval: None,
        is_collected: false,
        was_sent: false,
    };
    let begun =
        Mailbox::find(tx, device, |mailbox| mailbox.begin_consent(&consent, &digest(&code)))?;
    begun.ok_or_else(not_paired).map(|()| Petition { consent, code, desktops, index })
}

fn choose(desktops: &[Desktop], wanted: Option<&str>) -> Result<usize> {
    let likeliest = desktops.iter().enumerate().max_by_key(|(_, it)| (it.is_online, it.seen_at));
    let (likeliest, _) = likeliest.ok_or_else(not_paired)?;
    let Some(wanted) = wanted else { return Ok(likeliest) };
    let number = wanted.parse::<usize>().ok().filter(|it| (1..=desktops.len()).contains(it));
    let refusal = || Problem::invalid("device", format!("must be from 1 to {}.", desktops.len()));
    number.map(|number| number - 1).ok_or_else(refusal)
}

fn not_paired() -> Problem {
    ProblemCode::NotPaired.because(
        "No desktop is paired with this relay. Pair one first, in Herald's Settings > Cloud.",
    )
}

/// The scheme too for an app's own, where the host alone could pass for a web site's.
fn host_of(redirect_uri: &str) -> String {
    let Ok(url) = Url::parse(redirect_uri) else { return String::new() };
    match url.scheme() {
        "http" | "https" => url.authority().to_owned(),
        scheme => format!("{scheme}://{}", url.authority()),
    }
}

/// A consent id begins with the id of its desktop.
pub(super) fn device_of(consent_id: &str) -> &str {
    consent_id.get(..DEVICE_ID.digits).unwrap_or_default()
}

/// A credential that must be given out more than once, and yet is stored only as a digest.
pub(super) fn derive(kind: Kind, consent_id: &str, secrets: &Secrets) -> String {
    let device = device_of(consent_id);
    kind.spell(device, &secrets.sign(&kind.spell(device, ""), consent_id))
}
