//! `kill -9` at random moments of a mixed load. The seed fixes the load and the moments; how the
//! threads interleave is up to the system.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, thread};

use fastrand::Rng;
use serde_json::{Value, json};

use super::{scaled, setting};
use crate::support::relay::text;
use crate::support::{Api, Herald, eventually};

const SENDERS: usize = 3;
/// Of one sender in one round, so that a whole run stays under History's cap.
const MOST_NOTIFICATIONS: usize = 300;
const FOLLOW_UP: &str = r#"echo "$HERALD_NOTIFICATION_ID" >>followed; sleep 0.1"#;

/// Something that the daemon has acknowledged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Fact {
    Delivered(String),
    Dismissed(String),
    Asked(String),
    Answered {
        id: String,
        text: String,
    },
    /// The setting only grows, so this holds once it has this value or a later one.
    Set(usize),
    Approved {
        app: String,
        template: String,
    },
}

/// One run of the daemon, as its callers see it. Each piece of work ends when a call breaks off.
struct Round<'a> {
    number: usize,
    agent: Api,
    person: Api,
    acknowledged: &'a Mutex<Vec<Fact>>,
}

type Work = fn(&Round, Rng) -> Option<()>;

impl Round<'_> {
    fn call(&self, method: &str, target: &str, body: Value) -> Option<Value> {
        let caller = if target.starts_with("/ui/") { &self.person } else { &self.agent };
        Some(caller.send(method, target, &[], body.to_string().as_bytes()).ok()?.ok())
    }

    fn note(&self, fact: Fact) {
        self.acknowledged.lock().unwrap().push(fact);
    }

    fn notify(&self, mut random: Rng) -> Option<()> {
        let app = format!("app{}", random.usize(..SENDERS * 2));
        for _ in 0..MOST_NOTIFICATIONS {
            let id = format!("{}-{:x}", self.number, random.u64(..));
            let body = "word ".repeat(random.usize(..250));
            self.call(
                "POST",
                "/v1/notify",
                json!({"app": app, "id": id, "title": "t", "body": body}),
            )?;
            self.note(Fact::Delivered(id.clone()));
            self.call("POST", "/v1/dismiss", json!({"app": app, "id": id}))?;
            self.note(Fact::Dismissed(id));
        }
        None
    }

    fn ask_and_answer(&self, mut random: Rng) -> Option<()> {
        loop {
            let asked =
                self.call("POST", "/v1/questions", json!({"app": "asker", "title": "?"}))?;
            self.note(Fact::Asked(text(&asked["id"]).into()));
            // With those that earlier rounds left.
            for banner in
                self.call("POST", "/ui/api/person/live", json!({}))?["waiting"].as_array()?
            {
                let answer = random.u64(..).to_string();
                let press =
                    json!({"ticket": banner["ticket"], "press": {"answer": {"text": answer}}});
                self.call("POST", "/ui/api/person/press", press)?;
                self.note(Fact::Answered { id: text(&banner["id"]).into(), text: answer });
            }
        }
    }

    fn change_a_setting(&self, mut random: Rng) -> Option<()> {
        (self.number * 1000..).take(1000).try_for_each(|value| {
            self.call("PUT", "/v1/settings", json!({"voiceSystem": format!("v{value}")}))?;
            self.note(Fact::Set(value));
            pause(&mut random, 10);
            Some(())
        })
    }

    fn approve(&self, mut random: Rng) -> Option<()> {
        let app = format!("design{}", self.number % 20);
        (0..5).map(|count| format!("t{}-{count}", self.number)).try_for_each(|name| {
            let rules = json!([{"add": {"label": "Run", "command": "true"}}]);
            self.call(
                "PUT",
                "/v1/templates",
                json!({"app": app, "name": name, "actionRules": rules}),
            )?;
            let code = self.call("POST", "/ui/api/person/code", json!({}))?;
            let listed = items(&code, "templates").find(|it| it["template"] == name).unwrap();
            let what = json!({"template": {"name": name, "terms": listed["terms"]}});
            self.call("POST", "/ui/api/person/approve", json!({"app": app, "what": what}))?;
            self.note(Fact::Approved { app: app.clone(), template: name });
            pause(&mut random, 50);
            Some(())
        })
    }

    /// They fall due five seconds later, in the midst of other rounds.
    fn arm_follow_ups(&self, count: usize) -> Option<()> {
        (0..count).map(|count| format!("follow-{}-{count}", self.number)).try_for_each(|id| {
            let follow_up = json!({"after": 5, "action": {"label": "Note", "command": FOLLOW_UP}});
            self.call(
                "POST",
                "/v1/notify",
                json!({"app": "follow", "id": id, "title": "t", "followUp": follow_up}),
            )?;
            self.note(Fact::Delivered(id));
            Some(())
        })
    }
}

fn pause(random: &mut Rng, most_millis: u64) {
    thread::sleep(Duration::from_millis(random.u64(..=most_millis)));
}

fn items<'a>(reply: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    reply[list].as_array().unwrap().iter()
}

