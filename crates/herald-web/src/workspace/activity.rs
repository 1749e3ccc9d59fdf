//! Activity: how much the tools are used, above the audit log.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use herald_api::person::Page;
use herald_api::{Error, GetToolUsage, UsageDay};
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};

use super::parts::heading;
use super::{Scope, audit};
use crate::chart::{Series, draw};
use crate::words::grouped;

const DAYS: u16 = 30;
/// The rest are behind a press.
const BUSIEST: usize = 5;

pub(super) async fn view(scope: &Scope<'_>) -> Result<Markup, Error> {
    let mut request = GetToolUsage::new(scope.id());
    request.days = Some(DAYS);
    let mut usage = scope.visit.call(request).await?;
    usage.days.retain(|it| scope.address.tool.as_ref().is_none_or(|tool| *tool == it.tool));
    let today = usage.today.parse().unwrap_or_else(|_| scope.visit.now.date());
    let log = audit::view(scope).await?;
    Ok(html! {
        (heading("Activity", "Every call and every change, and who made it.", html! {}))
        @if !usage.days.is_empty() && scope.address.pages.is_none() {
            div.stack.usage-chart { (chart(&usage.days, today)) (totals(&usage.days, scope)) }
        }
        (log)
    })
}

fn chart(usage: &[UsageDay], today: Date) -> Markup {
    let dates: Vec<_> =
        (0..i64::from(DAYS)).rev().map(|ago| today.saturating_sub(ago.days())).collect();
    let series = |name, hue, count: fn(&UsageDay) -> u64| {
        let on = |day: String| usage.iter().filter(|it| it.day == day).map(count).sum();
        Series { name, hue, counts: dates.iter().map(Date::to_string).map(on).collect() }
    };
    let succeeded = series("Succeeded", 0, |it| it.calls.saturating_sub(it.failures));
    draw(&[succeeded, series("Failed", 1, |it| it.failures)], &dates, ["call", "calls"])
}

fn totals(usage: &[UsageDay], scope: &Scope<'_>) -> Markup {
    let mut by_tool = BTreeMap::<&str, (u64, u64)>::new();
    for day in usage {
        let (calls, failures) = by_tool.entry(&day.tool).or_default();
        (*calls, *failures) = (*calls + day.calls, *failures + day.failures);
    }
    let mut all: Vec<_> = by_tool.into_iter().collect();
    all.sort_by_key(|(_, (calls, _))| Reverse(*calls));
    let (busiest, rest) = all.split_at(all.len().min(BUSIEST));
    let table = |label: &str, rows: &[(&str, (u64, u64))]| {
        html! {
            table.totals aria-label=(label) {
                thead { tr { th { "Tool" } th { "Calls" } th { "Failed" } } }
                tbody {
                    @for (tool, (calls, failures)) in rows {
                        tr {
                            td { a href=(scope.href(Page::Activity, &[("tool", tool)])) { code { (tool) } } }
                            td { (grouped(*calls)) }
                            td { (grouped(*failures)) }
                        }
                    }
                }
            }
        }
    };
    html! {
        div.card.stack {
            (table("Calls by tool", busiest))
            @if !rest.is_empty() {
                details.more { summary { (rest.len()) " more" } (table("Calls by other tools", rest)) }
            }
        }
    }
}
