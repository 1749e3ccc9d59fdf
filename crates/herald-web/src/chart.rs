//! Counts by day, as stacked bars.

use jiff::civil::Date;
use maud::{Markup, html};

use crate::words::{counted, grouped};

pub(crate) struct Series<'a> {
    pub(crate) name: &'a str,
    pub(crate) hue: usize,
    /// One for each day.
    pub(crate) counts: Vec<u64>,
}

/// Nothing, if nothing was counted. `unit` is what was, as one and as many.
pub(crate) fn draw(series: &[Series<'_>], days: &[Date], unit: [&str; 2]) -> Markup {
    let below = |day: usize, count: usize| series[..count].iter().map(|it| it.counts[day]).sum();
    let total = |day| -> u64 { below(day, series.len()) };
    let Some(top) = (0..days.len()).map(total).max().filter(|top| *top > 0) else {
        return html! {};
    };
    html! {
        figure.card.chart {
            figcaption {
                b { "Last " (days.len()) " days" }
                @for it in series { bdi.chart-key.clipped data-hue=(it.hue) { (it.name) } }
            }
            ol.plain-list.chart-days {
                @for (day, date) in days.iter().enumerate() {
                    @let summary = summary(*date, series, day, unit);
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

fn summary(date: Date, series: &[Series<'_>], day: usize, [one, many]: [&str; 2]) -> String {
    let total = counted(series.iter().map(|it| it.counts[day]).sum(), one, many);
    let parts = series.iter().filter(|it| it.counts[day] > 0);
    parts.fold(format!("{}: {total}", date.strftime("%a %-d %b")), |summary, it| {
        format!("{summary}\n{}: {}", it.name, grouped(it.counts[day]))
    })
}
