//! The keys of a template, its grid and its cells.

use super::Range::{Any, AtLeast, Between, Points};
use super::Shape::{
    Bool, Component, HexColor, List, Map, Name, Number, Object, OneOf, Text, Tokens, TrackSize,
    Whole,
};
use super::actions::{BUTTON, FOLLOW_UP, RULE};
use super::{ANY_LENGTH, Record, key};
use crate::limits;
use crate::template::{Align, Layout, MAX_TRACKS, OnClick};

const MOST_CELLS: usize = 100;
const MOST_RULES: usize = 100;

#[rustfmt::skip]
pub static TEMPLATE: Record = Record {
    name: "template",
    about: "A banner's design: a grid of cells, each with one component bound to the notification's fields.",
    keys: &[
        key("name", Name, "Unique within the app. One that starts with _ is never listed.").required(),
        key("app", Name, "The app whose notifications it draws.").required(),
        key("layoutVersion", Whole(Any), "2 draws the grid. 1 draws the built-in that layout names. Default: 2 if there is a grid."),
        key("grid", Object(&GRID), "The rows and columns."),
        key("cells", List(&Object(&CELL), MOST_CELLS), "What lies on the grid."),
        key("collapseEmpty", Bool, "Whether empty cells, and tracks with no cell, give up their room.").or("true"),
        key("accentColor", HexColor, "What the colour accent means. Default: Herald's own."),
        key("onClick", OneOf(OnClick::WORDS), "Whether a click opens the notification's link or the app's application.").or(r#""url""#),
        key("actionRules", List(&Object(&RULE), MOST_RULES), "Changes to the banner's buttons, in order."),
        key("followUp", Object(&FOLLOW_UP), "Beats the notification's and the manifest's."),
        key("extra", Map(&Text), "Your own values: read as {extra.KEY}, and passed to every action."),
        key("maxBodyLines", Whole(Any), "The line limit of body text that sets none. Clamped to 1 to 30.").or("8"),
        key("layout", OneOf(Layout::WORDS), "Version 1: which built-in to draw.").or(r#""imageLeft""#),
        key("showSubtitle", Bool, "Version 1.").or("true"),
        key("showBody", Bool, "Version 1.").or("true"),
        key("showTimestamp", Bool, "Version 1.").or("true"),
        key("title", Tokens, "For a notification that has none."),
        key("subtitle", Tokens, "For a notification that has none."),
        key("body", Tokens, "For a notification that has none."),
        key("url", Tokens, "For a notification that has none."),
        key("image", Text, "For a notification that has none. Tokens are not filled."),
        key("buttons", List(&Object(&BUTTON), limits::BUTTONS), "For a notification that has none."),
        key("sound", Text, "For a notification that has none."),
        key("persistent", Bool, "For a notification that does not say."),
        key("timeout", Number(Any), "For a notification that does not say. In seconds."),
        key("snooze", Bool, "For a notification that does not say."),
        key("priority", Text, "For a notification that does not say."),
        key("reminder", Object(&REMINDER), "For a notification that has none."),
    ],
};

#[rustfmt::skip]
pub static GRID: Record = Record {
    name: "grid",
    about: "A track is auto (as large as its content), fill (a share of what is left) or a number of points.",
    keys: &[
        key("rows", Whole(Between(1.0, MAX_TRACKS as f64)), "Default: the length of rowSizes, else 3."),
        key("cols", Whole(Between(1.0, MAX_TRACKS as f64)), "Default: the length of colSizes, else 4."),
        key("rowSizes", List(&TrackSize, ANY_LENGTH), "One for each row. Default: all auto."),
        key("colSizes", List(&TrackSize, ANY_LENGTH), "One for each column. Default: all fill."),
        key("gap", Number(Between(0.0, 64.0)), "Between tracks.").or("8"),
        key("padding", Number(Between(0.0, 64.0)), "Around the grid.").or("14"),
        key("width", Number(Points(160.0, 800.0)), "Of the banner.").or("400"),
    ],
};

#[rustfmt::skip]
pub static CELL: Record = Record {
    name: "cell",
    about: "Cells may not overlap, and need not cover the grid.",
    keys: &[
        key("id", Text, "Unique. Default: r<row>c<col>."),
        key("row", Whole(AtLeast(0.0)), "From 0.").required(),
        key("col", Whole(AtLeast(0.0)), "From 0.").required(),
        key("rowSpan", Whole(AtLeast(1.0)), "How many rows it covers.").or("1"),
        key("colSpan", Whole(AtLeast(1.0)), "How many columns it covers.").or("1"),
        key("align", OneOf(Align::WORDS), "Where the component sits.").or(r#""topLeading""#),
        key("padding", Number(Between(0.0, 64.0)), "On all four sides.").or("0"),
        key("component", Component, "What it shows.").required(),
    ],
};

static REMINDER: Record = Record {
    name: "reminder",
    about: "Adds a button that files a to-do.",
    keys: &[key("title", Text, "Default: the notification's."), key("due", Text, "ISO 8601.")],
};
