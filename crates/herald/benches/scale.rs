//! Whether Herald slows down as History and the unread count grow: `cargo bench`.
//!
//! Each figure is a ratio between two daemons that are measured turn and turn about.

#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod measure;
#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use measure::{herald_on_a_desktop, time_to_screen};
use serde_json::json;
use support::{Api, Herald};

const SENDERS: usize = 32;
/// What the larger case may cost, as a multiple of the smaller.
const ALLOWED: f64 = 2.0;
/// Records that have a word which no other has.
const NEEDLES: usize = 10;

fn main() -> ExitCode {
    let ratios = [history(), screen("bySender"), screen("never")].concat();
    if ratios.iter().all(|&ratio| ratio <= ALLOWED) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn history() -> Vec<f64> {
    let daemons = [10_000, 100_000].map(|records| {
        let herald = Herald::started();
        fill(&herald, records, "bySender");
        herald.post("/v1/dismissAll", json!({}));
        assert_eq!(herald.get("/v1/history/export?path=~/all.json")["count"], records);
        herald
    });
    let callers = daemons.each_ref().map(Herald::api_kept_alive);
    let cases = [
        ("First History page", "/v1/history", 50),
        ("Search for a rare word", "/v1/history/search?q=quokka", NEEDLES),
        ("Search for it and a common one", "/v1/history/search?q=pipeline+quokka", NEEDLES),
        ("Search for one run's number", "/v1/history/search?q=run+%235123.", 1),
        ("Search for two Chinese characters", "/v1/history/search?q=%E5%A4%B1%E8%B4%A5", NEEDLES),
    ];
    let measure = |(name, target, count): (&str, &str, usize)| {
        compare(&format!("{name}, 10,000 and 100,000 records"), &callers, |api| {
            let began = Instant::now();
            let page = api.get(target).ok();
            let took = began.elapsed();
            assert_eq!(page["items"].as_array().unwrap().len(), count);
            took
        })
    };
    cases.map(measure).into()
}

fn screen(stacking: &str) -> Vec<f64> {
    let desks = [0, 10_000].map(|unread| {
        let desktop = herald_on_a_desktop();
        let herald = &desktop.home;
        fill(herald, unread, stacking);
        let items = &herald.get("/v1/history?limit=100000")["items"];
        let is_unread = |record: &&serde_json::Value| record.get("dismissedAt").is_none();
        assert_eq!(items.as_array().unwrap().iter().filter(is_unread).count(), unread);
        desktop
    });
    let callers = desks.each_ref().map(|it| it.home.api_kept_alive());
    let name = format!("A new banner, 0 and 10,000 unread, stacking {stacking}");
    vec![compare(&name, &callers, |api| {
        let notification =
            json!({"app": "ci", "id": "new", "title": "Pipeline red", "body": "Two jobs failed."});
        time_to_screen(api, notification)
    })]
}

fn fill(herald: &Herald, records: usize, stacking: &str) {
    herald.put("/v1/settings", json!({"historyCapPerApp": 100_000, "stacking": stacking}));
    thread::scope(|scope| {
        for sender in 0..SENDERS {
            let api = herald.api_kept_alive();
            scope.spawn(move || {
                for number in (sender..records).step_by(SENDERS) {
                    let is_needle = number % (records / NEEDLES) == 0;
                    let outcome =
                        if is_needle { "quokka 部署失败" } else { "passed 部署成功" };
                    let body = format!(
                        "Commit {:08x} on main: {outcome}.",
                        number.wrapping_mul(2_654_435_761) as u32
                    );
                    let title = format!("Pipeline run #{number}.");
                    api.post("/v1/notify", json!({"app": "ci", "title": title, "body": body})).ok();
                }
            });
        }
    });
}

fn compare(name: &str, callers: &[Api; 2], time: impl Fn(&Api) -> Duration) -> f64 {
    measure::ratio(name, || callers.each_ref().map(&time))
}
