//! The grid's rows and columns.

use herald_api::template::MAX_TRACKS;
use maud::{Markup, html};

use super::desk::Desk;
use super::issues;
use super::path::Path;
use super::property::{Choice, Property, Reads};
use crate::button::Button;
use crate::words::in_words;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Row, Self::Column];

    /// As the format's keys have it.
    pub(super) fn word(self) -> &'static str {
        if self == Self::Row { "row" } else { "col" }
    }

    pub(super) fn sizes(self) -> Path {
        Path::of("grid").key(&format!("{}Sizes", self.word()))
    }

    pub(super) fn count(self, desk: &Desk) -> usize {
        desk.entries(&self.sizes()).len().min(MAX_TRACKS)
    }

    pub(super) fn name_of(self, track: usize) -> String {
        format!("{} {}", in_words(self.noun()), track + 1)
    }

    pub(super) fn adder(self) -> Button {
        Button::commanding(format!("Add a {}", self.noun()), "add-track")
            .with(self.word())
            .icon("plus")
    }

    pub(super) fn remover(self, desk: &Desk, track: usize) -> Button {
        let label = format!("Remove {}", self.name_of(track).to_lowercase());
        Button::commanding(label, "remove-track")
            .with((self.word(), track))
            .disabled_if(self.count(desk) == 1)
    }

    fn noun(self) -> &'static str {
        if self == Self::Row { "row" } else { "column" }
    }
}

pub(super) fn sizings(desk: &Desk, axis: Axis, track: usize) -> [Choice; 3] {
    let path = axis.sizes().at(track);
    let size = desk.value(&path);
    let is_fixed = size != "auto" && size != "fill";
    let points =
        if is_fixed { size.clone() } else { if axis == Axis::Row { 32 } else { 72 }.into() };
    [
        Choice::new("Auto", [path.set("auto")], size == "auto"),
        Choice::new("Fill", [path.set("fill")], size == "fill"),
        Choice::new("Fixed", [path.set(points)], is_fixed),
    ]
}

pub(super) fn list(desk: &Desk, axis: Axis) -> Markup {
    html! {
        @for track in 0..axis.count(desk) {
            @let (name, sizings) = (axis.name_of(track), sizings(desk, axis, track));
            @let property = Property::new(desk, axis.sizes().at(track), &name);
            @let points = property.clone().labelled(format!("{name} in points")).keeping_empty();
            (property.beside(html! {
                @if sizings[2].is_chosen { (points.input(Reads::Number)) }
                (axis.remover(desk, track).only_icon("x", "With the cells that lie in it alone"))
            }).choose(sizings))
        }
        (issues::at(desk, &axis.sizes()))
        div.row { (axis.adder().disabled_if(axis.count(desk) == MAX_TRACKS)) }
    }
}
