//! What runs if a banner goes unanswered.

use herald_api::FollowUp;
use herald_api::action::ActionKind;
use herald_api::template::format::actions::FOLLOW_UP;
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::designer::desk::Desk;
use crate::designer::form::Form;
use crate::designer::parts::typed;
use crate::designer::path::Path;
use crate::designer::property::{Choice, Property};
use crate::designer::roster::{self, Entry};
use crate::designer::{action_form, issues};
use crate::words::duration;

const UNITS: [(&str, &str, f64); 3] =
    [("s", "seconds", 1.0), ("m", "minutes", 60.0), ("h", "hours", 3600.0)];
const USUAL_DELAY: u16 = 300;

pub(super) fn view(desk: &Desk) -> Markup {
    let form = Form::new(desk, &FOLLOW_UP, Path::of("followUp"));
    let is_refused = form.value("enabled") == false;
    let is_on = desk.has(&form.path) && !is_refused;
    let eligible: Vec<_> =
        roster::all(desk).into_iter().filter(|it| it.kind.can_follow_up()).collect();
    let toggled = match (is_on, eligible.first()) {
        (true, _) => Value::Null,
        (false, Some(entry)) => json!({"after": USUAL_DELAY, "actionRef": entry.id}),
        (false, None) => json!({"after": USUAL_DELAY, "action": new_action()}),
    };
    let issuers = desk.manifest.as_ref().and_then(|it| it.follow_up.as_ref());
    html! {
        @if let Some(issuers) = issuers.filter(|it| it.is_enabled() && !is_on) {
            @let toggled = if is_refused { Value::Null } else { json!({"enabled": false}) };
            div.sentence {
                (Property::new(desk, form.path.key("enabled"), described(issuers, desk)).switch(!is_refused, &[form.path.set(toggled)]))
            }
        }
        (Property::new(desk, form.path.clone(), "If not dismissed").switch(is_on, &[form.path.set(toggled)]))
        @if is_on {
            (delay(&form))
            (target(&form, &eligible))
            @if let Some(action) = form.inner("action").filter(|it| desk.has(&it.path)) {
                (action_form::effect(&action, ActionKind::can_follow_up))
                (issues::at(desk, &action.path))
            }
        }
    }
}

fn new_action() -> Value {
    json!({"kind": ActionKind::Shortcut})
}

fn described(follow_up: &FollowUp, desk: &Desk) -> String {
    let own = follow_up.action.as_ref().and_then(|it| it.to_action()).map(|it| it.label);
    let name = follow_up.action_ref.clone().unwrap_or_default();
    let named = roster::all(desk).into_iter().find(|entry| entry.id == name).map(|it| it.label);
    let after = duration(follow_up.after.unwrap_or_default() as u64);
    format!("From the issuer: {} after {after}", own.or(named).unwrap_or(name))
}

fn delay(form: &Form<'_>) -> Markup {
    let after = form.property("after");
    let (amount, unit) = amount_and_unit(after.value());
    let units = UNITS.map(|(it, name, _)| {
        Choice::new(name, [after.path.set(format!("{amount}{it}"))], it == unit)
    });
    let input = html! {
        input name=(after.path) data-path=(json!(after.path)) data-reads="text" data-unit=(unit)
            value=(amount) inputmode="decimal" autocomplete="off";
    };
    let unit = after.clone().labelled("Unit").select(units);
    after.beside(unit).row(input)
}

/// A stored delay is a number of seconds. One that was typed here is text, such as `5m`.
fn amount_and_unit(after: &Value) -> (String, &'static str) {
    if let Some(seconds) = after.as_f64() {
        let (unit, _, length) =
            UNITS.into_iter().rfind(|it| seconds % it.2 == 0.0).unwrap_or(UNITS[0]);
        return ((seconds / length).to_string(), unit);
    }
    let text = typed(after);
    let split =
        UNITS.iter().find_map(|(unit, ..)| Some((text.strip_suffix(unit)?.to_owned(), *unit)));
    split.unwrap_or((text, "s"))
}

fn target(form: &Form<'_>, eligible: &[Entry]) -> Markup {
    let (run, own) = (form.property("actionRef").labelled("Run"), form.path.key("action"));
    let listed = eligible.iter().map(|entry| {
        let changes = [own.removal(), run.path.set(entry.id.as_str())];
        Choice::new(&entry.label, changes, *run.value() == entry.id)
    });
    let changes = [run.path.removal(), own.set(new_action())];
    run.choose(listed.chain([Choice::new("An action of its own", changes, form.desk.has(&own))]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_delay_takes_its_largest_whole_unit_and_a_typed_one_keeps_its_own() {
        let shown =
            [json!(90), json!(300), json!(7200), json!("120m")].map(|it| amount_and_unit(&it));
        assert_eq!(shown.map(|(amount, unit)| amount + unit), ["90s", "5m", "2h", "120m"]);
    }
}
