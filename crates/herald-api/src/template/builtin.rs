//! The four layouts that every app has without saving a template.

use std::borrow::Cow;

use super::TrackSize::{Auto, Fill, Fixed};
use super::{
    ActionChoice, Actions, ActionsLayout, ActionsSource, Align, Cell, Color, Component, Fit, Grid,
    IconButton, IconShape, Image, IssuerIcon, Progress, Template, Text, TextStyle, Timestamp,
    Trigger,
};
use crate::AppId;
use crate::action::{Action, ActionKind, ActionStyle, Origin};

keywords! {
    /// Where a built-in banner puts its picture.
    #[derive(Default)]
    Layout {
        #[default]
        ImageLeft = "imageLeft",
        ImageRight = "imageRight",
        Hero = "hero",
        Compact = "compact",
    }
}

impl From<&crate::Layout> for Layout {
    fn from(asked: &crate::Layout) -> Self {
        match asked {
            crate::Layout::ImageLeft => Self::ImageLeft,
            crate::Layout::ImageRight => Self::ImageRight,
            crate::Layout::Hero => Self::Hero,
            crate::Layout::Compact => Self::Compact,
            crate::Layout::Other(_) => Self::default(),
        }
    }
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::ImageLeft, Self::ImageRight, Self::Hero, Self::Compact];

    /// The layout that a template name such as `builtin.hero` stands for.
    pub fn from_builtin_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.builtin_name() == name)
    }

    pub fn builtin_name(self) -> &'static str {
        match self {
            Self::ImageLeft => "builtin.imageLeft",
            Self::ImageRight => "builtin.imageRight",
            Self::Hero => "builtin.hero",
            Self::Compact => "builtin.compact",
        }
    }
}

/// Everything that a notification can change about a built-in template's cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinLook {
    pub layout: Layout,
    pub accent_color: Option<String>,
    pub show_subtitle: bool,
    pub show_body: bool,
    pub show_timestamp: bool,
    pub show_progress: bool,
}

impl Default for BuiltinLook {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            accent_color: None,
            show_subtitle: true,
            show_body: true,
            show_timestamp: true,
            show_progress: false,
        }
    }
}

impl Template {
    /// The built-in template with this look. It belongs to no app.
    pub fn builtin(look: &BuiltinLook) -> Self {
        let accent_color = look.accent_color.clone().filter(|color| Color::is_hex(color));
        let title = Text { color: accent_color.clone(), ..text("{title}", TextStyle::Title, 2) };
        let (mut grid, mut cells) = match look.layout {
            Layout::ImageLeft => beside_picture(title, 0, 1),
            Layout::ImageRight => beside_picture(title, 2, 0),
            Layout::Hero => hero(title),
            Layout::Compact => compact(title),
        };
        cells.retain(|cell| match cell.id.as_str() {
            "subtitle" => look.show_subtitle,
            "body" => look.show_body,
            "time" => look.show_timestamp,
            _ => true,
        });
        if look.show_progress {
            add_progress(&mut grid, &mut cells);
        }
        cells.sort_by_key(|cell| (cell.row, cell.col));
        let template = Self::new(look.layout.builtin_name(), AppId::default(), grid, cells);
        Self { accent_color, ..template }
    }

    /// The built-in of this name, as one of `app`'s.
    pub fn builtin_named(name: &str, app: &AppId) -> Option<Self> {
        let look = BuiltinLook { layout: Layout::from_builtin_name(name)?, ..Default::default() };
        Some(Self { app: app.clone(), layout: look.layout, ..Self::builtin(&look) })
    }

    /// The same template at version 2, with the grid that version 1 leaves to a built-in.
    pub fn with_own_grid(self) -> Self {
        if self.version() != 1 {
            return self;
        }
        let Self { layout, show_subtitle, show_body, show_timestamp, .. } = self;
        let accent_color = self.accent_color.clone();
        let look = BuiltinLook {
            layout,
            accent_color,
            show_subtitle,
            show_body,
            show_timestamp,
            show_progress: false,
        };
        let Self { layout_version, grid, cells, collapse_empty, .. } = Self::builtin(&look);
        Self { layout_version, grid, cells, collapse_empty, ..self }
    }

