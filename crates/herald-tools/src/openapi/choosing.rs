//! Which operations an import is for.

use std::collections::{HashMap, HashSet};

use herald_api::limits::excerpt;
use herald_api::{Error, ImportOpenApi};

use super::operations::Operation;

pub(super) struct Choice<'a> {
    ids: HashSet<&'a str>,
    tags: HashSet<&'a str>,
}

impl<'a> Choice<'a> {
    pub(super) fn new(request: &'a ImportOpenApi, all: &'a [Operation]) -> Result<Self, Error> {
        let known_ids: HashMap<&str, &str> =
            all.iter().flat_map(|it| [(&*it.id, &*it.id), (&*it.route, &*it.id)]).collect();
        let ids = request.operations.iter().flatten().map(|wish| {
            let as_route = || {
                let (method, path) = wish.trim().split_once(' ')?;
                known_ids.get(&*format!("{} {}", method.to_uppercase(), path.trim()))
            };
            let id = known_ids.get(&**wish).or_else(as_route);
            id.copied().ok_or_else(|| unmatched("operations", "no operation is called", wish))
        });

        let known_tags: HashSet<_> = all.iter().flat_map(|it| &it.tags).collect();
        let tags = request.tags.iter().flatten().map(|tag| match known_tags.contains(tag) {
            true => Ok(tag.as_str()),
            false => Err(unmatched("tags", "no operation has the tag", tag)),
        });
        Ok(Self { ids: ids.collect::<Result<_, _>>()?, tags: tags.collect::<Result<_, _>>()? })
    }

    pub(super) fn is_default(&self) -> bool {
        self.ids.is_empty() && self.tags.is_empty()
    }

    pub(super) fn includes(&self, operation: &Operation) -> bool {
        if self.is_default() {
            return !operation.is_deprecated();
        }
        self.ids.contains(&*operation.id)
            || operation.tags.iter().any(|it| self.tags.contains(&**it))
    }

    pub(super) fn warning(&self, all: &[Operation]) -> Option<String> {
        let count = all.iter().filter(|it| it.is_deprecated()).count();
        (self.is_default() && count > 0)
            .then(|| format!("deprecated operations left out, unless chosen: {count}"))
    }
}

fn unmatched(field: &str, fault: &str, wish: &str) -> Error {
    Error::worded(field, format!("{fault} '{}'", excerpt(wish)))
        .with_hint("A dry run that chooses none lists every operation, with its id and tags.")
}
