//! Changing the rules. One that is new sends the person's text elsewhere, so it takes their word.

use herald_api::limits::LONGEST_HOLD_SECONDS;
use herald_api::{AppId, ForwardingRule, Time, support};
use serde::{Deserialize, Serialize};

use crate::{Center, Change, Now};

/// As they are stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Rules {
    pub(super) in_force: Vec<InForce>,
    /// What someone else wants in their place.
    pub proposed: Option<Vec<ForwardingRule>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct InForce {
    pub(super) rule: ForwardingRule,
    pub(super) since: Time,
}

impl Rules {
    pub fn in_force(&self) -> impl Iterator<Item = &ForwardingRule> {
        self.in_force.iter().map(|it| &it.rule)
    }

    pub fn has(&self, rule: &ForwardingRule) -> bool {
        self.in_force().any(|it| it == rule)
    }

    /// Whether this app's questions go to the phone while a hook could still be waiting.
    pub fn reach_the_phone(&self, app: &AppId) -> bool {
        let is_in_time = |rule: &ForwardingRule| rule.patience().as_secs() < LONGEST_HOLD_SECONDS;
        self.in_force().any(|rule| rule.is_for_phone() && rule.takes(app, true) && is_in_time(rule))
    }
}

impl Center {
    pub fn forwarding(&self) -> &Rules {
        &self.forwarding
    }

    pub(crate) fn propose_rules(&mut self, rules: Vec<ForwardingRule>, now: &Now) {
        if rules.iter().all(|rule| self.forwarding.has(rule)) {
            return self.enact_rules(rules, now);
        }
        self.forwarding.proposed = Some(rules);
        self.save_rules(now);
    }

    /// Ignored unless these are still the rules that are proposed.
    pub(crate) fn rule_on_proposal(&mut self, seen: &[ForwardingRule], allow: bool, now: &Now) {
        match self.forwarding.proposed.take_if(|proposed| proposed == seen) {
            Some(rules) if allow => self.enact_rules(rules, now),
            Some(_) => self.save_rules(now),
            None => {}
        }
    }

    pub(crate) fn enact_rules(&mut self, rules: Vec<ForwardingRule>, now: &Now) {
        let enact = |rule| {
            let earlier = self.forwarding.in_force.iter().find(|it| it.rule == rule);
            InForce { since: earlier.map_or(now.wall, |it| it.since), rule }
        };
        self.forwarding =
            Rules { in_force: rules.into_iter().map(enact).collect(), proposed: None };
        self.save_rules(now);
    }

    /// A phone that no rule names would never show anything.
    pub(crate) fn welcome_phone(&mut self, now: &Now) {
        if !self.forwarding.in_force().any(ForwardingRule::is_for_phone) {
            let rules = self.forwarding.in_force().cloned().chain([ForwardingRule::usual()]);
            self.enact_rules(rules.collect(), now);
        }
    }

    fn save_rules(&mut self, now: &Now) {
        self.store(Change::RulesSaved(self.forwarding.clone()));
        self.store(Change::LastSeenSet(self.last_seen));
        self.announce_settings(support::OWN_APP.into(), "forwarding", now);
        self.reschedule_forwarding();
    }
}
