use std::sync::Arc;

use herald_api::operation::Request;
use herald_api::person::{ReviewTool, RuleOnTool};
use herald_api::{Actor, ActorKind, EnableTool, Error, ImportOpenApi, PutTool, Time};
use serde_json::{Value, json};

use crate::{Call, Change, Editor, Keeper, MasterKey, Tool, Workspace, openapi};

pub(crate) const PERSON: ActorKind = ActorKind::Person;
const AGENT: ActorKind = ActorKind::Api;

pub(crate) struct Bench {
    pub(crate) workspace: Workspace,
    pub(crate) key: Option<MasterKey>,
    events: Vec<String>,
    millis: i64,
}

impl Keeper for Bench {
    fn find(&self) -> Result<Option<MasterKey>, Error> {
        Ok(self.key.clone())
    }

    fn find_or_make(&self) -> Result<MasterKey, Error> {
        Ok(self.key.clone().unwrap())
    }
}

impl Bench {
    pub(crate) fn new() -> Self {
        let start = Time::from_epoch_millis(0).unwrap();
        let workspace = Workspace::new(herald_api::Workspace::new("default", "Default", start));
        Self { workspace, key: Some(MasterKey([7; 32])), events: Vec::new(), millis: 0 }
    }

    pub(crate) fn edit<T>(
        &mut self,
        who: ActorKind,
        change: impl FnOnce(&mut Editor) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.millis += 1;
        let now = Time::from_epoch_millis(self.millis).unwrap();
        let mut editor = Editor::new(self.workspace.clone(), Actor::new(who), now, self);
        let outcome = change(&mut editor)?;
        let (workspace, changes) = editor.finish();
        self.workspace = workspace;
        for change in changes {
            if let Change::Audited(entry) = change {
                self.events.push(format!("{} {}", entry.actor.kind, entry.event));
            }
        }
        Ok(outcome)
    }

    pub(crate) fn put_whole(&mut self, who: ActorKind, tool: Value) -> Result<Arc<Tool>, Error> {
        let request = serde_json::from_value::<PutTool>(tool).unwrap().admit()?;
        self.edit(who, |editor| editor.put_tool(&request))
    }

    /// The tool `t`, with `changes` laid over its usual definition.
    fn put(&mut self, who: ActorKind, changes: Value) -> Result<Arc<Tool>, Error> {
        let mut tool = json!({
            "name": "t", "description": "Does a thing.", "method": "GET",
            "url": "https://a.example/?k={{key}}",
        });
        tool.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.put_whole(who, tool)
    }

    /// With `t` as the person made it, enabled and with its secret.
    fn with_tool(changes: Value) -> Self {
        let mut bench = Self::new();
        bench.put(PERSON, json!({"secrets": {"key": "first"}})).unwrap();
        bench.put(PERSON, changes).unwrap();
        bench.events.clear();
        bench
    }

    fn ask_to_enable(&mut self, name: &str) {
        let mut request = EnableTool::new("default", name);
        request.batch = Some(true);
        self.edit(AGENT, |editor| editor.enable_tool(&request)).unwrap();
    }

    fn request(&self) -> String {
        let [id] = Vec::from_iter(self.workspace.requests())[..] else { panic!("not one request") };
        id.to_owned()
    }

    fn rule(&mut self, id: &str, allow: bool) {
        self.edit(PERSON, |editor| editor.rule_on_request(id, allow)).unwrap();
    }

    /// Where a call of the tool would go.
    fn url_of(&self, name: &str) -> String {
        let call = Call::new(self.workspace.tools[name].clone(), self);
        let checked =
            call.tool().check(&Default::default(), Time::from_epoch_millis(0).unwrap()).unwrap();
        call.render(&checked).map_or_else(|refusal| refusal.reason, |request| request.url.into())
    }

    fn standing(&self) -> String {
        let view = self.workspace.tools["t"].view();
        format!("{}{}", view.state, if view.pending.is_some() { ", held" } else { "" })
    }
}

#[test]
fn an_agents_change_is_applied_or_held_by_what_it_would_allow() {
    let elsewhere = "https://b.example/?k={{key}}";
    for (change, if_enabled, if_disabled) in [
        (json!({"confirm": true}), "enabled", "disabled"),
        (json!({"confirm": true, "label": "New"}), "enabled", "disabled"),
        (json!({"confirm": true, "secrets": {"key": " "}}), "enabled", "disabled"),
        (json!({"confirm": true, "description": "Does another."}), "enabled, held", "draft"),
        (json!({"confirm": true, "callsPerMinute": 61}), "enabled, held", "draft"),
        (json!({"confirm": true, "secrets": {"key": "first"}}), "enabled, held", "draft"),
        (json!({"confirm": false}), "enabled, held", "disabled, held"),
        (json!({"confirm": true, "allowPrivate": true}), "enabled, held", "disabled, held"),
        (json!({"confirm": true, "url": elsewhere}), "enabled, held", "disabled, held"),
        (json!({"confirm": true, "url": elsewhere, "dropSecrets": true}), "draft", "draft"),
    ] {
        for (is_enabled, expected) in [(true, if_enabled), (false, if_disabled)] {
            let mut bench = Bench::with_tool(json!({"confirm": true}));
            if !is_enabled {
                bench.edit(AGENT, |editor| editor.disable_tool("t")).unwrap();
            }
            bench.put(AGENT, change.clone()).unwrap();
            assert_eq!(bench.standing(), expected, "{change}");
            assert!(!bench.url_of("t").contains("b.example"), "{change}");
        }
    }
}

