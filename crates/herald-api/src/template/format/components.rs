//! The keys of each component.

use super::Range::{Any, AtLeast, Between, Positive};
use super::Shape::{
    Binding, Bool, Color, List, Map, Name, Number, NumberOrToken, Object, OneOf, Shorthand, Text,
    Tokens, Whole,
};
use super::actions::{ACTION, STYLE};
use super::{ANY_LENGTH, Key, Record, key};
use crate::template::{
    ActionsAlign, ActionsLayout, ActionsSource, EffectKind, EffectTrigger, EmptyBehavior, Fit,
    FontFamily, IconShape, RenderingMode, SymbolPlacement, SymbolScale, SymbolWeight, TextAlign,
    TextStyle, Weight,
};

#[rustfmt::skip]
pub static ALL: [Record; 13] = [
    Record { name: "text", about: "Text, with markup. Empty when all of its tokens are absent.", keys: &[
        key("binding", Text, "Text with tokens, markup and line breaks. Give this or lines."),
        key("lines", List(&Object(&LINE), ANY_LENGTH), "The same as structure."),
        key("style", OneOf(TextStyle::WORDS), "Sets the size, weight, colour and line limit.").or(r#""body""#),
        key("maxLines", Whole(AtLeast(1.0)), "A click on the banner shows the rest."),
        FONT_SIZE,
        key("weight", OneOf(Weight::WORDS), "Default: the style's."),
        key("color", Color, "Default: the style's."),
        key("lineSpacing", Number(AtLeast(0.0)), "Between written lines.").or("0"),
        key("alignment", OneOf(TextAlign::WORDS), "Default: the cell's."),
        key("markdown", Bool, "Whether values may hold links and emphasis. Default: only in body."),
        WHEN_EMPTY,
    ]},
    Record { name: "image", about: "A picture as wide as its cell. GIF, WebP and APNG play.", keys: &[
        key("binding", Binding, "A path, or a file:, data: or web address.").or(r#""{image}""#),
        key("fit", OneOf(Fit::WORDS), "cover crops, fit letterboxes, fill stretches.").or(r#""cover""#),
        key("cornerRadius", Number(AtLeast(0.0)), "Of the picture.").or("0"),
        ASPECT_RATIO, HEIGHT, WHEN_EMPTY,
    ]},
    Record { name: "issuerIcon", about: "The app's icon. Never empty.", keys: &[
        key("size", Number(Between(8.0, 128.0)), "Of each side.").or("22"),
        key("shape", OneOf(IconShape::WORDS), "Of its outline.").or(r#""rounded""#),
        key("cornerRadius", Number(AtLeast(0.0)), "Default: 22% of the size."),
        key("symbol", Shorthand(&SYMBOL), "Drawn in the icon's place."),
        WHEN_EMPTY,
    ]},
    Record { name: "timestamp", about: "A time, on one line.", keys: &[
        key("binding", Tokens, "ISO 8601 or epoch time. Default: the time of delivery."),
        key("relative", Bool, "Says how long ago.").or("false"),
        key("style", OneOf(TextStyle::WORDS), "Sets the size and colour.").or(r#""caption""#),
        key("color", Color, "Default: the style's."),
        FONT_SIZE, WHEN_EMPTY,
    ]},
    Record { name: "badge", about: "A short value in a capsule.", keys: &[
        key("binding", Binding, "What it says.").required(),
        FILL, TEXT_COLOR,
        key("symbol", Shorthand(&SYMBOL), "Beside the value."),
        WHEN_EMPTY,
    ]},
    Record { name: "stackBadge", about: "Counts a stack, and opens it. Empty outside one.", keys: &[
        FILL, TEXT_COLOR, WHEN_EMPTY,
    ]},
    Record { name: "progress", about: "A bar as wide as its cell.", keys: &[
        key("binding", Binding, "A fraction, or a percentage if it ends in % or is above 1.").required(),
        FILL,
        key("height", Number(Positive), "Of the bar.").or("4"),
        WHEN_EMPTY,
    ]},
    Record { name: "button", about: "One button. Empty if the banner lacks the action it names.", keys: &[
        OWN_ACTION, ACTION_REF, ACTION_ID,
        key("style", STYLE, "Beats the action's."),
        key("destructive", Bool, "The same as the style destructive."),
        key("symbol", Shorthand(&SYMBOL), "Used if the action has none."),
        WHEN_EMPTY,
    ]},
    Record { name: "iconButton", about: "A round button with a symbol, such as the close button.", keys: &[
        key("symbol", Shorthand(&SYMBOL), "What it shows.").required(),
        OWN_ACTION, ACTION_REF, ACTION_ID,
        key("size", Number(Any), "Of the circle.").or("18"),
        key("color", Color, "Of the symbol.").or(r#""secondary""#),
        key("tooltip", Text, "Also its name for screen readers. Default: the action's label."),
        WHEN_EMPTY,
    ]},
    Record { name: "actions", about: "The banner's buttons. Each appears in one cell only.", keys: &[
        key("source", OneOf(ActionsSource::WORDS), "Whose actions it shows.").or(r#""merged""#),
        key("include", List(&Name, ANY_LENGTH), "The ids to show, in order. Default: all that no other cell claims."),
        key("layout", OneOf(ActionsLayout::WORDS), "wrap flows, stack is one to a line, row is one line and a menu.").or(r#""wrap""#),
        key("wrap", Bool, "Forces flowing on or off."),
        key("maxVisible", Whole(AtLeast(1.0)), "The rest go in a menu."),
        key("align", OneOf(ActionsAlign::WORDS), "Default: the cell's."),
        key("spacing", Number(Between(0.0, 64.0)), "Between buttons.").or("6"),
        key("symbol", Shorthand(&SYMBOL), "For buttons whose action has none."),
        WHEN_EMPTY,
    ]},
    Record { name: "lottie", about: "A Lottie animation. Never empty.", keys: &[
        ASSET, PATH,
        key("loop", Bool, "Whether it starts again at its end.").or("true"),
        ASPECT_RATIO, HEIGHT, WHEN_EMPTY,
    ]},
    Record { name: "rive", about: "A Rive animation. Herald keeps the file and draws a placeholder; use lottie for motion.", keys: &[
        ASSET, PATH,
        key("artboard", Text, "Default: the file's."),
        key("stateMachine", Text, "Default: the asset's."),
        key("loop", Bool, "Default: the animation's."),
        key("inputBindings", Map(&Binding), "For each input a binding, hover or pressed."),
        OWN_ACTION, ACTION_REF, ACTION_ID, ASPECT_RATIO, HEIGHT, WHEN_EMPTY,
    ]},
    Record { name: "spacer", about: "Shows nothing, and holds its tracks open.", keys: &[WHEN_EMPTY] },
];

const WHEN_EMPTY: Key =
    key("emptyBehavior", OneOf(EmptyBehavior::WORDS), "Default: as collapseEmpty says.");
const FONT_SIZE: Key = key("fontSize", Number(Between(6.0, 72.0)), "Default: the style's.");
const FILL: Key = key("color", Color, "Of the fill.").or(r#""accent""#);
const TEXT_COLOR: Key = key("textColor", Color, "Default: black or white, to suit the fill.");
const ASPECT_RATIO: Key =
    key("aspectRatio", Number(Positive), "Width over height. Default: the file's.");
const HEIGHT: Key = key("height", Number(Positive), "Beats aspectRatio.");
const OWN_ACTION: Key = key("action", Shorthand(&ACTION), "An action of its own, or an id.");
const ACTION_REF: Key = key("actionRef", Name, "The id of one of the banner's actions.");
const ACTION_ID: Key = key("actionId", Name, "Another name for actionRef.");
const ASSET: Key = key("asset", Text, "The id of one of the app's assets. Give this or path.");
const PATH: Key = key("path", Text, "A file, absolute or within the app's assets folder.");

#[rustfmt::skip]
static LINE: Record = Record { name: "line", about: "Dropped when all of its tokens are absent.", keys: &[
    key("align", OneOf(TextAlign::WORDS), "Beats the component's alignment."),
    key("runs", List(&Object(&RUN), ANY_LENGTH), "Its parts, in order.").required(),
]};

#[rustfmt::skip]
static RUN: Record = Record { name: "run", about: "Part of a line. What it leaves unset, it inherits.", keys: &[
    key("text", Text, "May hold tokens and markup."),
    key("token", Text, "A field's value, after the text."),
    key("weight", OneOf(Weight::WORDS), "Of the strokes."),
    key("italic", Bool, "Slants it."),
    key("font", OneOf(FontFamily::WORDS), "The family."),
    key("size", Number(Any), "6 to 72."),
    key("color", Text, "A colour."),
    key("underline", Bool, "Underlines it."),
    key("strike", Bool, "Strikes it through."),
]};

#[rustfmt::skip]
pub static SYMBOL: Record = Record { name: "symbol", about: "An icon. Its name alone will do.", keys: &[
    key("name", Tokens, "An SF Symbols or Lucide name.").required(),
    key("weight", OneOf(SymbolWeight::WORDS), "Of the strokes."),
    key("scale", OneOf(SymbolScale::WORDS), "Its size beside text.").or(r#""medium""#),
    key("placement", OneOf(SymbolPlacement::WORDS), "Where it goes; only hides the label.").or(r#""leading""#),
    key("renderingMode", OneOf(RenderingMode::WORDS), "How its colours are used.").or(r#""monochrome""#),
    key("colors", List(&Tokens, ANY_LENGTH), "Up to 3 colours, or tokens that yield one."),
    key("variableValue", NumberOrToken, "How full it is, from 0 to 1."),
    key("effect", Object(&EFFECT), "Its motion."),
]};

#[rustfmt::skip]
static EFFECT: Record = Record { name: "effect", about: "Off under the system's reduced-motion setting.", keys: &[
    key("kind", OneOf(EffectKind::WORDS), "The motion.").required(),
    key("trigger", OneOf(EffectTrigger::WORDS), "When it runs.").or(r#""onAppear""#),
    key("speed", Number(Any), "0.25 to 4.").or("1"),
    key("cumulative", Bool, "variableColor: what is lit stays lit.").or("false"),
    key("reversing", Bool, "variableColor: goes back and forth.").or("false"),
]};
