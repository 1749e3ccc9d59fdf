//! A document's operations, with ids and tool names that do not depend on which are chosen.

use std::collections::HashSet;

use herald_api::limits::{self, excerpt};
use herald_api::{ApiOperation, Error, HttpMethod, SkippedOperation};

use super::document::Document;
use super::naming::ToolNames;
use super::node::Node;
use super::{Reason, cut};
use crate::definition::{LONGEST_DESCRIPTION, SHORTEST_DESCRIPTION};

const OTHER_METHODS: [&str; 4] = ["head", "options", "trace", "query"];

pub(super) struct Listing<'a> {
    pub(super) operations: Vec<Operation<'a>>,
    /// The paths whose operations cannot be seen.
    pub(super) unreadable: Vec<SkippedOperation>,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Operation<'a> {
    pub(super) id: String,
    /// `METHOD /path`.
    pub(super) route: String,
    pub(super) name: String,
    pub(super) method: HttpMethod,
    pub(super) path: &'a str,
    pub(super) tags: Vec<String>,
    pub(super) node: &'a Node<'a>,
    pub(super) path_item: &'a Node<'a>,
}

impl<'a> Listing<'a> {
    pub(super) fn of(document: &Document<'a>, prefix: Option<&str>) -> Result<Self, Error> {
        let mut names = ToolNames::new(prefix)?;
        let mut listing = Self { operations: vec![], unreadable: vec![], warnings: vec![] };
        let mut ignored = 0;
        for (path, item) in document.root.at("paths").members() {
            match document.resolve(item) {
                _ if path.starts_with("x-") => {}
                Ok(item) => {
                    ignored += OTHER_METHODS.iter().filter_map(|it| item.get(it)).count();
                    listing.add(document, path, item, &mut names);
                }
                Err(reason) => listing.unreadable.push(SkippedOperation::new(path, reason)),
            }
            document.check_effort()?;
        }
        listing.adopt_operation_ids();
        if ignored > 0 {
            let methods = HttpMethod::WORDS.join(", ");
            listing.warnings.push(format!("operations ignored, as not among {methods}: {ignored}"));
        }
        if listing.operations.is_empty() {
            listing.warnings.push("the document has no operations under paths".to_owned());
        }
        Ok(listing)
    }

    fn add(
        &mut self,
        document: &Document,
        path: &'a str,
        item: &'a Node<'a>,
        names: &mut ToolNames,
    ) {
        for (key, node) in item.members() {
            document.spend(0);
            let is_method =
                |word: &&&str| word.bytes().map(|it| it.to_ascii_lowercase()).eq(key.bytes());
            let Some(word) = HttpMethod::WORDS.iter().find(is_method) else { continue };
            let route = format!("{word} {path}");
            let tags = node.at("tags").items().iter().map(|tag| {
                let tag = excerpt(&tag.text().unwrap_or_default()).to_owned();
                document.spend(tag.len());
                tag
            });
            self.operations.push(Operation {
                id: route.clone(),
                name: names.claim(node.at("operationId").text().as_deref(), &route),
                route,
                method: HttpMethod::from((*word).to_owned()),
                path,
                tags: tags.filter(|tag| !tag.is_empty()).collect(),
                node,
                path_item: item,
            });
        }
    }

    /// An operation goes by its route if its `operationId` could mean another.
    fn adopt_operation_ids(&mut self) {
        let mut ids: HashSet<_> = self.operations.iter().map(|it| it.route.clone()).collect();
        for Operation { id, route, node, .. } in &mut self.operations {
            let wish = node.at("operationId").text().unwrap_or_default();
            if wish.len() > limits::SHORT_TEXT || wish.trim().is_empty() || wish == **route {
                continue;
            }
            if ids.insert(wish.to_string()) {
                *id = wish.into_owned();
            } else {
                let wish = excerpt(&wish);
                self.warnings.push(format!("{route}: another operation has the id '{wish}'"));
            }
        }
    }
}

impl Operation<'_> {
    pub(super) fn is_deprecated(&self) -> bool {
        self.node.at("deprecated").is_true()
    }

    pub(super) fn entry(&self, reason: Option<&Reason>) -> ApiOperation {
        let Self { id, method, path, name, .. } = self;
        let mut entry = ApiOperation::new(id, method.as_str(), *path, name, reason.is_none());
        entry.reason = reason.cloned();
        entry.summary = self.summary();
        entry.tags = self.tags.clone();
        entry.deprecated = self.is_deprecated();
        entry
    }

    pub(super) fn label(&self) -> String {
        self.summary().unwrap_or_else(|| cut(&self.id, limits::LABEL).to_owned())
    }

    pub(super) fn description(&self) -> String {
        let most_bytes = LONGEST_DESCRIPTION * char::MAX_LEN_UTF8;
        let [summary, details] = ["summary", "description"].map(|it| self.prose(it, most_bytes));
        let mut text = match details.starts_with(summary) {
            true => details.to_owned(),
            false => format!("{summary}\n\n{details}").trim_end().to_owned(),
        };
        if text.chars().count() < SHORTEST_DESCRIPTION {
            text = format!("Calls {} /{}", self.method, self.path.trim_start_matches('/'));
        }
        text.chars().take(LONGEST_DESCRIPTION).collect()
    }

    fn summary(&self) -> Option<String> {
        let words: Vec<_> = self.prose("summary", limits::LABEL).split_whitespace().collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    fn prose(&self, key: &str, bytes: usize) -> &str {
        let text = self.node.get(key).or_else(|| self.path_item.get(key)).and_then(Node::as_str);
        cut(text.unwrap_or_default(), bytes).trim()
    }
}
