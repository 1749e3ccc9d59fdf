//! Whether a schema leads, however far down, to a `$ref` that cannot be followed.

use std::collections::HashMap;
use std::rc::Rc;

use super::Reason;
use super::document::Document;
use super::node::Node;

type Address<'a> = *const Node<'a>;

/// Remembers each schema, so that it is visited once however many operations share it.
#[derive(Default)]
pub(super) struct BrokenRefs<'a>(HashMap<Address<'a>, Visited<'a>>);

#[derive(Default)]
struct Visited<'a> {
    fault: Option<Rc<str>>,
    used_by: Vec<Address<'a>>,
}

impl<'a> BrokenRefs<'a> {
    pub(super) fn check(
        &mut self,
        document: &Document<'a>,
        root: &'a Node<'a>,
    ) -> Result<(), Reason> {
        let mut pending: Vec<(&Node, Option<Address>)> = vec![(root, None)];
        while let Some((schema, user)) = pending.pop() {
            let is_new = !self.0.contains_key(&(schema as Address));
            let visited = self.0.entry(schema).or_default();
            visited.used_by.extend(user);
            if let (Some(fault), Some(user)) = (visited.fault.clone(), user) {
                self.blame(user, &fault);
            }
            if is_new {
                pending.extend(subschemas(schema).map(|it| (it, Some(schema as Address))));
                match document.target(schema) {
                    Some(Ok(target)) => pending.push((target, Some(schema))),
                    Some(Err(fault)) => self.blame(schema, &fault.into()),
                    None => {}
                }
            }
        }
        self.0[&(root as Address)].fault.as_deref().map_or(Ok(()), |fault| Err(fault.to_owned()))
    }

    fn blame(&mut self, schema: Address<'a>, fault: &Rc<str>) {
        let mut pending = vec![schema];
        while let Some(schema) = pending.pop() {
            let visited = self.0.entry(schema).or_default();
            visited.fault.get_or_insert_with(|| fault.clone());
            pending.append(&mut visited.used_by);
        }
    }
}

fn subschemas<'a>(schema: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    let properties = schema.at("properties").members().map(|(_, it)| it);
    let combined = ["allOf", "oneOf", "anyOf"].into_iter().flat_map(|key| schema.at(key).items());
    let single = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
    properties.chain(combined).chain(single)
}
