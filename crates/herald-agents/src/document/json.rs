//! Reads and edits JSON that may have comments. Of a repeated key, clients read the last.

use std::borrow::Cow;

use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde_json::{Value, json};

use super::commented_list::ListSpans;
use super::pointer::{Pointer, Segment};
use super::{Flaw, Syntax};

/// A [`Value`] sorts its keys. These go first in a new object, as in the clients' manuals.
const LEADING_KEYS: [&str; 4] = ["matcher", "name", "type", "command"];

/// How the escape of a surrogate begins, and as many bytes that no file has.
const SURROGATE: &str = r"\ud";
const MASK: &str = "\\/\u{7f}";

/// JavaScript writes half a surrogate pair where it has cut a string, and the parser refuses one.
fn masked(text: &str) -> Cow<'_, str> {
    if text.contains(SURROGATE) && located(text, Syntax::Json).is_err() {
        return text.replace(SURROGATE, MASK).into();
    }
    text.into()
}

fn options(syntax: Syntax) -> ParseOptions {
    ParseOptions {
        allow_comments: syntax == Syntax::Json,
        allow_trailing_commas: syntax == Syntax::Json,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    }
}

/// This tree knows where things are, but only the other kind can be edited.
fn located(text: &str, syntax: Syntax) -> Result<Option<ast::Value<'_>>, ParseError> {
    Ok(parse_to_ast(text, &CollectOptions::default(), &options(syntax))?.value)
}

pub(super) fn read(text: &str, syntax: Syntax) -> Result<Value, Flaw> {
    match located(&masked(text), syntax) {
        Ok(top) => Ok(top.map_or_else(|| json!({}), Value::from)),
        Err(error) => Err(Flaw(error.range().start, format!("not valid JSON ({})", error.kind()))),
    }
}

pub(super) fn offset(text: &str, pointer: &Pointer) -> Option<usize> {
    find(&located(&masked(text), Syntax::Json).ok()??, pointer).map(Ranged::start)
}

pub(super) fn list_spans(text: &str, pointer: &Pointer) -> Option<ListSpans> {
    let text = masked(text);
    let top = located(&text, Syntax::Json).ok()??;
    let list = find(&top, pointer)?.as_array()?;
    let items = list.elements.iter().map(|item| item.start()..item.end()).collect();
    Some(ListSpans { whole: list.start()..list.end(), items })
}

fn find<'a, 'text>(top: &'a ast::Value<'text>, pointer: &Pointer) -> Option<&'a ast::Value<'text>> {
    pointer.0.iter().try_fold(top, |value, segment| match segment {
        Segment::Key(key) => {
            let mut properties = value.as_object()?.properties.iter();
            Some(&properties.rfind(|it| it.name.as_str() == key)?.value)
        }
        Segment::Index(index) => value.as_array()?.elements.get(*index),
    })
}

pub(super) fn set(text: &str, pointer: &Pointer, value: &Value) -> Option<String> {
    let root = CstRootNode::parse(&masked(text), &options(Syntax::Json)).ok()?;
    let mut node = CstNode::from(root.object_value_or_set());
    let mut segments = pointer.0.as_slice();
    while let [segment, rest @ ..] = segments
        && !rest.is_empty()
        && let Some(child) = child(&node, segment)
    {
        (node, segments) = (child, rest);
    }
    let (segment, missing) = segments.split_first()?;
    let value = missing.iter().rfold(input(value), |inner, segment| match segment {
        Segment::Key(key) => CstInputValue::Object(vec![(key.clone(), inner)]),
        Segment::Index(_) => CstInputValue::Array(vec![inner]),
    });
    match segment {
        Segment::Key(key) => {
            let object = node.as_object()?;
            match property(&object, key) {
                Some(property) => property.set_value(value),
                None => _ = object.append(key, value),
            }
        }
        Segment::Index(_) => _ = node.as_array()?.append(value),
    }
    Some(root.to_string().replace(MASK, SURROGATE))
}

pub(super) fn remove(text: &str, pointer: &Pointer) -> Option<String> {
    let root = CstRootNode::parse(&masked(text), &options(Syntax::Json)).ok()?;
    let (last, way) = pointer.0.split_last()?;
    let parent = way.iter().try_fold(root.value()?, |node, segment| child(&node, segment))?;
    match last {
        Segment::Key(key) => property(&parent.as_object()?, key)?.remove(),
        Segment::Index(_) => child(&parent, last)?.remove(),
    }
    Some(root.to_string().replace(MASK, SURROGATE))
}

fn child(node: &CstNode, segment: &Segment) -> Option<CstNode> {
    match segment {
        Segment::Key(key) => property(&node.as_object()?, key)?.value(),
        Segment::Index(index) => node.as_array()?.elements().get(*index).cloned(),
    }
}

fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let name = |property: &CstObjectProp| property.name()?.decoded_value().ok();
    object.properties().into_iter().rfind(|property| name(property).is_some_and(|it| it == key))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(object) => {
            let mut keys: Vec<_> =
                object.iter().map(|(key, it)| (key.clone(), input(it))).collect();
            let rank = |key: &str| LEADING_KEYS.iter().take_while(|&&it| it != key).count();
            keys.sort_by_key(|(key, _)| rank(key));
            CstInputValue::Object(keys)
        }
    }
}