#[test]
fn a_held_change_serves_only_once_approved_and_its_harmless_part_at_once() {
    let mut bench = Bench::with_tool(json!({}));
    let change = json!({"url": "https://b.example/?k={{key}}", "label": "New", "confirm": true});
    let tool = bench.put(AGENT, change).unwrap();
    assert_eq!((&*tool.definition().label, tool.definition().confirm), ("New", true));
    assert_eq!(bench.url_of("t"), "https://a.example/?k=first");

    let id = bench.request();
    assert_eq!(
        bench.workspace.prompt(&id).subjects[0].text,
        "- origin: https://a.example\n- GET https://a.example/?k={{key}}\n\
         + origin: https://b.example\n+ GET https://b.example/?k={{key}}\n\
         secret key moved to the new origin"
    );
    assert_eq!(
        bench.edit(AGENT, |it| it.rule_on_request(&id, true)).unwrap_err().code.status(),
        403
    );
    bench.rule(&id, true);
    assert_eq!(bench.url_of("t"), "https://b.example/?k=first");
    assert_eq!(bench.events, ["api update", "person update", "person secret"]);
}

#[test]
fn a_yes_covers_only_what_was_shown() {
    let mut bench = Bench::new();
    bench.put(AGENT, json!({"secrets": {"key": ""}, "enable": true})).unwrap();
    let review = ReviewTool { workspace: "default".into(), name: "t".into(), batch: false };
    let (id, terms) = (bench.request(), bench.workspace.review(&review).unwrap().terms);

    bench.put(AGENT, json!({"url": "https://b.example/"})).unwrap();
    bench.rule(&id, true);
    let stale = RuleOnTool { review, terms, allow: true };
    assert_eq!(bench.edit(PERSON, |it| it.rule_on_review(&stale)).unwrap_err().code.status(), 409);
    assert_eq!(bench.standing(), "draft");

    for (allow, standing) in [(false, "draft"), (true, "enabled")] {
        bench.ask_to_enable("t");
        bench.rule(&bench.request(), allow);
        assert_eq!((&*bench.standing(), bench.workspace.requests().len()), (standing, 0));
    }
    assert_eq!(bench.events, ["api create", "api update", "person deny", "person enable"]);
}

#[test]
fn the_person_is_warned_before_secrets_move_and_an_agent_cannot_consent_for_them() {
    let mut bench = Bench::with_tool(json!({}));
    let mut change = json!({"url": "https://b.example/?k={{key}}"});
    let warning = bench.put(PERSON, change.clone()).unwrap_err();
    assert_eq!(warning.message, "its stored secrets would now go to https://b.example");
    change["moveSecrets"] = true.into();
    assert_eq!(bench.put(AGENT, change.clone()).unwrap_err().code.status(), 403);
    bench.put(PERSON, change).unwrap();
    assert_eq!(bench.url_of("t"), "https://b.example/?k=first");
}

