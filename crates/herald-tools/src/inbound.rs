//! A webhook as it is stored, and how it judges a delivery.

use herald_api::{Actor, Error, ErrorCode, InboxItem, Time, Verification, Webhook};
use herald_net::signature::{StandardKey, verify_github};
use serde::{Deserialize, Serialize};

use crate::secrets::{Binding, Entered, Keeper, Sealed};
use crate::{digest, json};

/// Every webhook's path is this, and then its token.
pub const INBOUND_PATH: &str = "/v1/inbound/";
const TOLERANCE_SECONDS: u64 = 300;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    pub(crate) view: Webhook,
    /// Of its token.
    pub(crate) digest: String,
    pub(crate) secret: Option<Sealed>,
    pub(crate) weakening: Option<Weakening>,
}

/// A weaker check that waits for the person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Weakening {
    pub(crate) id: String,
    pub(crate) by: Actor,
    pub(crate) verify: Verification,
    pub(crate) secret: Option<Sealed>,
}

pub struct Arrival<'a> {
    /// By its name in lower case.
    pub header: &'a dyn Fn(&str) -> Option<&'a str>,
    pub body: &'a [u8],
    pub at: Time,
}

pub struct Received {
    pub item: InboxItem,
    /// Of the body, where a repeated body is a repeated delivery.
    pub digest: Option<String>,
}

impl Hook {
    /// Less its counts, which are the store's.
    pub fn view(&self) -> Webhook {
        let mut view = self.view.clone();
        view.pending_verify = self.weakening.as_ref().map(|it| it.verify.clone());
        view
    }

    pub(crate) fn seal(
        &self,
        value: &str,
        entered: Entered,
        keeper: &dyn Keeper,
    ) -> Result<Sealed, Error> {
        self.bound(|binding| binding.seal(value, entered, keeper))
    }

    fn bound<T>(&self, work: impl FnOnce(Binding) -> T) -> T {
        let (workspace, owner) =
            (self.view.workspace.as_str(), format!("webhook:{}", self.view.id));
        work(Binding { workspace, owner: &owner, name: "secret", origin: None })
    }

    /// Nothing is parsed until the signature has been checked. A bad one is `Unauthorized`.
    pub fn receive(&self, arrival: &Arrival, keeper: &dyn Keeper) -> Result<Received, Error> {
        let Webhook { id, workspace, name, verify, .. } = &self.view;
        if let Some(sealed) = &self.secret {
            check_signature(verify, &self.bound(|it| it.open(sealed, keeper))?, arrival)?;
        }
        let (header, text) = (arrival.header, String::from_utf8_lossy(arrival.body));
        let parsed = json::parse(&text);
        let member = |key: &str| parsed.as_ref()?[key].as_str();
        let (delivery_id, event) = match verify {
            Verification::GitHub => (header("x-github-delivery"), header("x-github-event")),
            Verification::Standard => (header("webhook-id"), member("type")),
            _ => (header("idempotency-key"), member("event").or(member("type"))),
        };
        let titles = [member("title"), member("message"), member("text"), event];
        let title = titles.into_iter().flatten().find_map(line).unwrap_or_else(|| name.clone());
        let event = event.and_then(line);

        let body = parsed.filter(json::is_exact).unwrap_or_else(|| text.into());
        let is_signed = self.secret.is_some();
        let mut item = InboxItem::new(workspace.clone(), id, arrival.at, title, body, is_signed);
        item.delivery_id = delivery_id.filter(|it| !it.is_empty()).map(str::to_owned);
        (item.event, item.content_type) = (event, header("content-type").and_then(line));
        // GitHub signs neither the time nor the delivery's id.
        let digest = (*verify == Verification::GitHub).then(|| digest::sha256(arrival.body));
        Ok(Received { item, digest })
    }
}

