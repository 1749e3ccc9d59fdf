//! A registered OAuth client.

use super::http::encode;
use super::{Agent, Answer, Client, Desktop, json};

pub(crate) const REDIRECT: &str = "https://chat.example/back?tab=2";
pub(crate) const DEVICE_GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
/// The pair in appendix B of RFC 7636.
pub(crate) const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

type Fields<'a> = &'a [(&'a str, &'a str)];

pub(crate) struct App {
    pub(crate) id: String,
    pub(crate) relay: Client,
}

impl App {
    pub(crate) fn register(relay: &Client, name: &str) -> Self {
        let metadata = json!({"client_name": name, "redirect_uris": [REDIRECT]});
        let id = relay.post("/register", metadata).has_status(201).text("client_id");
        Self { id, relay: relay.clone() }
    }

    /// Opens the browser flow's page, with a good request but for `changes`.
    pub(crate) fn authorize(&self, changes: Fields) -> Answer {
        let good = [
            ("response_type", "code"),
            ("redirect_uri", REDIRECT),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("state", "a b&c"),
        ];
        self.relay.get(&format!("/authorize?{}", self.fields(&good, changes)))
    }

    pub(crate) fn exchange(&self, code: &str, changes: Fields) -> Answer {
        let good = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", REDIRECT),
            ("code_verifier", VERIFIER),
        ];
        self.relay.send("POST", "/token", self.fields(&good, changes))
    }

    /// Begins the device flow.
    pub(crate) fn ask(&self, fields: Fields) -> Answer {
        self.call("/device_authorization", fields)
    }

    pub(crate) fn poll(&self, code: &str) -> Answer {
        self.call("/token", &[("grant_type", DEVICE_GRANT), ("device_code", code)])
    }

    pub(crate) fn refresh(&self, token: &str) -> Answer {
        self.call("/token", &[("grant_type", "refresh_token"), ("refresh_token", token)])
    }

    pub(crate) fn call(&self, path: &str, fields: Fields) -> Answer {
        self.relay.send("POST", path, self.fields(fields, &[]))
    }

    /// Goes through the device flow, and gives the tokens.
    pub(crate) fn connect(&self, desktop: &Desktop) -> Answer {
        let code = self.ask(&[]).text("device_code");
        desktop.decide(&desktop.newest_consent(), "approve").ok(json!({"status": "approved"}));
        self.poll(&code).has_status(200)
    }

    #[track_caller]
    pub(crate) fn agent(&self, tokens: &Answer) -> Agent {
        Agent::new(&self.relay, tokens.text("access_token"))
    }

    fn fields(&self, good: Fields, changes: Fields) -> String {
        let mut fields = [&[("client_id", self.id.as_str())], good].concat();
        fields.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
        encode(&[&fields, changes].concat())
    }
}
