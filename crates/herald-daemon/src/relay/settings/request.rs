//! Reading a change of settings, and what it does to the stored ones.

use std::collections::BTreeMap;

use herald_api::Error;
use herald_api::limits::{LABEL, SECRET, excerpt};
use herald_api::relay::{Origin, SHORTEST_PAIRING_SECRET, ServerSetting, ServerSettings};
use serde_json::{Map, Value};

use crate::relay::Config;
use crate::relay::config::CustomDomain;

/// The keys that only a Cloudflare deployment would use, with their defaults.
pub(super) const INERT: [(&str, &str); 4] = [
    ("accountId", ""),
    ("workerName", "herald-relay"),
    ("subdomain", ""),
    ("bucket", "herald-relay-audio"),
];
const LONGEST_NAME: usize = 60;

/// What the person is asked before a move, and what a yes means.
type Question = (&'static str, &'static str);
const ANOTHER_RELAY: Question = (
    "Move this desktop to another relay?",
    "It leaves the present one, and every phone, agent key and connector stops working.",
);
const ANOTHER_NAME: Question = (
    "Reach your relay at this address?",
    "It will be sent this desktop's token and the relay's secrets.",
);

#[derive(Default)]
pub(super) struct Changes {
    url: Option<Origin>,
    /// The inner `None` goes back to the earlier address.
    domain: Option<Option<(CustomDomain, Origin)>>,
    pub(super) pairing_secret: Option<String>,
    device_name: Option<String>,
    ping_seconds: Option<u64>,
    inert: BTreeMap<String, String>,
    pub(super) server: ServerSettings,
}

impl Changes {
    /// What is as in `current` is no change, so a caller may send back all that it read.
    pub(super) fn read(
        members: Map<String, Value>,
        current: &Map<String, Value>,
    ) -> Result<Self, Error> {
        let mut changes = Self::default();
        for (key, value) in members.iter().filter(|(key, value)| current.get(*key) != Some(value)) {
            changes.add(key, value).map_err(|rule| Error::invalid(excerpt(key), rule))?;
        }
        if changes.url.is_some() && matches!(changes.domain, Some(Some(_))) {
            return Err(Error::invalid("customDomain", "give it or relayURL, not both"));
        }
        Ok(changes)
    }

    fn add(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "relayURL" => self.url = Some(text(value, LABEL)?.parse()?),
            "customDomain" if value.is_null() => self.domain = Some(None),
            "customDomain" => self.domain = Some(Some(domain(value)?)),
            "pairingSecret" => {
                let secret =
                    Some(text(value, SECRET)?).filter(|it| it.len() >= SHORTEST_PAIRING_SECRET);
                self.pairing_secret = Some(secret.ok_or("expected at least 8 characters")?);
            }
            "deviceName" => self.device_name = Some(text(value, LONGEST_NAME)?),
            "pingSeconds" => {
                let seconds = value.as_u64().filter(|it| (15..=600).contains(it));
                self.ping_seconds = Some(seconds.ok_or("expected a whole number from 15 to 600")?);
            }
            "deployedHash" | "deployedAt" => return Err("it is read-only".to_owned()),
            _ if INERT.iter().any(|(inert, _)| *inert == key) => {
                self.inert.insert(key.to_owned(), text(value, LABEL)?);
            }
            _ => {
                ServerSetting::named(key).ok_or("there is no such setting")?;
                let number = ServerSetting::read(value)
                    .ok_or(format!("expected {}", ServerSetting::RULE))?;
                self.server.insert(key.to_owned(), number);
            }
        }
        Ok(())
    }

    /// Changes the address, and gives what the person must first be asked, if anything.
    pub(super) fn relocate(
        &mut self,
        config: &mut Config,
        warnings: &mut Vec<String>,
    ) -> Option<Question> {
        let (before, was_paired) = (config.url.clone(), config.pairing.is_some());
        if let Some(url) = self.url.take().filter(|url| Some(url) != before.as_ref()) {
            // What was entered before there was any address is meant for the first.
            if before.is_some() {
                *config = config.clone().without_relay();
            }
            config.url = Some(url);
            return was_paired.then_some(ANOTHER_RELAY);
        }
        let chosen = self.domain.take()?;
        let secrets = config.secrets_digest();
        let (earlier_url, earlier_secrets) = match config.custom_domain.take() {
            Some(domain) => (domain.earlier_url, domain.earlier_secrets),
            None => (before.clone(), secrets.clone()),
        };
        let shares_secrets = chosen.is_some() || secrets != earlier_secrets;
        (config.custom_domain, config.url) = match chosen {
            Some((domain, url)) => {
                (Some(CustomDomain { earlier_url, earlier_secrets, ..domain }), Some(url))
            }
            None => (None, earlier_url.or(before.clone())),
        };
        if config.url == before {
            return None;
        }
        warnings.push(
            "The relay's address has changed, so its connectors must be added again.".to_owned(),
        );
        shares_secrets.then_some(ANOTHER_NAME)
    }

    pub(super) fn apply_own(&mut self, config: &mut Config, warnings: &mut Vec<String>) {
        config.ping_seconds = self.ping_seconds.or(config.ping_seconds);
        if let Some(name) = self.device_name.take() {
            config.device_name = name;
            let warning = "The relay learns the new deviceName at the next pairing.";
            warnings.extend(config.pairing.as_ref().map(|_| warning.to_owned()));
        }
        warnings.extend(
            self.inert.keys().map(|key| format!("{key} has no effect on a self-hosted relay.")),
        );
        config.inert.append(&mut self.inert);
    }
}

fn text(value: &Value, longest: usize) -> Result<String, String> {
    let is_line = |text: &&str| text.chars().count() <= longest && !text.contains(char::is_control);
    let text = value.as_str().map(str::trim).filter(is_line).map(str::to_owned);
    text.ok_or_else(|| format!("expected text, on one line of at most {longest} characters"))
}

fn domain(value: &Value) -> Result<(CustomDomain, Origin), String> {
    let rule = "expected null, or an object with a hostname such as relay.example.com";
    let hostname =
        text(&value["hostname"], LABEL).ok().filter(|it| !it.contains('/')).ok_or(rule)?;
    let url = format!("https://{hostname}").parse().or(Err(rule))?;
    let zone = text(&value["zone"], LABEL).unwrap_or_default();
    Ok((CustomDomain { zone, hostname, earlier_url: None, earlier_secrets: String::new() }, url))
}
