//! A notification's hints. Programs disagree on their types, so each is read as whatever it can be.

use std::collections::HashMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use zbus::zvariant::{Signature, Type};

use super::pictures::Pixels;

#[derive(Deserialize, Type)]
#[serde(transparent)]
#[zvariant(crate = "zbus::zvariant")]
pub(super) struct Hints(HashMap<String, Hint>);

/// zbus's own variant would take dozens of bytes for each byte of a picture.
enum Hint {
    Text(String),
    /// A boolean is 0 or 1.
    Number(f64),
    Pixels(Pixels),
    Other,
}

impl Hints {
    /// `None` if it is blank.
    pub(super) fn text(&self, name: &str) -> Option<&str> {
        let Hint::Text(text) = self.0.get(name)? else { return None };
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub(super) fn number(&self, name: &str) -> Option<f64> {
        let number = match self.0.get(name)? {
            Hint::Number(number) => Some(*number),
            _ => self.text(name)?.parse().ok(),
        };
        number.filter(|number: &f64| number.is_finite())
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        self.number(name).is_some_and(|it| it != 0.0) || self.text(name) == Some("true")
    }

    pub(super) fn take_pixels(&mut self, name: &str) -> Option<Pixels> {
        if let Hint::Pixels(pixels) = self.0.remove(name)? { Some(pixels) } else { None }
    }
}

impl Type for Hint {
    const SIGNATURE: &'static Signature = &Signature::Variant;
}

impl<'de> Deserialize<'de> for Hint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Variant)
    }
}

/// A variant is a signature, and then a value of that type.
struct Variant;

impl<'de> Visitor<'de> for Variant {
    type Value = Hint;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a variant")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Hint, A::Error> {
        let signature: Signature = next(&mut parts)?;
        let parts = &mut parts;
        Ok(match signature.to_string().as_str() {
            "s" => Hint::Text(next(parts)?),
            "b" => Hint::Number(next::<bool, _>(parts)?.into()),
            "y" => Hint::Number(next::<u8, _>(parts)?.into()),
            "n" => Hint::Number(next::<i16, _>(parts)?.into()),
            "q" => Hint::Number(next::<u16, _>(parts)?.into()),
            "i" => Hint::Number(next::<i32, _>(parts)?.into()),
            "u" => Hint::Number(next::<u32, _>(parts)?.into()),
            "x" => Hint::Number(next::<i64, _>(parts)? as f64),
            "t" => Hint::Number(next::<u64, _>(parts)? as f64),
            "d" => Hint::Number(next(parts)?),
            "(iiibiiay)" => {
                let (width, height, stride, _has_alpha, bits, channels, data) =
                    next::<(i32, i32, i32, bool, i32, i32, &[u8]), _>(parts)?;
                Hint::Pixels(Pixels { width, height, stride, bits, channels, data: data.to_vec() })
            }
            _ => next(parts).map(|IgnoredAny| Hint::Other)?,
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| de::Error::custom("a variant broke off"))
}