    /// A built-in without the holes that a missing picture or subtitle would leave, since the
    /// buttons hold the picture's column open and the icon the subtitle's row.
    ///
    /// A built-in is known by its layout, whatever it is called. Any other template, an edited copy
    /// included, is drawn as its author laid it out.
    pub fn closed_up(&self, has_picture: bool, has_subtitle: bool) -> Cow<'_, Self> {
        if !self.has_builtin_layout() {
            return Cow::Borrowed(self);
        }
        let mut template = self.clone();
        if !has_picture {
            template.remove_picture_column();
        }
        if !has_subtitle || self.cell("subtitle").is_none() {
            template.raise_body();
        }
        Cow::Owned(template)
    }

    /// The column that a built-in loses when it has no picture.
    pub fn picture_column(&self) -> Option<usize> {
        let cell = self.cell("image").filter(|cell| cell.col_span == 1)?;
        self.has_builtin_layout().then_some(cell.col)
    }

    fn has_builtin_layout(&self) -> bool {
        let has = |id| self.cell(id).is_some();
        let look = BuiltinLook {
            accent_color: self.accent_color.clone(),
            show_subtitle: has("subtitle"),
            show_body: has("body"),
            show_timestamp: has("time"),
            show_progress: has("progress"),
            ..BuiltinLook::default()
        };
        let is_built = |layout| {
            let builtin = Self::builtin(&BuiltinLook { layout, ..look.clone() });
            builtin.grid == self.grid && builtin.cells == self.cells
        };
        self.collapse_empty && Layout::ALL.into_iter().any(is_built)
    }

    fn remove_picture_column(&mut self) {
        let (Some(column), Some(grid)) = (self.picture_column(), &mut self.grid) else { return };
        grid.col_sizes = without(&grid.col_sizes, column);
        grid.cols = grid.col_sizes.len();
        self.cells.retain(|cell| cell.id != "image");
        for cell in &mut self.cells {
            cell.col_span -= usize::from(cell.cols().contains(&column));
            cell.col -= usize::from(cell.col > column);
        }
    }

    fn raise_body(&mut self) {
        let Some((row, icon_col)) = self.cell("icon").map(|icon| (icon.row, icon.col)) else {
            return;
        };
        self.cells.retain(|cell| cell.id != "subtitle");
        if let Some(body) = self.cells.iter_mut().find(|cell| cell.id == "body") {
            (body.row, body.row_span) = (row, 2);
            body.col_span = body.col_span.min(icon_col.saturating_sub(body.col));
        }
    }

    fn cell(&self, id: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.id == id)
    }
}

fn without<T: Copy>(items: &[T], index: usize) -> Vec<T> {
    items.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, item)| *item).collect()
}

fn beside_picture(title: Text, picture_col: usize, text_col: usize) -> (Grid, Vec<Cell>) {
    let mut columns = [Fill, Fill, Fill, Auto];
    columns[picture_col] = Fixed(72.0);
    let cells = vec![
        Cell::new("image", (0, picture_col), picture(1.0)).spanning(3, 1),
        Cell::new("title", (0, text_col), Component::Text(title)).spanning(1, 2),
        Cell::new("subtitle", (1, text_col), subtitle()).spanning(1, 2),
        Cell::new("body", (2, text_col), body()).spanning(1, 2),
        Cell::new("close", (0, 3), close_button()).aligned(Align::TopTrailing),
        Cell::new("icon", (1, 3), icon(22.0, 5.0)).aligned(Align::TopTrailing),
        Cell::new("time", (2, 3), time()).aligned(Align::TopTrailing),
        Cell::new("actions", (3, 0), actions()).spanning(1, 4),
    ];
    (Grid::standard(4, &columns, 6.0, 12.0), cells)
}

