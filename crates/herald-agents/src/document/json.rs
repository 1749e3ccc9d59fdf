//! Herald's entry in a JSON file that may have comments.

use jsonc_parser::ast::{self, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::config_file::ConfigFile;
use super::{Config, ENTRY, IS_REMOTE};
use crate::{Error, ServerCommand};

/// How one client's file differs from another's.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The top-level key of the servers.
    pub(super) servers: &'static str,
    /// Whether an entry says `"type": "stdio"`.
    pub(super) names_transport: bool,
    /// Whether comments and trailing commas are errors.
    pub(super) is_strict: bool,
}

impl Layout {
    pub(super) const COMMON: Self =
        Self { servers: "mcpServers", names_transport: false, is_strict: false };
}

/// The keys of an entry, in order.
pub(super) type Entry = Vec<(String, CstInputValue)>;

pub(super) struct JsonConfig {
    root: CstRootNode,
    layout: Layout,
    entry: Option<Entry>,
}

impl JsonConfig {
    pub(super) fn parse(file: &ConfigFile, layout: Layout) -> Result<Self, Error> {
        let options = ParseOptions {
            allow_comments: !layout.is_strict,
            allow_trailing_commas: !layout.is_strict,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let invalid = |error: ParseError| {
            file.unparsable(error.range().start, format!("not valid JSON ({})", error.kind()))
        };
        // Only this tree knows where things are, and only the other can be edited.
        let tree = parse_to_ast(file.text(), &CollectOptions::default(), &options);
        let tree = tree.map_err(invalid)?.value;
        let top = as_object(file, tree.as_ref(), "the top level")?;
        let servers = as_object(file, member(top, layout.servers), layout.servers)?;
        let entry = as_object(file, member(servers, ENTRY), ENTRY)?;
        if let Some(url) = member(entry, "url").or(member(entry, "httpUrl")) {
            return Err(file.unparsable(url.start(), IS_REMOTE.to_owned()));
        }
        let entry = entry.map(keys_of);
        let root = CstRootNode::parse(file.text(), &options).map_err(invalid)?;
        Ok(Self { root, layout, entry })
    }

    pub(super) fn into_entry(self) -> Option<Entry> {
        self.entry
    }

    /// The whole text, with these keys set in Herald's entry and its others kept.
    pub(super) fn with_keys(self, keys: Entry) -> String {
        let servers = object_in(&self.root.object_value_or_set(), self.layout.servers);
        let entry = object_in(&servers, ENTRY);
        for (key, value) in keys {
            match property(&entry, &key) {
                Some(property) => property.set_value(value),
                None => _ = entry.append(&key, value),
            }
        }
        self.root.to_string()
    }
}

impl Config for JsonConfig {
    fn has_entry(&self) -> bool {
        self.entry.is_some()
    }

    fn with_entry(self: Box<Self>, server: &ServerCommand) -> String {
        let transport = self.layout.names_transport.then(|| ("type", "stdio".into()));
        let command =
            [("command", server.program().into()), ("args", server.arguments().to_vec().into())];
        let keys = transport.into_iter().chain(command);
        self.with_keys(keys.map(|(key, value)| (key.to_owned(), value)).collect())
    }
}

fn as_object<'tree, 'text>(
    file: &ConfigFile,
    value: Option<&'tree Value<'text>>,
    what: &str,
) -> Result<Option<&'tree ast::Object<'text>>, Error> {
    match value {
        None => Ok(None),
        Some(Value::Object(object)) => Ok(Some(object)),
        Some(other) => Err(file.unparsable(other.start(), format!("{what} must be an object"))),
    }
}

/// Of a repeated key, clients read the last. So does [`property`].
fn member<'tree, 'text>(
    object: Option<&'tree ast::Object<'text>>,
    key: &str,
) -> Option<&'tree Value<'text>> {
    Some(&object?.properties.iter().rfind(|property| property.name.as_str() == key)?.value)
}

fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let name = |property: &CstObjectProp| property.name()?.decoded_value().ok();
    object.properties().into_iter().rfind(|property| name(property).is_some_and(|it| it == key))
}

fn object_in(parent: &CstObject, key: &str) -> CstObject {
    property(parent, key)
        .unwrap_or_else(|| parent.append(key, CstInputValue::Object(Vec::new())))
        .object_value_or_set()
}

fn keys_of(object: &ast::Object) -> Entry {
    let properties = object.properties.iter();
    properties.map(|it| (it.name.as_str().to_owned(), copy_of(&it.value))).collect()
}

fn copy_of(value: &Value) -> CstInputValue {
    match value {
        Value::NullKeyword(_) => CstInputValue::Null,
        Value::BooleanLit(flag) => CstInputValue::Bool(flag.value),
        Value::NumberLit(number) => CstInputValue::Number(number.value.to_owned()),
        Value::StringLit(text) => CstInputValue::String(text.value.to_string()),
        Value::Array(array) => CstInputValue::Array(array.elements.iter().map(copy_of).collect()),
        Value::Object(object) => CstInputValue::Object(keys_of(object)),
    }
}
