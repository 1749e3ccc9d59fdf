//! From what was put, and what the tool had before, to its next edition.

use std::collections::BTreeMap;

use herald_api::{Error, PutTool, SecretValues, ToolDefinition, limits};

use crate::recipe::{Recipe, front_of};
use crate::secrets::{Binding, Entered, Keeper, Sealed, Secrets};
use crate::tool::Edition;
use crate::{Tool, alerts, definition};

/// An edition whose secrets have yet to be sealed.
pub(super) struct Draft<'a> {
    definition: ToolDefinition,
    origin: Option<String>,
    entries: BTreeMap<String, Entry<'a>>,
}

enum Entry<'a> {
    Given(String),
    Kept(&'a Tool, &'a Sealed),
    Unset,
}

impl<'a> Draft<'a> {
    pub(super) fn of(request: &PutTool, earlier: Option<&'a Tool>) -> Result<Self, Error> {
        let mut entries = entries(request, earlier)?;
        let mut definition = match &request.template {
            Some(id) => alert(alerts::find(id)?, request, &mut entries)?,
            None => own_request(request)?,
        };
        let named = |text: &Option<String>| text.clone().filter(|it| !it.trim().is_empty());
        definition.label = named(&request.label).unwrap_or_else(|| request.name.clone());
        definition.description = named(&request.description).unwrap_or(definition.description);
        definition.timeout_seconds = request.timeout_seconds.unwrap_or(definition.timeout_seconds);
        definition.calls_per_minute =
            request.calls_per_minute.unwrap_or(definition.calls_per_minute);
        definition.confirm = request.confirm == Some(true);
        definition.allow_private = request.allow_private == Some(true);

        let names: Vec<_> = entries.keys().map(String::as_str).collect();
        let recipe = definition::admit(&mut definition, &names)?;
        let mut draft = Self { definition, origin: None, entries };
        draft.origin = draft.find_origin(&recipe, earlier)?;
        Ok(draft)
    }

    pub(super) fn given(&self) -> Secrets {
        let given = self.entries.iter().filter_map(|(name, entry)| match entry {
            Entry::Given(value) => Some((name.clone(), value.clone())),
            _ => None,
        });
        given.collect()
    }

    pub(super) fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    /// Whether a stored secret would go somewhere new.
    pub(super) fn moves_secrets(&self) -> bool {
        let is_elsewhere = |tool: &Tool| tool.edition.origin != self.origin;
        self.entries.values().any(|it| matches!(it, Entry::Kept(tool, _) if is_elsewhere(tool)))
    }

    /// The origin is shown to anyone, so a stored secret must never be written into a new one.
    fn find_origin(
        &self,
        recipe: &Recipe,
        earlier: Option<&Tool>,
    ) -> Result<Option<String>, Error> {
        let is_kept = |name: &&str| matches!(self.entries[*name], Entry::Kept(..));
        let (Some(kept), Some(earlier)) = (recipe.secrets_in_front().find(is_kept), earlier) else {
            return recipe.origin(&self.given());
        };
        let is_as_before = |name: &str| match self.entries[name] {
            Entry::Given(_) => false,
            Entry::Kept(..) => true,
            Entry::Unset => earlier.edition.origin.is_none(),
        };
        if front_of(&self.definition.url) == front_of(&earlier.definition().url)
            && recipe.secrets_in_front().all(is_as_before)
        {
            return Ok(earlier.edition.origin.clone());
        }
        let reason = "a stored secret cannot be put into a new scheme, host or port";
        Err(Error::invalid(&format!("secrets.{kept}"), reason).with_hint("Enter its value again."))
    }

