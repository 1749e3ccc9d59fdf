//! The forwarding rules.

use herald_api::{Error, Forwarding, GetForwarding, SetForwarding};
use herald_core::Input;

use super::{Call, Handle};
use crate::forwarding::{alert_tool, problem_with};

impl Handle for GetForwarding {
    async fn handle(self, call: Call<'_>) -> Result<Forwarding, Error> {
        let shared = call.shared;
        let rules = shared.engine.inspect(|center, _| center.forwarding().clone()).await?;
        let mut forwarding = Forwarding::new(Vec::from_iter(rules.in_force().cloned()));
        forwarding.problems = (rules.in_force())
            .filter_map(|rule| Some((rule.to.clone(), problem_with(&rule.to, shared)?)))
            .collect();
        forwarding.pending = rules.proposed;
        forwarding.recent = shared.readers.read(|database| database.recent_forwards()).await?;
        Ok(forwarding)
    }
}

impl Handle for SetForwarding {
    async fn handle(self, call: Call<'_>) -> Result<Forwarding, Error> {
        // A rule whose tool has gone must not stand in the way of changing the others.
        let in_force = call.shared.forwarding.rules.borrow().clone();
        for (index, rule) in self.rules.iter().enumerate() {
            if !rule.is_for_phone() && !in_force.has(rule) {
                alert_tool(&rule.to, call.shared).map_err(|error| {
                    Error::invalid(&format!("rules[{index}].to"), error.message)
                        .with_hint("Name phone, or an enabled alert tool: 'herald open alerts'.")
                })?;
            }
        }
        let input = match call.caller.browser() {
            Some(_) => Input::EnactRules(self.rules),
            None => Input::ProposeRules(self.rules),
        };
        call.shared.engine.apply(input).await?;
        GetForwarding::default().handle(call).await
    }
}
