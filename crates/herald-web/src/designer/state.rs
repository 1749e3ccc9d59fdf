//! What the browser tells the view: the draft, and where the person is in it.

use herald_api::AppId;
use herald_api::person::BundleContents;
use serde::Deserialize;
use serde_json::Value;

use super::path::Path;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct State {
    /// As typed so far, so that it need not be a template at all.
    pub(super) draft: Value,
    /// What each of its cells covers.
    pub(super) areas: Vec<Area>,
    /// The index of the selected cell.
    pub(super) cell: Option<usize>,
    pub(super) selected: Option<Area>,
    pub(super) is_dirty: bool,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,

    /// The name that it is saved under.
    pub(super) opened_as: Option<String>,
    pub(super) was_version_1: bool,
    /// Whether what is saved has changed since it was opened.
    pub(super) is_outdated: bool,

    pub(super) tab: String,
    pub(super) appearance: String,
    pub(super) uses_last: bool,
    pub(super) absent: Vec<String>,
    pub(super) custom_fields: Vec<String>,
    pub(super) is_sending: bool,
    /// The action whose form is open.
    pub(super) action: Option<Path>,
    /// The bundle that waits to be imported.
    pub(super) bundle: Option<BundleContents>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Area {
    pub(super) row: u8,
    pub(super) col: u8,
    pub(super) row_span: u8,
    pub(super) col_span: u8,
}

impl State {
    pub(super) fn app(&self) -> AppId {
        self.draft["app"].as_str().unwrap_or_default().into()
    }

    pub(super) fn can_merge(&self) -> bool {
        self.cell.is_none() && self.selected.is_some_and(Area::is_wide)
    }

    pub(super) fn can_split(&self) -> bool {
        self.cell.is_some() && self.selected.is_some_and(Area::is_wide)
    }
}

impl Area {
    pub(super) fn slot(row: u8, col: u8) -> Self {
        Self { row, col, row_span: 1, col_span: 1 }
    }

    /// Whether the other's first slot lies within it.
    pub(super) fn covers(self, other: Self) -> bool {
        let within = |at: u8, start, span| at.checked_sub(start).is_some_and(|it| it < span);
        within(other.row, self.row, self.row_span) && within(other.col, self.col, self.col_span)
    }

    /// Counted from 1, as people do.
    pub(super) fn in_words(self) -> String {
        let tracks = |name, start: u8, span: u8| match (u16::from(start), u16::from(span)) {
            (start, 1) => format!("{name} {}", start + 1),
            (start, span) => format!("{name}s {} to {}", start + 1, start + span),
        };
        let rows = tracks("row", self.row, self.row_span);
        format!("{rows}, {}", tracks("column", self.col, self.col_span))
    }

    fn is_wide(self) -> bool {
        self.row_span > 1 || self.col_span > 1
    }
}