#[test]
fn a_blank_value_keeps_a_secret_and_a_missing_name_deletes_it() {
    let mut bench = Bench::with_tool(json!({"secrets": {"key": "", "spare": "x", "slot": null}}));
    let slots = |tool: Arc<Tool>| json!(tool.view().secrets).to_string();
    assert_eq!(bench.url_of("t"), "https://a.example/?k=first");
    let all = slots(bench.put(PERSON, json!({})).unwrap());
    assert!(all.contains(r#"{"name":"slot","set":false}"#) && all.contains("spare"), "{all}");
    assert!(!slots(bench.put(PERSON, json!({"secrets": {"key": ""}})).unwrap()).contains("spare"));
    let refusal = bench.put(PERSON, json!({"secrets": {}})).unwrap_err();
    assert_eq!(refusal.message, "invalid field: url ({{key}} is not declared)");
}

#[test]
fn a_stored_secret_cannot_be_read_out_through_the_origin() {
    let secrets = json!({"front": "https://a.example/", "key": "first"});
    let mut bench = Bench::new();
    bench.put(PERSON, json!({"url": "{{front}}{{key}}", "secrets": secrets})).unwrap();
    for change in [
        json!({"url": "https://{{key}}.example/"}),
        json!({"url": "{{front}}{{key}}", "secrets": {"front": "https://", "key": ""}}),
    ] {
        assert_eq!(bench.put(AGENT, change).unwrap_err().field.unwrap(), "secrets.key");
    }
}

#[test]
fn a_sealed_secret_opens_for_no_other_tool_or_origin() {
    let bench = Bench::with_tool(json!({}));
    let tampers: [fn(&mut Tool); 3] = [
        |tool| tool.name = "other".into(),
        |tool| tool.workspace = "other".into(),
        |tool| tool.edition.origin = Some("https://b.example".into()),
    ];
    assert!(bench.workspace.tools["t"].open_secrets(&bench).is_ok());
    for tamper in tampers {
        let mut tool = Tool::clone(&bench.workspace.tools["t"]);
        tamper(&mut tool);
        assert!(tool.open_secrets(&bench).is_err());
    }
}

#[test]
fn a_tool_that_was_read_can_be_put_back_unchanged() {
    let mut bench = Bench::with_tool(json!({}));
    let alert = json!({"name": "a", "template": "ntfy", "secrets": {"topic": "mine"}});
    bench.put_whole(PERSON, alert).unwrap();
    for tool in bench.workspace.tools.clone().into_values() {
        assert_eq!(bench.put_whole(AGENT, json!(tool.view())).unwrap(), tool);
    }
}

#[test]
fn an_import_is_enabled_in_one_prompt_and_its_secret_is_entered_once() {
    let document = json!({
        "openapi": "3.1.0", "servers": [{"url": "https://a.example"}], "security": [{"key": []}],
        "components": {"securitySchemes": {"key": {"type": "apiKey", "in": "query", "name": "k"}}},
        "paths": {
            "/": {"get": {"operationId": "t"}},
            "/u": {"get": {"operationId": "u"}},
            "/v": {"get": {"operationId": "v", "servers": [{"url": "https://b.example"}]}},
        },
    });
    let plan =
        openapi::plan(document.to_string().as_bytes(), &ImportOpenApi::new("default"), &|_| false);
    let mut bench = Bench::new();
    let report = bench.edit(AGENT, |it| it.import(plan.unwrap(), &Default::default())).unwrap();
    assert_eq!((report.created.len(), report.unset_secrets), (3, vec!["key".to_owned()]));

    bench.put(PERSON, json!({"secrets": {"key": "once"}})).unwrap();
    assert_eq!(bench.url_of("u"), "https://a.example/u?k=once");
    assert!(bench.url_of("v").starts_with("the secret 'key' is not set"));

    bench.ask_to_enable("u");
    let id = bench.request();
    assert_eq!(bench.workspace.prompt(&id).question, "Let agents use these 3 tools?");
    bench.put(AGENT, json!({"description": "Changed since."})).unwrap();
    bench.rule(&id, true);
    let enabled: Vec<_> = bench.workspace.enabled_tools().map(|tool| &tool.name).collect();
    assert_eq!(enabled, ["u", "v"]);
}

#[test]
fn disabling_a_tool_first_hides_no_change_from_the_person() {
    let mut bench = Bench::with_tool(json!({}));
    bench.edit(AGENT, |editor| editor.disable_tool("t")).unwrap();
    bench.put(AGENT, json!({"secrets": {"key": "theirs\r\n"}})).unwrap();
    let tool =
        bench.put(AGENT, json!({"method": "POST", "bodyType": "text", "body": "x"})).unwrap();
    assert_eq!(json!(tool)["beforeEdits"]["secrets"]["key"]["ciphertext"], "");

    bench.ask_to_enable("t");
    let id = bench.request();
    let shown = json!(bench.workspace.prompt(&id).subjects).to_string();
    for words in [
        "- GET https://a.example",
        "secret key replaced",
        "key (entered with the API token)",
        "arguments are not escaped",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
    bench.rule(&id, true);
    assert_eq!(bench.url_of("t"), "https://a.example/?k=theirs");
    assert_eq!(bench.workspace.tools["t"].before_edits, None);
}

#[test]
fn a_secret_before_the_host_cannot_be_taken_for_it() {
    let put = |key| {
        Bench::new()
            .put(PERSON, json!({"url": "https://{{key}}@a.example/", "secrets": {"key": key}}))
    };
    assert_eq!(put("me:p%2Fw").unwrap().view().origin.unwrap(), "https://a.example");
    for key in ["abc/def", "abc\\def", "me:p#w"] {
        assert!(put(key).unwrap_err().message.contains("%2F"), "{key}");
    }
}

#[test]
fn documents_that_were_stored_in_format_6_still_open() {
    let stored: Value = include_str!("format_6.json").parse().unwrap();
    let mut bench = Bench::new();
    let Workspace { tools, keys, hooks, .. } = &mut bench.workspace;
    tools.insert("note".into(), serde_json::from_value(stored["tool"].clone()).unwrap());
    keys.insert("9a40a6d0".into(), serde_json::from_value(stored["key"].clone()).unwrap());
    hooks.insert("99b69630".into(), serde_json::from_value(stored["hook"].clone()).unwrap());

    assert_eq!(bench.url_of("note"), "https://a.example/notes?k=first");
    bench.rule("42a2e4c12a7cd5cb", true);
    assert_eq!(bench.url_of("note"), "https://b.example/?k=first");
    assert!(bench.workspace.keys["9a40a6d0"].allows(&bench.workspace.tools["note"]));
    let hook = bench
        .workspace
        .hook_for("8137e8ee544fa148b01efe5f678126eed1e7d1b21b34f810dce9bbeb95406d42");
    assert_eq!(json!(hook.unwrap().view())["pendingVerify"], "none");
}