fn check_signature(verify: &Verification, secret: &str, arrival: &Arrival) -> Result<(), Error> {
    let refusal = |hint| Error::new(ErrorCode::Unauthorized, "bad signature").with_hint(hint);
    let header = |name| (arrival.header)(name).unwrap_or_default();
    if *verify == Verification::GitHub {
        let is_good = verify_github(secret, header("x-hub-signature-256"), arrival.body);
        let hint = "Send X-Hub-Signature-256, made with this webhook's secret.";
        return is_good.then_some(()).ok_or_else(|| refusal(hint));
    }
    let now = arrival.at.epoch_millis() / 1000;
    let sent = header("webhook-timestamp").parse::<i64>().ok();
    let sent = sent.filter(|sent| sent.abs_diff(now) <= TOLERANCE_SECONDS);
    let sent = sent.ok_or_else(|| refusal("Send a webhook-timestamp within 5 minutes of now."))?;
    let (id, signatures) = (header("webhook-id"), header("webhook-signature"));
    let key = StandardKey::parse(secret).filter(|_| !id.is_empty());
    let is_good = key.is_some_and(|key| key.verify(id, sent, arrival.body, signatures));
    let hint = "Send webhook-id and webhook-signature, made with this webhook's secret.";
    is_good.then_some(()).ok_or_else(|| refusal(hint))
}

/// `None` if it is blank.
fn line(text: &str) -> Option<String> {
    Some(text.trim().chars().take(LONGEST_LINE).collect()).filter(|it: &String| !it.is_empty())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::editing::tests::{Bench, PERSON};

    const BODY: &str = r#"{"a":1}"#;

    fn receive(
        hook: Value,
        headers: &[(&str, &str)],
        body: &str,
        at: i64,
    ) -> Result<InboxItem, u16> {
        let mut bench = Bench::new();
        let request = serde_json::from_value(hook).unwrap();
        let hook = bench.edit(PERSON, |editor| editor.create_webhook(request)).unwrap().hook;
        let header = |name: &str| headers.iter().find(|it| it.0 == name).map(|it| it.1);
        let at = Time::from_epoch_millis(at * 1000).unwrap();
        let received =
            hook.receive(&Arrival { header: &header, body: body.as_bytes(), at }, &bench);
        received.map(|received| received.item).map_err(|error| error.code.status())
    }

    #[test]
    fn a_standard_signature_is_good_for_five_minutes_either_way() {
        let secret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX";
        let hook = json!({"name": "n", "verify": "standard", "secret": secret});
        let headers = [
            ("webhook-id", "evt_7"),
            ("webhook-timestamp", "1800000000"),
            ("webhook-signature", "v2,x v1,fCGVHz+acRxyOBnRlRMGwD2NakWhmO6OEuuYm2zFfbM="),
        ];
        let is_verified = |body, late: i64| {
            receive(hook.clone(), &headers, body, 1_800_000_000 + late).map(|item| item.verified)
        };
        let verdicts = [-301, -300, 300, 301].map(|late| is_verified(BODY, late));
        assert_eq!(verdicts, [Err(401), Ok(true), Ok(true), Err(401)]);
        assert_eq!(is_verified(r#"{"a": 1}"#, 0), Err(401));
    }

    #[test]
    fn the_title_is_the_first_that_the_delivery_has() {
        let long = json!({"text": "é".repeat(300)}).to_string();
        let deep = "[".repeat(100) + &"]".repeat(100);
        for (body, title) in [
            ("\u{feff}{\"title\":\" \",\"message\":\"M\",\"text\":\"T\"}", "M"),
            (r#"{"title":7,"type":"paid"}"#, "paid"),
            (&long, &"é".repeat(200)),
            ("plain words", "Orders"),
            (&deep, "Orders"),
            ("[123456789012345678901234]", "Orders"),
        ] {
            let item = receive(json!({"name": "Orders"}), &[], body, 0).unwrap();
            assert_eq!((&*item.title, item.body.is_string()), (title, title == "Orders"));
        }
    }
}
