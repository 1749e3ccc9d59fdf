//! Rewriting text between its two notations: markup in `binding`, and `lines` of runs.
//!
//! Each rewriting is read back, and is offered only if it means what the original does.

use super::markup::{ESCAPABLE, MarkedLine};
use super::{FontFamily, Line, Run, RunStyle, Text, TextAlign, Weight};
use crate::template::{Binding, Piece};

/// Each line's alignment, and its runs as markup with no styling.
type Meaning = Vec<(Option<TextAlign>, Vec<(String, RunStyle)>)>;

impl Text {
    /// The `lines` that could replace its markup.
    pub fn as_lines(&self) -> Option<Vec<Line>> {
        let line =
            |(align, runs): (_, Vec<_>)| Line { align, runs: runs.iter().map(run).collect() };
        let lines = Some(self.meaning().into_iter().map(line).collect());
        let rewritten = Self { lines, ..Self::default() };
        rewritten.lines.clone().filter(|_| rewritten.meaning() == self.meaning())
    }

    /// The `binding` that could replace its lines.
    pub fn as_markup(&self) -> Option<Binding> {
        let line = |(align, runs): (Option<TextAlign>, Vec<_>)| {
            let align = align.map(|align| format!("{{{{align={}}}}}", align.as_str()));
            align.into_iter().chain(runs.iter().map(marked_up)).collect::<String>()
        };
        let markup = self.meaning().into_iter().map(line).collect::<Vec<_>>().join("\n");
        let rewritten = Self { binding: Some(markup.as_str().into()), ..Self::default() };
        rewritten.binding.clone().filter(|_| rewritten.meaning() == self.meaning())
    }

    fn meaning(&self) -> Meaning {
        self.marked_lines(&mut Vec::new()).iter().map(|it| (it.align, stretches(it))).collect()
    }
}

/// Neighbours in one style count as one.
fn stretches(line: &MarkedLine<'_>) -> Vec<(String, RunStyle)> {
    let mut stretches: Vec<(String, RunStyle)> = Vec::new();
    for (pieces, style) in &line.runs {
        let text = written(pieces);
        match stretches.last_mut() {
            Some((earlier, same)) if same == style => earlier.push_str(&text),
            _ => stretches.push((text, *style)),
        }
    }
    stretches
}

fn written(pieces: &[Piece<'_>]) -> String {
    let write = |piece: &Piece<'_>| match *piece {
        // An escaped character is alone in its run.
        Piece::Text(text)
            if pieces.len() == 1 && text.len() == 1 && text.starts_with(ESCAPABLE) =>
        {
            format!("\\{text}")
        }
        Piece::Text(text) => text.to_owned(),
        Piece::Token(name) => format!("{{{name}}}"),
    };
    pieces.iter().map(write).collect()
}

fn run((text, style): &(String, RunStyle)) -> Run {
    Run {
        text: Some(text.as_str().into()),
        token: None,
        weight: style.weight,
        italic: style.italic.then_some(true),
        font: style.font,
        size: style.size,
        color: style.color.map(|color| color.to_string()),
        underline: style.underline.then_some(true),
        strike: style.strike.then_some(true),
    }
}

fn marked_up((text, style): &(String, RunStyle)) -> String {
    let (is_bold, is_mono) =
        (style.weight == Some(Weight::Bold), style.font == Some(FontFamily::Mono));
    let markers = [
        (is_mono, "`"),
        (style.italic, "*"),
        (is_bold, "**"),
        (style.underline, "__"),
        (style.strike, "~~"),
    ];
    let markers = markers.into_iter().filter(|(applies, _)| *applies);
    let text = markers.fold(text.clone(), |text, (_, marker)| format!("{marker}{text}{marker}"));
    let keys = [
        style.size.map(|size| format!("size={size}")),
        style.color.map(|color| format!("color={color}")),
        style.font.filter(|_| !is_mono).map(|font| format!("font={}", font.as_str())),
        style.weight.filter(|_| !is_bold).map(|weight| format!("weight={}", weight.as_str())),
    ];
    match keys.into_iter().flatten().collect::<Vec<_>>().join(" ").as_str() {
        "" => text,
        keys => ["{{", keys, "}}", &text, "{{/}}"].concat(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn markup_survives_the_way_through_lines() {
        let markup = "{{align=center}}**{who}** paid 2 \\* `{sum}`\n\n\
                      {{size=16 color=#0A7EA4}}*late*{{/}}";
        let lines = Text { binding: Some(markup.into()), ..Text::default() }.as_lines();
        assert_eq!(json!(lines)[0]["runs"][0], json!({"text": "{who}", "weight": "bold"}));
        assert_eq!(Text { lines, ..Text::default() }.as_markup().unwrap().as_str(), markup);
    }

    #[test]
    fn lines_that_markup_cannot_say_are_not_rewritten() {
        let lines =
            json!({"lines": [{"runs": [{"text": "a * b"}, {"text": "c", "italic": true}]}]});
        assert_eq!(serde_json::from_value::<Text>(lines).unwrap().as_markup(), None);
    }
}
