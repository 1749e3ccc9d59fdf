//! Symbol effects, Lottie and animated pictures, on a clock that the tests move.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::scene::Card;
use herald_api::template::{AnimationFormat, Source};
use herald_render::{Drawing, PointerEvent, lottie, picture};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};
use serde_json::{Value, json};

use crate::support::{Screen, gallery_file, pixel, single};

const COLORS: [[u8; 4]; 2] = [[255, 0, 0, 255], [0, 0, 255, 255]];

struct Stage {
    screen: Screen,
    start: Instant,
    at_rest: Drawing,
}

impl Stage {
    fn new(card: Card) -> Self {
        let mut screen = Screen::showing(card);
        let at_rest = screen.draw();
        let mut stage = Self { screen, start: Instant::now(), at_rest };
        stage.at(0);
        stage
    }

    fn at(&mut self, milliseconds: u64) -> Drawing {
        self.screen.renderer.set_moment(self.start + Duration::from_millis(milliseconds));
        self.screen.draw()
    }

    fn is_moved_at(&mut self, milliseconds: u64) -> bool {
        self.at(milliseconds) != self.at_rest
    }

    fn has_ended(&self) -> bool {
        self.screen.view.next_frame().is_none()
    }
}

fn symbol(name: &str, effect: Value) -> Card {
    single(json!({"type": "issuerIcon", "size": 40, "symbol": {"name": name, "effect": effect}}))
}

fn tick(loops: bool) -> Card {
    let source = Source::Asset(AnimationFormat::Lottie, "tick".into());
    let media = [(source, Ok(gallery_file("tick.lottie.json")))].into();
    Card {
        media,
        ..single(json!({"type": "lottie", "asset": "tick", "loop": loops, "height": 40}))
    }
}

fn film(path: &Path) -> Card {
    Card { picture: Some(path.to_owned()), ..single(json!({"type": "image", "height": 20})) }
}

#[test]
fn an_effect_runs_once_a_moment_after_its_banner_appears() {
    for (kind, expected) in [
        ("bounce", [false, true, false]),
        ("pulse", [false, true, false]),
        ("variableColor", [false, true, false]),
        ("scale", [false, true, false]),
        ("appear", [true, true, false]),
        ("disappear", [false, true, true]),
        ("replace", [false, false, false]),
    ] {
        let mut stage = Stage::new(symbol("wifi", json!({"kind": kind})));
        assert_eq!([300, 450, 2000].map(|time| stage.is_moved_at(time)), expected, "{kind}");
        assert!(stage.has_ended(), "{kind}");
    }
}

#[test]
fn an_effect_is_set_off_by_a_change_or_by_the_pointer() {
    let replace = json!({"kind": "replace", "trigger": "onChange", "speed": 0.5});
    let mut stage = Stage::new(symbol("play", replace.clone()));
    stage.screen.view.update(Arc::new(symbol("pause", replace)));
    let frames = [5000, 5400, 5600, 9000].map(|time| stage.at(time));
    assert!(frames[0] != frames[1] && frames[1] != frames[2] && frames[2] == frames[3]);

    let mut stage = Stage::new(symbol("bell", json!({"kind": "bounce", "trigger": "onHover"})));
    assert!(stage.has_ended());
    for time in [1000, 3000] {
        stage.screen.view.pointer(PointerEvent::Left);
        stage.screen.view.pointer(PointerEvent::Moved { x: 34, y: 34 });
        assert!(stage.screen.view.needs_redraw());
        assert_eq!([0, 250, 500].map(|it| stage.is_moved_at(time + it)), [false, true, false]);
    }
}

#[test]
fn a_lottie_plays_on_through_updates_and_rests_under_reduced_motion() {
    let mut once = Stage::new(tick(false));
    assert!(once.is_moved_at(300));
    once.screen.view.update(Arc::new(Card { revision: 9, ..tick(false) }));
    assert!(!once.is_moved_at(1500) && once.has_ended());

    let mut looping = Stage::new(tick(true));
    assert!(looping.is_moved_at(1800) && !looping.has_ended());
    looping.screen.look.is_still = true;
    assert!(!looping.is_moved_at(1900) && looping.has_ended());
}