    pub(super) fn seal(
        self,
        request: &PutTool,
        entered: Entered,
        keeper: &dyn Keeper,
    ) -> Result<Edition, Error> {
        let Self { definition, origin, entries } = self;
        let seal = |(name, entry): (String, Entry)| {
            let (workspace, owner) = (request.workspace.as_str(), &*request.name);
            let binding = Binding { workspace, owner, name: &name, origin: origin.as_deref() };
            let sealed = match entry {
                Entry::Unset => None,
                Entry::Given(value) => Some(binding.seal(&value, entered, keeper)?),
                Entry::Kept(tool, sealed) if tool.edition.origin == origin => Some(sealed.clone()),
                Entry::Kept(tool, sealed) => {
                    let value = tool.binding(&name).open(sealed, keeper)?;
                    Some(binding.seal(&value, sealed.entered, keeper)?)
                }
            };
            Ok((name, sealed))
        };
        let secrets = entries.into_iter().map(seal).collect::<Result<_, Error>>()?;
        Ok(Edition { definition, origin, secrets })
    }
}

fn entries<'a>(
    request: &PutTool,
    earlier: Option<&'a Tool>,
) -> Result<BTreeMap<String, Entry<'a>>, Error> {
    let kept = |name: &String| {
        let tool = earlier.filter(|_| request.drop_secrets != Some(true));
        let stored = tool.and_then(|tool| Some((tool, tool.edition.secrets.get(name)?.as_ref()?)));
        stored.map_or(Entry::Unset, |(tool, sealed)| Entry::Kept(tool, sealed))
    };
    let Some(values) = &request.secrets else {
        let names = earlier.into_iter().flat_map(|tool| tool.edition.secrets.keys());
        return Ok(names.map(|name| (name.clone(), kept(name))).collect());
    };
    check_sizes(values)?;
    let entry = |(name, value): (&String, &String)| {
        let is_blank = value.trim().is_empty();
        (name.clone(), if is_blank { kept(name) } else { Entry::Given(as_pasted(value)) })
    };
    Ok(values.0.iter().map(entry).collect())
}

/// A line break that came along with a paste would fail every header that the secret went in.
pub(super) fn as_pasted(value: &str) -> String {
    value.trim_matches(['\r', '\n']).to_owned()
}

pub(super) fn check_sizes(values: &SecretValues) -> Result<(), Error> {
    let too_long = values.0.iter().find(|(_, value)| value.len() > limits::SECRET);
    too_long.map_or(Ok(()), |(name, _)| {
        Err(Error::too_large(&format!("secrets.{}", limits::excerpt(name)), limits::SECRET))
    })
}

fn own_request(request: &PutTool) -> Result<ToolDefinition, Error> {
    if request.config.as_ref().is_some_and(|config| !config.is_empty()) {
        return Err(Error::invalid("config", "it goes with template"));
    }
    let mut definition = ToolDefinition::default();
    definition.method = request.method.clone().ok_or_else(|| Error::missing("method"))?;
    definition.url = request.url.clone().ok_or_else(|| Error::missing("url"))?;
    definition.headers = request.headers.clone().unwrap_or_default();
    definition.body_type = request.body_type.clone().unwrap_or(definition.body_type);
    definition.body = request.body.clone();
    definition.params = request.params.clone().unwrap_or_default();
    Ok(definition)
}

/// Gives `entries` the template's slots, and no others.
fn alert(
    template: &alerts::Template,
    request: &PutTool,
    entries: &mut BTreeMap<String, Entry>,
) -> Result<ToolDefinition, Error> {
    let PutTool { method, url, headers, body, params, .. } = request;
    let own =
        [method.is_some(), url.is_some(), headers.is_some(), body.is_some(), params.is_some()];
    if let Some(at) = own.iter().position(|is_given| *is_given) {
        let field = ["method", "url", "headers", "body", "params"][at];
        return Err(Error::invalid(field, "a template supplies this; leave it out"));
    }
    for (name, value) in request.secrets.iter().flat_map(|values| &values.0) {
        template.check_secret(name, &as_pasted(value))?;
    }
    let mut slot = |name: &str| (name.to_owned(), entries.remove(name).unwrap_or(Entry::Unset));
    *entries = template.secret_names().map(&mut slot).collect();
    let config = request.config.clone().unwrap_or_default();
    template.definition(config, &|name| !matches!(entries[name], Entry::Unset))
}
