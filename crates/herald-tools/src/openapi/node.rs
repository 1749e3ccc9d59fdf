//! A parsed document. Unlike a `Value`, it keeps the order of members and borrows its text.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

/// Whatever is missing or of the wrong type reads as empty, so one flaw does not stop an import.
pub(super) enum Node<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Box<IndexMap<Cow<'a, str>, Node<'a>>>),
}

impl<'a> Node<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        if let Self::Map(members) = self { members.get(key) } else { None }
    }

    pub(super) fn at(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&Self::Null)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        let members = if let Self::Map(members) = self { Some(members.iter()) } else { None };
        members.into_iter().flatten().map(|(key, node)| (&**key, node))
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(super) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Any scalar, since YAML makes a number of `name: 404`.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Bool(flag) => Some(flag.to_string().into()),
            Self::Number(number) => Some(number.to_string().into()),
            _ => self.as_str().map(Cow::from),
        }
    }

    pub(super) fn flag(&self) -> Option<bool> {
        match (self, self.as_str()) {
            (Self::Bool(flag), _) => Some(*flag),
            // YAML 1.1 had more words for these, and documents still use them.
            (_, Some("true" | "yes" | "Yes")) => Some(true),
            (_, Some("false" | "no" | "No")) => Some(false),
            _ => None,
        }
    }

    pub(super) fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// `None` if it nests deeper than `depth`, or is over about `room` bytes, which it uses up.
    pub(super) fn to_value(&self, depth: usize, room: &mut usize) -> Option<Value> {
        *room = room.checked_sub(self.as_str().map_or(0, str::len) + 4)?;
        Some(match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(number.clone()),
            Self::Text(text) => Value::from(&**text),
            Self::List(items) => {
                let values = items.iter().map(|it| it.to_value(depth.checked_sub(1)?, room));
                values.collect::<Option<_>>()?
            }
            Self::Map(members) => {
                let members = members.iter().map(|(key, it)| {
                    *room = room.checked_sub(key.len())?;
                    Some((&**key, it.to_value(depth.checked_sub(1)?, room)?))
                });
                members.collect::<Option<_>>()?
            }
        })
    }
}

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNode)
    }
}

/// Asked for as text, so that YAML's `200:` and `true:` arrive as they were written.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct AnyNode;

macro_rules! scalars {
    ($($visit:ident($($value:ident: $kind:ty)?) => $node:expr;)*) => {$(
        fn $visit<E>(self $(, $value: $kind)?) -> Result<Node<'a>, E> {
            Ok($node)
        }
    )*};
}

impl<'a> Visitor<'a> for AnyNode {
    type Value = Node<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    scalars! {
        visit_unit() => Node::Null;
        visit_bool(flag: bool) => Node::Bool(flag);
        visit_i64(number: i64) => Node::Number(number.into());
        visit_u64(number: u64) => Node::Number(number.into());
        visit_i128(number: i128) => float(number as f64);
        visit_u128(number: u128) => float(number as f64);
        visit_f64(number: f64) => float(number);
        visit_borrowed_str(text: &'a str) => Node::Text(text.into());
        visit_str(text: &str) => Node::Text(text.to_owned().into());
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Node<'a>, A::Error> {
        let mut members = Box::new(IndexMap::new());
        while let Some((Key(key), node)) = map.next_entry()? {
            members.insert(key, node);
        }
        Ok(Node::Map(members))
    }
}

fn float(number: f64) -> Node<'static> {
    Number::from_f64(number).map_or(Node::Null, Node::Number)
}