fn gif(repeat: Option<Repeat>) -> Vec<u8> {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new(&mut gif);
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    let frame = |color: [u8; 4]| {
        let delay = Delay::from_numer_denom_ms(200, 1);
        Frame::from_parts(RgbaImage::from_pixel(1000, 4, color.into()), 0, 0, delay)
    };
    encoder.encode_frames(COLORS.map(frame)).unwrap();
    drop(encoder);
    gif
}

#[test]
fn a_gif_that_says_nothing_of_looping_plays_once() {
    for (repeat, ends) in [(None, true), (Some(Repeat::Infinite), false)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, gif(repeat)).unwrap();
        let mut stage = Stage::new(film(file.path()));
        [200, 400].into_iter().for_each(|time| _ = stage.at(time));
        assert_eq!(stage.has_ended(), ends);
    }
}

#[test]
fn a_gif_plays_as_often_as_it_asks_even_if_it_is_large() {
    let gif = gif(Some(Repeat::Finite(2)));
    assert_eq!(picture::prepare(&gif).unwrap().reduced, None);

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, gif).unwrap();
    let mut stage = Stage::new(film(file.path()));
    assert_eq!(stage.screen.view.next_frame(), Some(stage.start + Duration::from_millis(200)));
    let seen = [199, 200, 400, 600, 800].map(|time| pixel(&stage.at(time), 100, 24));
    assert_eq!(seen, [0, 1, 0, 1, 1].map(|frame| COLORS[frame]));
    assert!(stage.has_ended());
}

#[test]
fn webp_and_apng_play_too() {
    for name in ["red_blue.webp", "red_blue.png"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cards/films").join(name);
        let mut stage = Stage::new(film(&path));
        let seen = [199, 200, 400].map(|time| pixel(&stage.at(time), 100, 24));
        let strongest = |color: [u8; 4]| (0..3).max_by_key(|channel| color[*channel]).unwrap();
        assert_eq!(seen.map(strongest), [0, 2, 0], "{name}");
    }
}

#[test]
fn a_lottie_file_that_would_hang_or_panic_is_refused() {
    let good = fs::read(gallery_file("tick.lottie.json")).unwrap();
    assert_eq!(lottie::check(&[b"\xEF\xBB\xBF", &good[..]].concat()), Ok(()));
    let check = |change: &dyn Fn(&mut Value)| {
        let mut json: Value = serde_json::from_slice(&good).unwrap();
        change(&mut json);
        lottie::check(json.to_string().as_bytes()).unwrap_err()
    };
    let fixed = |value: Value| json!({"a": 0, "k": value});
    let copies = check(&|json| {
        let transform = json["layers"][0]["ks"].clone();
        let repeater = json!({"ty": "rp", "c": fixed(json!(1e9)), "tr": transform});
        json["layers"][0]["shapes"].as_array_mut().unwrap().push(repeater);
    });
    let itself = check(&|json| {
        let ks = json["layers"][0]["ks"].clone();
        let layer =
            json!({"ty": 0, "refId": "a", "w": 9, "h": 9, "ip": 0, "op": 45, "st": 0, "ks": ks});
        (json["assets"], json["layers"]) =
            (json!([{"id": "a", "layers": [layer]}]), json!([layer]));
    });
    let points = check(&|json| {
        json["layers"][0]["shapes"][0] = json!({"ty": "sr", "pt": fixed(json!(4e9))})
    });
    assert_eq!([copies, itself, points], ["it is too complex to play in a banner"; 3]);
    assert!(check(&|json| json["layers"][0]["ks"]["p"] = json!("nowhere")).contains("cannot play"));
    assert!(check(&|json| json["fr"] = json!(0)).contains("no duration"));
    assert!(check(&|json| json["w"] = json!(1e300)).contains("too large"));
    assert!(check(&|json| *json = json!({"name": "x"})).contains("not a Lottie"));
    assert!(lottie::check(b"RIVE").unwrap_err().contains("not Lottie JSON"));
}
