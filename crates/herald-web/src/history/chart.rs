//! Notifications per day and app, over the last two weeks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use herald_api::person::CountRecords;
use herald_api::{AppId, Error};
use jiff::{ToSpan, ZonedDateTime};
use maud::{Markup, html};

use crate::faces::{Faces, HUES, hue_of};
use crate::visit::Visit;
use crate::words::{counted, grouped};

const DAYS: i64 = 14;
/// The rest share one colour.
const MOST_APPS: usize = 5;
const GREY_HUE: usize = HUES;

struct Series<'a> {
    name: &'a str,
    hue: usize,
    /// One for each day.
    counts: Vec<u64>,
}

pub(super) async fn load(
    app: Option<&AppId>,
    faces: &Faces,
    visit: &Visit<'_>,
) -> Result<Markup, Error> {
    let midnight = |offset: i64| visit.now.saturating_add(offset.days()).start_of_day().ok();
    let midnights: Vec<_> = (1 - DAYS..=1).filter_map(midnight).collect();
    let bounds = midnights.iter().map(|it| it.timestamp().into()).collect();
    let days = visit.call(CountRecords { bounds, app: app.cloned() }).await?.intervals;
    Ok(draw(&series(&days, faces), &midnights[..days.len()]))
}

/// The busiest first.
fn series<'a>(days: &'a [Vec<(AppId, u64)>], faces: &'a Faces) -> Vec<Series<'a>> {
    let mut by_app = BTreeMap::new();
    for (day, counts) in days.iter().enumerate() {
        for (app, count) in counts {
            by_app.entry(app).or_insert_with(|| vec![0; days.len()])[day] = *count;
        }
    }
    let mut apps: Vec<_> = by_app.into_iter().collect();
    apps.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<u64>()));
    let rest = apps.split_off(apps.len().min(MOST_APPS));
    let others = (!rest.is_empty()).then(|| Series {
        name: "Others",
        hue: GREY_HUE,
        counts: (0..days.len()).map(|day| rest.iter().map(|(_, it)| it[day]).sum()).collect(),
    });
    let hues = distinct(apps.iter().map(|(app, _)| hue_of(app)));
    let named = |((app, counts), hue)| Series { name: faces.name(app), hue, counts };
    apps.into_iter().zip(hues).map(named).chain(others).collect()
}

/// Each app keeps the hue of its initial, unless a busier one has it.
fn distinct(wanted: impl Iterator<Item = usize>) -> Vec<usize> {
    wanted.fold(Vec::new(), |mut given, hue| {
        given.extend((hue..HUES).chain(0..hue).find(|it| !given.contains(it)));
        given
    })
}

fn draw(series: &[Series<'_>], days: &[ZonedDateTime]) -> Markup {
    let below = |day: usize, count: usize| series[..count].iter().map(|it| it.counts[day]).sum();
    let total = |day| -> u64 { below(day, series.len()) };
    let Some(top) = (0..days.len()).map(total).max().filter(|top| *top > 0) else {
        return html! {};
    };
    html! {
        figure.card.chart {
            figcaption {
                b { "Last " (DAYS) " days" }
                @for it in series { bdi.chart-key.clipped data-hue=(it.hue) { (it.name) } }
            }
            ol.plain-list.chart-days {
                @for (day, date) in days.iter().enumerate() {
                    @let summary = summary(date, series, day);
                    li title=(summary) {
                        span.count aria-hidden="true" { @if total(day) > 0 { (grouped(total(day))) } }
                        svg viewBox={ "0 0 1 " (top) } preserveAspectRatio="none" role="img" aria-label=(summary) {
                            @for (index, it) in series.iter().enumerate().filter(|(_, it)| it.counts[day] > 0) {
                                rect data-hue=(it.hue) width="1" height=(it.counts[day]) y=(top - below(day, index + 1)) {}
                            }
                        }
                        span.count aria-hidden="true" { (date.day()) }
                    }
                }
            }
        }
    }
}

fn summary(date: &ZonedDateTime, series: &[Series<'_>], day: usize) -> String {
    let total =
        counted(series.iter().map(|it| it.counts[day]).sum(), "notification", "notifications");
    let parts = series.iter().filter(|it| it.counts[day] > 0);
    parts.fold(format!("{}: {total}", date.strftime("%a %-d %b")), |summary, it| {
        format!("{summary}\n{}: {}", it.name, grouped(it.counts[day]))
    })
}
