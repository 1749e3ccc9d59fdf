//! Rewrites what exporters write, and `velato` refuses or misdraws, into what it draws well.

use herald_api::template::Color;
use serde_json::{Map, Value, json};

/// How long the handles of a quarter circle are, as a share of its radius.
const ARC_HANDLE: f64 = 0.5519;
/// Add and hard mix come after it, and are drawn as normal.
const LAST_BLEND_MODE: u64 = 15;

pub(super) fn normalize(animation: &mut Value) {
    for side in ["w", "h"] {
        animation[side] = json!(animation[side].as_f64().map(|it| it.round() as u64));
    }
    visit(animation);
}

fn visit(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(visit),
        Value::Object(members) => {
            for (key, value) in members.iter_mut() {
                match (key.as_str(), value.as_array_mut()) {
                    ("layers", Some(layers)) => objects(layers).for_each(layer),
                    ("shapes" | "it", Some(shapes)) => {
                        shapes.retain(|shape| shape["hd"] != true);
                        shapes.iter_mut().for_each(shape);
                    }
                    ("k", Some(keyframes)) => finish_keyframes(keyframes),
                    _ => {}
                }
                visit(value);
            }
        }
        _ => {}
    }
}

fn objects(items: &mut [Value]) -> impl Iterator<Item = &mut Value> {
    items.iter_mut().filter(|item| item.is_object())
}

fn fixed(value: Value) -> Value {
    json!({"a": 0, "k": value})
}

fn layer(layer: &mut Value) {
    if layer["bm"].as_u64() > Some(LAST_BLEND_MODE) {
        layer["bm"] = 0.into();
    }
    match layer["ty"].as_u64() {
        Some(1) => (layer["shapes"], layer["ty"]) = (solid(layer), 4.into()),
        // Text is not drawn, but other layers may hang from it.
        Some(5) => layer["ty"] = 3.into(),
        _ => {}
    }
    if !layer["ks"].is_object() {
        layer["ks"] = json!({});
    }
    layer["ks"].as_object_mut().into_iter().for_each(transform);
}

fn solid(layer: &Value) -> Value {
    let [width, height] = ["sw", "sh"].map(|side| layer[side].as_f64().unwrap_or_default());
    let Some(Color::Hex(color)) = layer["sc"].as_str().and_then(Color::parse) else {
        return json!([]);
    };
    let (middle, color) = ([width / 2.0, height / 2.0], color.map(|it| f64::from(it) / 255.0));
    json!([
        {"ty": "rc", "p": fixed(json!(middle)), "s": fixed(json!([width, height])), "r": fixed(json!(0))},
        {"ty": "fl", "c": fixed(json!(color)), "o": fixed(json!(100))},
    ])
}

/// A layer in three dimensions is drawn flat.
fn transform(keys: &mut Map<String, Value>) {
    let [.., flat] = ["rx", "ry", "or", "rz"].map(|key| keys.remove(key));
    keys.entry("r").or_insert(flat.unwrap_or(fixed(json!(0))));
    keys.entry("p").or_insert(fixed(json!([0, 0])));
}

fn shape(shape: &mut Value) {
    match shape["ty"].as_str() {
        Some("tr") => shape.as_object_mut().into_iter().for_each(transform),
        Some("el") => ellipse_from_the_top(shape).into_iter().for_each(|path| *shape = path),
        _ => {}
    }
}

/// A trim starts where its path does, and `velato` would start at the right. `None` for an ellipse
/// that moves or grows.
fn ellipse_from_the_top(ellipse: &Value) -> Option<Value> {
    let pair = |key: &str| Some([ellipse[key]["k"][0].as_f64()?, ellipse[key]["k"][1].as_f64()?]);
    let ([x, y], [width, height]) = (pair("p")?, pair("s")?);
    let (across, down) = (if ellipse["d"] == 3 { -width } else { width } / 2.0, height / 2.0);
    let points = [[x, y - down], [x + across, y], [x, y + down], [x - across, y]];
    let headings = [[across, 0.0], [0.0, down], [-across, 0.0], [0.0, -down]];
    let handles = |share: f64| headings.map(|heading| heading.map(|it| it * share));
    let path = json!({"c": true, "v": points, "o": handles(ARC_HANDLE), "i": handles(-ARC_HANDLE)});
    Some(json!({"ty": "sh", "ks": fixed(path)}))
}

/// Older files give each keyframe its end, and the last one nothing but a time.
fn finish_keyframes(keyframes: &mut [Value]) {
    if let [.., before, Value::Object(last)] = keyframes
        && let Some(end) = before.get("e").or(before.get("s"))
    {
        last.entry("s").or_insert_with(|| end.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::super::Lottie;
    use super::*;

    /// The colours near the left and the right edge of a 100-point animation with these layers.
    fn edges(layers: Value) -> [[u8; 3]; 2] {
        let mut animation =
            json!({"fr": 30, "ip": 0, "op": 30, "w": 100.0, "h": 100, "layers": layers});
        for layer in objects(animation["layers"].as_array_mut().unwrap()) {
            (layer["ip"], layer["op"]) = (0.into(), 30.into());
        }
        let lottie = Lottie::read(animation.to_string().as_bytes()).unwrap();
        let frame = lottie.frame(0.9, (100, 100)).unwrap();
        [10, 90].map(|x| frame.sample(x, 45)).map(|it| [it.r, it.g, it.b])
    }

    #[test]
    fn what_exporters_write_is_drawn_as_they_mean_it() {
        let green = json!({"ty": 1, "sw": 100, "sh": 100, "sc": "#00ff00", "bm": 16});
        assert_eq!(edges(json!([{"ty": 5, "t": {}}, green])), [[0, 255, 0]; 2]);

        let red = json!({"ty": "st", "c": fixed(json!([1, 0, 0, 1])), "o": fixed(json!(100)), "w": fixed(json!(8))});
        let ring = json!({"ty": "el", "p": fixed(json!([50, 50])), "s": fixed(json!([80, 80]))});
        let easing = json!({"x": [0.5], "y": [0.5]});
        let to_half = json!({"a": 1, "k": [{"t": 0, "s": [0], "e": [50], "i": easing, "o": easing}, {"t": 10}]});
        let trim =
            json!({"ty": "tm", "s": fixed(json!(0)), "e": to_half, "o": fixed(json!(0)), "m": 1});
        let shapes = json!([
            {"ty": "gr", "hd": true, "it": [ring, red]},
            {"ty": "gr", "it": [ring, trim, red, {"ty": "tr"}]},
        ]);
        let ks = json!({"rx": fixed(json!(0)), "rz": fixed(json!(0))});
        assert_eq!(edges(json!([{"ty": 4, "ks": ks, "shapes": shapes}])), [[0; 3], [255, 0, 0]]);
    }
}
