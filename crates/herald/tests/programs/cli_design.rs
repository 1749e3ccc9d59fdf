//! The commands for templates, manifests, assets and previews.

use std::fs;

use serde_json::{Value, json};

use crate::cli_management::{on_terminal, run};
use crate::designs::{LOTTIE, decoded, designed, file, manifest, template, template_of};
use crate::support::Herald;
use crate::values::each;

/// The exit status, standard output and standard error.
fn outcome(herald: &Herald, words: &str) -> (i32, String, String) {
    let output = herald.run(&words.split(' ').collect::<Vec<_>>());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// As an editor on Windows saves it.
fn saved(document: &Value) -> String {
    format!("\u{feff}{document:#}\n").replace('\n', "\r\n")
}

#[test]
fn a_design_is_saved_from_files_and_managed() {
    let herald = Herald::started();
    file(&herald, "manifest.json", saved(&manifest()));
    file(&herald, "run.json", saved(&template("run")));
    run(&herald, "manifest put manifest.json");
    run(&herald, "template put run.json");
    run(&herald, "template duplicate --app ci --name run --new-name spare");
    run(&herald, "template rename --app ci --name run --new-name result");
    run(&herald, "template default --app ci --name result");
    run(&herald, "template delete --app ci --name spare");
    let follow_up =
        run(&herald, "template follow-up --app ci --after 2m --command true --label Page");
    assert_eq!(follow_up["template"], "result");

    assert_eq!(run(&herald, "template get --app ci --name result")["followUp"]["after"], 120.0);
    assert_eq!(run(&herald, "manifest get --app ci")["defaultTemplate"], "result");
    assert_eq!(on_terminal(&herald, "template list"), "APP  NAME    CELLS\nci   result  3\n");
    assert!(
        on_terminal(&herald, "manifest list").ends_with("ci   Builds  3       3        result\n")
    );
    assert!(on_terminal(&herald, "approvals").ends_with(
        "Page       needs-approval\n\n`herald apps settings` shows what each app is allowed.\n"
    ));
    assert_eq!(outcome(&herald, "approvals revoke --app ci --template result").0, 1);
    assert_eq!(run(&herald, "template follow-up --app ci --off")["approval"], "none");
    assert_eq!(run(&herald, "template default --app ci --clear")["defaultTemplate"], Value::Null);
    run(&herald, "manifest delete --app ci");
    assert_eq!(run(&herald, "manifest list"), json!({"items": []}));
    assert_eq!(each(&run(&herald, "symbols bell --limit 1")["symbols"], "name"), ["bell"]);
}

#[test]
fn a_file_is_validated_with_or_without_the_daemon() {
    let mut herald = designed();
    file(&herald, "good.json", template("good").to_string());
    file(&herald, "bad.json", template_of("bad", &[json!({"type": "badge"})]).to_string());
    file(&herald, "comma.json", "{\n\"name\": \"a\",\n}");
    assert_eq!(run(&herald, "template validate --app ci --name run")["manifestChecked"], true);
    herald.stop();

    assert_eq!(run(&herald, "template validate good.json")["manifestChecked"], false);
    let (status, verdict, _) = outcome(&herald, "template validate bad.json");
    assert!(status == 1 && verdict.contains("cells[0].component.binding"), "{verdict}");
    let (status, _, message) = outcome(&herald, "template validate comma.json");
    assert!(
        status == 1 && message.starts_with("herald: comma.json: ") && message.contains("line 3"),
        "{message}"
    );
    assert_eq!(outcome(&herald, "template validate --app ci --name run").0, 2);
}

#[test]
fn bundles_are_reported_in_a_line() {
    let herald = designed();
    file(&herald, "wave.json", LOTTIE);
    run(&herald, "assets add --app ci --file wave.json");
    let components = ["wave", "lost"].map(|id| json!({"type": "lottie", "asset": id}));
    herald.put("/v1/templates", template_of("show", &components));
    assert!(on_terminal(&herald, "assets list --app ci").ends_with("  show\n"));

    let (_, wrote, warnings) = outcome(&herald, "template export --app ci --name show");
    let bundle = herald.home().canonicalize().unwrap().join("show.heraldtemplate");
    assert_eq!(wrote, format!("Wrote {} (1 animation file)\n", bundle.display()));
    assert!(warnings.starts_with("herald: warning: ") && warnings.contains("“lost”"), "{warnings}");
    let imported = outcome(&herald, "template import show.heraldtemplate").1;
    assert_eq!(imported, "Imported \"show 2\" for ci; 0 new animation files, 1 already there\n");
    run(&herald, "assets rm --app ci --file wave.json");
    let imported = outcome(&herald, "template import --file show.heraldtemplate --replace").1;
    assert_eq!(imported, "Imported \"show\" for ci; 1 new animation file, 0 already there\n");

    for (words, cause) in [
        ("template import show.heraldtemplate --fail", "already has a template"),
        ("template import show.heraldtemplate --fail --replace", "cannot be used with"),
        ("template import wave.json", "not a zip file"),
        ("template export --app ci --name x", "no template \"x\" for ci"),
    ] {
        let (status, printed, message) = outcome(&herald, words);
        assert!(status == 1 && printed.is_empty() && message.contains(cause), "{words}: {message}");
    }
}

#[test]
fn a_name_or_a_file_is_drawn_to_a_png() {
    let herald = designed();
    let draft = file(&herald, "draft.json", saved(&template("draft")));
    let drawn = |name: &str| decoded(&fs::read(herald.home().join(name)).unwrap());
    let (status, wrote, _) = outcome(&herald, "preview --app ci --template run --scale 1");
    let height = drawn("preview.png").height();
    assert!(
        status == 0 && wrote.ends_with(&format!("preview.png (300 x {height} pixels)\n")),
        "{wrote}"
    );
    outcome(&herald, "preview draft.json --scale 1 -o draft.png");
    assert!(drawn("draft.png") == drawn("preview.png"));
    outcome(&herald, r#"preview draft.json --scale 1 -o draft.png --data {"branch":"main"}"#);
    assert!(drawn("draft.png").height() > height);

    let (status, _, warnings) = outcome(&herald, "preview draft.json");
    assert!(status == 0 && warnings.contains("token {branch} is not declared"), "{warnings}");

    assert_eq!(outcome(&herald, "preview draft.json -o draft.json").0, 1);
    assert_eq!(fs::read_to_string(draft).unwrap(), saved(&template("draft")));
}
