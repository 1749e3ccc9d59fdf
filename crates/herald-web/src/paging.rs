//! Going back through a list whose newest item comes first.

use maud::{Markup, html};

use crate::icon::icon;

/// Where each page after the first began, up to this one. An address has them with dots between.
pub(crate) struct Trail(Vec<i64>);

impl Trail {
    pub(crate) fn of(pages: Option<&str>) -> Self {
        Self(pages.iter().flat_map(|it| it.split('.')).filter_map(|it| it.parse().ok()).collect())
    }

    pub(crate) fn before(&self) -> Option<i64> {
        self.0.last().copied()
    }

    /// `next` is where the page after this one begins, if there is one.
    pub(crate) fn links(
        &self,
        list: &str,
        next: Option<i64>,
        href: impl Fn(Option<String>) -> String,
    ) -> Markup {
        let along = |trail: &[i64]| {
            href(trail.iter().map(i64::to_string).reduce(|all, one| format!("{all}.{one}")))
        };
        let newer = self.0.split_last().map(|(_, earlier)| along(earlier));
        let older = next.map(|next| along(&[&self.0[..], &[next]].concat()));
        html! {
            @if newer.is_some() || older.is_some() {
                nav.paging aria-label={ "Pages of " (list) } {
                    @if let Some(newer) = newer {
                        a.button rel="prev" href=(newer) { (icon("chevron-left")) "Newer" }
                    }
                    span.soft { "Page " (self.0.len() + 1) }
                    @if let Some(older) = older {
                        a.button rel="next" href=(older) { "Older" (icon("chevron-right")) }
                    }
                }
            }
        }
    }
}
