//! The conversation with `herald-voice speak`.

use serde_json::json;

use crate::program::assert_refused;
use crate::worker::{Worker, model};

const STOP: &str = r#"{"stop":true}"#;
const SECOND: usize = 24_000;
const MANY: usize = 500;

fn long_request() -> String {
    json!({"text": "The build passed. ".repeat(MANY)}).to_string()
}

fn quiet_samples<'a>(samples: impl Iterator<Item = &'a i16>) -> usize {
    samples.take_while(|sample| sample.unsigned_abs() < 30).count()
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn each_sentence_is_a_piece_with_a_pause_before_the_next() {
    let request =
        json!({"text": "All done. Any news?", "voice": "af_heart", "speed": 1.0, "lang": "en-us"});
    let pieces = Worker::start(&model()).say(request).unwrap();
    let [first, last] = &pieces[..] else { panic!("{} pieces", pieces.len()) };
    assert!((SECOND / 4..SECOND / 2).contains(&quiet_samples(first.iter().rev())));
    assert!(quiet_samples(last.iter().rev()) < SECOND / 10);
    for piece in &pieces {
        assert!((SECOND / 2..2 * SECOND).contains(&piece.len()));
        assert!(quiet_samples(piece.iter()) < SECOND / 10);
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn voice_speed_and_language_each_change_the_speech() {
    let mut worker = Worker::start(&model());
    let mut say = |voice: &str, speed: f32, lang: &str| {
        let request =
            json!({"text": "A faster car.", "voice": voice, "speed": speed, "lang": lang});
        worker.say(request).unwrap().concat()
    };
    let usual = say("af_heart", 1.0, "en-us");
    assert!(say("af_heart", 1.0, "EN") == usual);
    assert!(say("am_michael", 1.0, "en-us") != usual);
    assert!(say("af_heart", 1.0, "en_GB") != usual);
    assert!(say("af_heart", 2.0, "en-us").len() < usual.len() * 3 / 4);
    assert!(say("af_heart", 0.5, "en-us").len() > usual.len() * 3 / 2);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn a_bad_request_leaves_the_worker_running() {
    let mut worker = Worker::start(&model());
    let cases = [
        (r#"{"text":"Hi.","voice":"zed"}"#, "no voice 'zed'. Choose one of: af_"),
        (r#"{"text":"Hi.","lang":"fr-fr"}"#, "only English here, not 'fr-fr'"),
        (r#"{"text":"Hi.","speed":0.49}"#, "between 0.5 and 2.0"),
        (r#"{"text":"Hi.","speed":1e99}"#, "between 0.5 and 2.0"),
        (r#"{"text":" "}"#, "no words"),
        (r#"{"text":"Сборка завершена."}"#, "only English"),
        (r#"{"voice":"af_heart"}"#, "missing field `text`"),
        (r#"{"text":"Hi."#, "Cannot read the request"),
    ];
    for (line, cause) in cases {
        assert_refused(worker.say(line), cause);
    }
    assert_eq!(worker.say(json!({"text": "Hi."})).unwrap().len(), 1);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn a_stop_ends_only_the_request_in_progress() {
    let mut worker = Worker::start(&model());
    worker.send(STOP);
    worker.send(long_request());
    assert!(worker.piece().unwrap().is_some());
    assert!(worker.say(STOP).unwrap().len() < MANY / 2);
    worker.send(STOP);
    assert_eq!(worker.say(json!({"text": "Yes. No."})).unwrap().len(), 2);
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn the_end_of_input_ends_the_worker_in_the_middle_of_a_request() {
    let mut worker = Worker::start(&model());
    worker.send(long_request());
    assert!(worker.piece().unwrap().is_some());
    // This closes its input. Nothing reads the speech, so a worker that went on could never finish.
    assert!(worker.child.wait().unwrap().success());
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn a_sentence_too_long_for_the_model_comes_in_pieces() {
    let text = "the linter ran and the tests passed and ".repeat(14);
    let pieces = Worker::start(&model()).say(json!({"text": text, "speed": 2.0})).unwrap();
    assert!(pieces.len() >= 2, "{} pieces", pieces.len());
    assert!(pieces.concat().len() > 12 * SECOND);
}
