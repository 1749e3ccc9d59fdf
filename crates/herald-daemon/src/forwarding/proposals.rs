//! Keeps a prompt up for the rules that someone has proposed, across restarts too.

use herald_api::consent::{Consent, Subject};
use herald_api::{Error, ForwardingRule};
use herald_core::{Input, Rules, Ruling};

use super::alert_tool;
use crate::petitions;
use crate::shared::Shared;

pub(super) async fn keep_asking(shared: &Shared) {
    let mut changes = shared.forwarding.rules.subscribe();
    loop {
        let rules = changes.borrow_and_update().clone();
        // A prompt that was closed is not shown again until the next change or start.
        let asking = async {
            if let Err(error) = ask(&rules, shared).await {
                tracing::warn!("could not ask about a forwarding rule: {error}");
            }
            std::future::pending().await
        };
        tokio::select! {
            () = asking => {}
            _ = changes.changed() => {}
        }
    }
}

async fn ask(rules: &Rules, shared: &Shared) -> Result<(), Error> {
    let Some(seen) = rules.proposed.clone() else { return Ok(()) };
    let allow = match petitions::ask(shared, terms(rules, &seen, shared), None).await? {
        Ruling::Allowed => true,
        Ruling::Denied => false,
        Ruling::Unanswered => return Ok(()),
    };
    shared.engine.tell(Input::RuleOnProposal { seen, allow });
    Ok(())
}

fn terms(rules: &Rules, proposed: &[ForwardingRule], shared: &Shared) -> Consent {
    let added = proposed.iter().filter(|rule| !rules.has(rule)).map(|rule| {
        let origin = alert_tool(&rule.to, shared).ok().and_then(|tool| tool.view().origin);
        let caption =
            origin.map_or("New rule".to_owned(), |it| format!("New rule, sending to {it}"));
        Subject::captioned(&caption, rule.in_words())
    });
    let dropped = rules.in_force().filter(|rule| !proposed.contains(rule));
    let dropped = dropped.map(|rule| Subject::captioned("No longer", rule.in_words()));
    Consent {
        subjects: added.chain(dropped).collect(),
        notes: vec!["Their text will leave this computer.".to_owned()],
        ..Consent::yes_or_deny("Forward your notifications?", "Allow")
    }
}
