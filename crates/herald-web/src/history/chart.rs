//! Notifications per day and app, over the last two weeks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use herald_api::person::CountRecords;
use herald_api::{AppId, Error};
use jiff::{ToSpan, ZonedDateTime};
use maud::Markup;

use crate::chart::{Series, draw};
use crate::faces::{Faces, HUES, hue_of};
use crate::visit::Visit;

const DAYS: i64 = 14;
/// The rest share one colour.
const MOST_APPS: usize = 5;
const GREY_HUE: usize = HUES;

pub(super) async fn load(
    app: Option<&AppId>,
    faces: &Faces,
    visit: &Visit<'_>,
) -> Result<Markup, Error> {
    let midnight = |offset: i64| visit.now.saturating_add(offset.days()).start_of_day().ok();
    let midnights: Vec<_> = (1 - DAYS..=1).filter_map(midnight).collect();
    let bounds = midnights.iter().map(|it| it.timestamp().into()).collect();
    let days = visit.call(CountRecords { bounds, app: app.cloned() }).await?.intervals;
    let dates: Vec<_> = midnights[..days.len()].iter().map(ZonedDateTime::date).collect();
    Ok(draw(&series(&days, faces), &dates, ["notification", "notifications"]))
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