fn hero(title: Text) -> (Grid, Vec<Cell>) {
    let title = Component::Text(Text { font_size: Some(14.0), ..title });
    let cells = vec![
        Cell::new("image", (0, 0), picture(16.0 / 9.0)).spanning(1, 4),
        Cell::new("title", (1, 0), title).spanning(1, 2),
        Cell::new("time", (1, 2), time()).aligned(Align::TopTrailing),
        Cell::new("close", (1, 3), close_button()).aligned(Align::TopTrailing),
        Cell::new("subtitle", (2, 0), subtitle()).spanning(1, 3),
        Cell::new("icon", (2, 3), icon(22.0, 5.0)).aligned(Align::TopTrailing),
        Cell::new("body", (3, 0), body()).spanning(1, 4),
        Cell::new("actions", (4, 0), actions()).spanning(1, 4),
    ];
    (Grid::standard(5, &[Fill, Fill, Auto, Auto], 6.0, 12.0), cells)
}

fn compact(title: Text) -> (Grid, Vec<Cell>) {
    let title = Component::Text(Text { max_lines: Some(1), ..title });
    let cells = vec![
        Cell::new("icon", (0, 0), icon(18.0, 4.0)).aligned(Align::Center),
        Cell::new("title", (0, 1), title).aligned(Align::Leading),
        Cell::new("time", (0, 2), time()).aligned(Align::Center),
        Cell::new("close", (0, 3), close_button()).aligned(Align::Center),
        Cell::new("actions", (1, 0), actions()).spanning(1, 4),
    ];
    (Grid::standard(2, &[Auto, Fill, Auto, Auto], 8.0, 10.0), cells)
}

/// In a row of its own, above the buttons.
fn add_progress(grid: &mut Grid, cells: &mut Vec<Cell>) {
    let Some(buttons) = cells.iter_mut().find(|cell| cell.id == "actions") else { return };
    let bar = Component::Progress(Progress { binding: "{progress}".into(), ..Progress::default() });
    let bar = Cell::new("progress", (buttons.row, 0), bar).spanning(1, grid.cols);
    buttons.row += 1;
    grid.rows += 1;
    grid.row_sizes = vec![Auto; grid.rows];
    cells.push(bar);
}

pub(super) fn text(binding: &str, style: TextStyle, max_lines: u32) -> Text {
    let (style, max_lines) = (Some(style), Some(max_lines));
    Text { binding: Some(binding.into()), style, max_lines, ..Text::default() }
}

fn subtitle() -> Component {
    Component::Text(text("{subtitle}", TextStyle::Subtitle, 2))
}

fn body() -> Component {
    let (style, markdown) = (Some(TextStyle::Body), Some(true));
    Component::Text(Text { binding: Some("{body}".into()), style, markdown, ..Text::default() })
}

pub(super) fn picture(aspect_ratio: f32) -> Component {
    Component::Image(Image {
        binding: Some("{image}".into()),
        fit: Some(Fit::Cover),
        corner_radius: Some(10.0),
        aspect_ratio: Some(aspect_ratio),
        ..Image::default()
    })
}

pub(super) fn icon(size: f32, corner_radius: f32) -> Component {
    Component::IssuerIcon(IssuerIcon {
        size: Some(size),
        shape: Some(IconShape::Rounded),
        corner_radius: Some(corner_radius),
        symbol: None,
    })
}

pub(super) fn time() -> Component {
    let (style, font_size) = (Some(TextStyle::Caption), Some(10.0));
    Component::Timestamp(Timestamp { style, font_size, ..Timestamp::default() })
}

pub(super) fn close_button() -> Component {
    let dismiss = Action::new("dismiss", "Dismiss", ActionKind::Dismiss);
    let dismiss = Action { style: ActionStyle::Cancel, origin: Origin::Template, ..dismiss };
    Component::IconButton(IconButton {
        symbol: "xmark".into(),
        trigger: Trigger { action: Some(ActionChoice::Inline(dismiss.into())), action_ref: None },
        size: Some(18.0),
        tooltip: Some("Dismiss".to_owned()),
        ..IconButton::default()
    })
}

pub(super) fn actions() -> Component {
    let (source, layout) = (Some(ActionsSource::Merged), Some(ActionsLayout::Wrap));
    Component::Actions(Actions { source, layout, ..Actions::default() })
}
