//! The address that an operation's path is added to.

use herald_api::limits::{self, excerpt};
use url::Url;

use super::Reason;
use super::document::Document;
use super::node::Node;
use super::operations::Operation;
use super::template::{self, Part};

pub(super) fn of(document: &Document, operation: &Operation) -> Result<String, Reason> {
    let levels = [operation.node, operation.path_item, document.root];
    let server = levels.into_iter().find_map(|it| it.at("servers").items().first());
    let server = server.ok_or("the document names no server; give baseURL")?;
    let address = with_defaults(server).ok_or("the server's address is too long; give baseURL")?;
    document.spend(address.len());
    base(&address).map_err(|fault| match address.contains('@') {
        true => format!("the server's address {fault}; give baseURL"),
        false => format!("the server '{}' {fault}; give baseURL", excerpt(&address)),
    })
}

/// With no slash at its end, and no braces.
pub(super) fn base(address: &str) -> Result<String, &'static str> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or("is not a whole address that starts with https:// or http://")?;
    if url.authority().contains('@') {
        return Err("holds a user name or password");
    }
    let has_variable = template::parts(address).iter().any(|it| matches!(it, Part::Variable(_)));
    if has_variable || url.authority().contains(['{', '}']) {
        return Err("has a variable without a value");
    }
    if url.query().is_some() || url.fragment().is_some() {
        return Err("has a query or a fragment");
    }
    Ok(template::escape(url.as_str().trim_end_matches('/')).into_owned())
}

fn with_defaults(server: &Node) -> Option<String> {
    let url = server.at("url").as_str().unwrap_or_default();
    let mut address = String::new();
    for part in template::parts(Some(url).filter(|it| it.len() <= limits::TOOL_URL)?) {
        let text = match part {
            Part::Text(text) => text.into(),
            Part::Variable(name) => {
                let default = server.at("variables").at(name).at("default").text();
                default.unwrap_or_else(|| format!("{{{name}}}").into())
            }
        };
        if address.len() + text.len() > limits::TOOL_URL {
            return None;
        }
        address.push_str(&text);
    }
    Some(address)
}
