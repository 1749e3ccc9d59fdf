//! One level of a schema, with its `$ref` and `allOf` merged in.

use std::collections::HashSet;

use herald_api::{ParamType, limits};
use indexmap::IndexMap;

use super::document::{DEEPEST_REFERENCE, Document};
use super::node::Node;

const MOST_PARTS: usize = 128;
const MOST_PROPERTIES: usize = 500;
pub(super) const MOST_ALTERNATIVES: usize = 64;
/// How many alternatives, at all depths together, are asked for their type.
const MOST_ASKED: usize = 16;

pub(super) struct Schema<'a> {
    document: &'a Document<'a>,
    /// The nearest first, so that what stands beside a `$ref` overrides its target.
    parts: Vec<&'a Node<'a>>,
    /// Whether merging met a part twice.
    is_cyclic: bool,
    /// Whether merging stopped at a limit.
    is_partial: bool,
}

pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    pub(super) schema: Schema<'a>,
    pub(super) is_required: bool,
}

impl<'a> Schema<'a> {
    pub(super) fn of(document: &'a Document<'a>, nodes: &[&'a Node<'a>]) -> Self {
        let mut schema = Self { document, parts: Vec::new(), is_cyclic: false, is_partial: false };
        nodes.iter().for_each(|node| schema.merge(node, 0));
        schema
    }

    pub(super) fn child(&self, node: &'a Node<'a>) -> Self {
        Self::of(self.document, &[node])
    }

    fn merge(&mut self, node: &'a Node<'a>, references: usize) {
        self.document.spend(0);
        if self.parts.iter().any(|it| std::ptr::eq(*it, node)) {
            self.is_cyclic = true;
        } else if self.parts.len() == MOST_PARTS || references > DEEPEST_REFERENCE {
            self.is_partial = true;
        } else {
            self.parts.push(node);
            if let Some(Ok(target)) = self.document.target(node) {
                self.merge(target, references + 1);
            }
            let all = node.at("allOf").items().iter().take(MOST_PARTS);
            all.chain(nullable(node)).for_each(|part| self.merge(part, references));
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.parts.iter().find_map(|part| part.get(key))
    }

    /// The part that gives it children: to meet that again further down is to be in a cycle.
    pub(super) fn identity(&self) -> Option<*const Node<'a>> {
        let keys = ["properties", "items", "additionalProperties", "allOf", "oneOf", "anyOf"];
        let part = self.parts.iter().find(|it| keys.iter().any(|key| it.get(key).is_some()));
        part.map(|it| std::ptr::from_ref(*it))
    }

    /// Its `oneOf` or `anyOf`.
    pub(super) fn alternatives(&self) -> &'a [Node<'a>] {
        let parts = self.parts.iter().filter(|part| nullable(part).is_none());
        parts.map(|part| alternatives(part)).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// The types that it allows, `null` aside. None if it does not say.
    pub(super) fn kinds(&self) -> Vec<ParamType> {
        self.kinds_within(&mut { MOST_ASKED })
    }

    /// The one type that stands for them.
    pub(super) fn kind(&self) -> ParamType {
        let kinds = self.kinds();
        let widest =
            [ParamType::String, ParamType::Number].into_iter().find(|it| kinds.contains(it));
        widest.or(kinds.into_iter().next()).unwrap_or(ParamType::String)
    }

    fn kinds_within(&self, asks_left: &mut usize) -> Vec<ParamType> {
        let declared =
            self.get("type").into_iter().flat_map(|it| [it].into_iter().chain(it.items()));
        let words = declared.take(MOST_ALTERNATIVES).filter_map(Node::as_str);
        let words = words.filter(|word| ParamType::WORDS.contains(word));
        let mut kinds: Vec<_> = words.map(|word| ParamType::from(word.to_owned())).collect();
        if !kinds.is_empty() {
            return kinds;
        }
        if self.get("items").is_some() {
            kinds.push(ParamType::Array);
        } else if self.get("properties").or(self.get("additionalProperties")).is_some() {
            kinds.push(ParamType::Object);
        } else {
            for alternative in self.alternatives() {
                let Some(left) = asks_left.checked_sub(1) else { break };
                *asks_left = left;
                kinds.extend(self.child(alternative).kinds_within(asks_left));
            }
        }
        let is_bottomless = *asks_left == 0 && self.alternatives().iter().any(is_composite);
        if kinds.is_empty() && (self.is_cyclic || self.is_partial || is_bottomless) {
            kinds.push(ParamType::Object);
        }
        kinds
    }

    /// Those that a request may hold, in the document's order. `None` if there are too many.
    pub(super) fn properties(&self) -> Option<Vec<Property<'a>>> {
        let mut merged: IndexMap<&str, Vec<&Node>> = IndexMap::new();
        let declared = self.parts.iter().flat_map(|part| part.at("properties").members());
        for (index, (name, node)) in declared.enumerate() {
            self.document.spend(name.len());
            if index == MOST_PROPERTIES || name.len() > limits::SHORT_TEXT {
                return None;
            }
            merged.entry(name).or_default().push(node);
        }
        let required = self.parts.iter().flat_map(|part| part.at("required").items());
        let required = required.take(MOST_PROPERTIES).filter_map(Node::text);
        let required = required.filter(|it| it.len() <= limits::SHORT_TEXT);
        let required: HashSet<_> = required.inspect(|it| self.document.spend(it.len())).collect();

        let properties = merged.into_iter().map(|(name, nodes)| Property {
            name,
            schema: Self::of(self.document, &nodes),
            is_required: required.contains(name),
        });
        let writable =
            properties.filter(|it| !it.schema.get("readOnly").is_some_and(Node::is_true));
        (!self.is_partial).then(|| writable.collect())
    }

    /// Its properties, if they say all there is to say, so that each can be a parameter.
    pub(super) fn as_record(&self) -> Option<Vec<Property<'a>>> {
        let is_record = self.kind() == ParamType::Object && self.alternatives().is_empty();
        is_record.then(|| self.properties()).flatten().filter(|it| !it.is_empty())
    }
}

fn alternatives<'a>(node: &'a Node<'a>) -> &'a [Node<'a>] {
    node.get("oneOf").unwrap_or(node.at("anyOf")).items()
}

fn is_composite(node: &Node) -> bool {
    node.get("$ref").is_some() || !alternatives(node).is_empty()
}

/// The `T` of "`T` or null", which is how OpenAPI 3.1 spells `nullable`.
fn nullable<'a>(node: &'a Node<'a>) -> Option<&'a Node<'a>> {
    match alternatives(node) {
        [null, other] | [other, null] if only_allows_null(null) => Some(other),
        _ => None,
    }
}

pub(super) fn only_allows_null(node: &Node) -> bool {
    node.get("type").is_some_and(|it| it.is_null() || it.as_str() == Some("null"))
}
