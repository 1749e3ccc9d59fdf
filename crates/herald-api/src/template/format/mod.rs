//! The template format as a table. Validation, the schema, the authoring guide and the Designer's
//! forms derive from it.

pub mod actions;
pub mod components;
pub mod document;
mod guide;
mod schema;

pub use guide::guide;
pub use schema::schema;

/// A JSON object with known keys.
pub struct Record {
    /// Its name in the schema; for a component, its `type`.
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static [Key],
}

pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    /// As JSON.
    pub default: Option<&'static str>,
    pub is_required: bool,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Bool,
    Text,
    /// Text that is not blank.
    Name,
    /// Text whose tokens are filled.
    Tokens,
    /// The same, and not blank.
    Binding,
    Color,
    HexColor,
    OneOf(&'static [&'static str]),
    Number(Range),
    Whole(Range),
    TrackSize,
    /// Seconds, or text such as `5m`.
    Delay,
    NumberOrToken,
    Anything,
    Object(&'static Record),
    /// Written as its name alone, or as the object.
    Shorthand(&'static Record),
    /// One of [`components::ALL`], told apart by `type`.
    Component,
    /// With at most this many entries.
    List(&'static Shape, usize),
    Map(&'static Shape),
}

#[derive(Clone, Copy)]
pub enum Range {
    Any,
    Between(f64, f64),
    /// The same, with the unit said.
    Points(f64, f64),
    AtLeast(f64),
    Positive,
}

/// For a list that only the size of a request limits.
const ANY_LENGTH: usize = usize::MAX;

const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, shape, about, default: None, is_required: false }
}

impl Record {
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }
}

impl Key {
    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

impl Range {
    /// What is wrong with `number`, in words that follow "must be".
    pub(super) fn breach(self, number: f64) -> Option<String> {
        let is_within = match self {
            Self::Any => true,
            Self::Between(least, most) | Self::Points(least, most) => {
                (least..=most).contains(&number)
            }
            Self::AtLeast(least) => number >= least,
            // As it is stored, since a tiny number would otherwise come back as 0.
            Self::Positive => number as f32 > 0.0,
        };
        match is_within {
            false => self.describe(),
            true => (number.abs() > 1e9).then(|| "within a billion of 0".to_owned()),
        }
    }

    fn describe(self) -> Option<String> {
        Some(match self {
            Self::Any => return None,
            Self::Between(least, most) => format!("{least} to {most}"),
            Self::Points(least, most) => format!("{least} to {most} points"),
            Self::AtLeast(0.0) => "0 or greater".to_owned(),
            Self::AtLeast(least) => format!("at least {least}"),
            Self::Positive => "greater than 0".to_owned(),
        })
    }
}