/// Looks among so many of the newest records.
#[track_caller]
fn assert_all_stored(facts: &[Fact], records: usize, herald: &Herald, person: &Api) {
    let mut stored = HashSet::new();
    for record in items(&herald.get(&format!("/v1/history?limit={records}")), "items") {
        let id = text(&record["id"]).to_owned();
        stored.extend(record.get("dismissedAt").map(|_| Fact::Dismissed(id.clone())));
        stored.insert(Fact::Delivered(id));
    }
    for id in facts.iter().filter_map(|fact| match fact {
        Fact::Asked(id) | Fact::Answered { id, .. } => Some(id),
        _ => None,
    }) {
        let question = herald.api().get(&format!("/v1/questions/{id}")).json;
        let answer = question["answer"]["text"].as_str();
        stored.extend(answer.map(|text| Fact::Answered { id: id.clone(), text: text.into() }));
        stored.extend(question.get("state").map(|_| Fact::Asked(id.clone())));
    }
    let code = person.post("/ui/api/person/code", json!({})).ok();
    stored.extend(items(&code, "templates").filter(|it| it["standing"] == "Approved").map(|it| {
        Fact::Approved { app: text(&it["app"]).into(), template: text(&it["template"]).into() }
    }));
    let setting = herald.get("/v1/settings")["settings"]["voiceSystem"].take();
    let latest = setting.as_str().map(|it| it[1..].parse().unwrap());
    let is_lost = |fact: &&Fact| match fact {
        Fact::Set(value) => Some(*value) > latest,
        other => !stored.contains(other),
    };
    assert_eq!(Vec::from_iter(facts.iter().filter(is_lost).take(20)), [] as [&Fact; 0], "lost");
}

fn followed(herald: &Herald) -> Vec<String> {
    let noted = fs::read_to_string(herald.home().join("followed")).unwrap_or_default();
    noted.lines().map(str::to_owned).collect()
}

fn crash(rounds: usize, seed: usize) {
    let (mut herald, mut random) = (Herald::started(), Rng::with_seed(seed as u64));
    let (browser, acknowledged) = (herald.browser_credential(), Mutex::default());
    let round_of = |number, herald: &Herald| {
        let (agent, person) = (herald.api(), herald.api().presenting(&browser));
        Round { number, agent, person, acknowledged: &acknowledged }
    };
    herald.put("/v1/settings", json!({"historyCapPerApp": 100_000}));
    herald.post("/v1/register", json!({"app": "follow", "allowCommands": true}));
    let mut round = round_of(0, &herald);
    round.person.post("/ui/api/person/approve", json!({"app": "follow", "what": "anyCode"})).ok();
    // So that the very first kills fall among follow-ups that are running.
    round.arm_follow_ups(30).unwrap();
    eventually("a follow-up", || followed(&herald).pop());

    let (mut all, mut closed) = (Vec::new(), 0);
    for number in 1..=rounds {
        round.number = number;
        let mut load: Vec<Work> = vec![|round, random| round.notify(random); SENDERS];
        load.extend::<[Work; 4]>([
            |round, random| round.ask_and_answer(random),
            |round, random| round.change_a_setting(random),
            |round, random| round.approve(random),
            |round, _| round.arm_follow_ups(2),
        ]);
        thread::scope(|scope| {
            for work in load {
                let (round, random) = (&round, random.fork());
                scope.spawn(move || work(round, random));
            }
            eventually("the load", || (acknowledged.lock().unwrap().len() > 40).then_some(()));
            pause(&mut random, 300);
            herald.kill();
        });
        // Some kills fall into the recovery from the last.
        if random.u8(..4) == 0 {
            herald.start_without_waiting();
            pause(&mut random, 30);
            herald.kill();
        }
        fs::remove_file(herald.support().join("port")).unwrap();
        herald.start();
        round = round_of(number, &herald);
        let facts = std::mem::take(&mut *acknowledged.lock().unwrap());
        assert_all_stored(&facts, facts.len() + 50, &herald, &round.person);
        all.extend(facts);
        // A follow-up's timer starts only once there is room to show its banner.
        for id in followed(&herald).into_iter().skip(closed).filter(|_| number % 10 == 0) {
            herald.post("/v1/dismiss", json!({"app": "follow", "id": id}));
            closed += 1;
        }
    }
    assert_all_stored(&all, 1_000_000, &herald, &round.person);
    assert!(herald.stop().success());
    let database = rusqlite::Connection::open(herald.support().join("herald.db")).unwrap();
    assert_eq!(
        database.query_one("PRAGMA integrity_check", [], |it| it.get(0)),
        Ok("ok".to_owned())
    );

    let ran = followed(&herald);
    assert_eq!(HashSet::<_>::from_iter(&ran).len(), ran.len(), "a follow-up ran twice: {ran:?}");
    let count = |is_kind: fn(&Fact) -> bool| all.iter().filter(|it| is_kind(it)).count();
    println!(
        "{rounds} rounds of seed {seed} kept {} notifications, {} answers, {} settings and {} \
         approvals, and ran {} follow-ups once",
        count(|it| matches!(it, Fact::Delivered(_))),
        count(|it| matches!(it, Fact::Answered { .. })),
        count(|it| matches!(it, Fact::Set(_))),
        count(|it| matches!(it, Fact::Approved { .. })),
        ran.len(),
    );
}

#[test]
fn a_few_kills_lose_nothing_and_repeat_nothing() {
    crash(4, 1);
}

#[test]
#[ignore = "scripts/soak runs it"]
fn two_hundred_kills_lose_nothing_and_repeat_nothing() {
    crash(scaled(200), setting("HERALD_SOAK_SEED", 1));
}
