//! A text component's lines, with their markup read and their tokens filled.

use std::collections::BTreeSet;

use super::markup::MarkedLine;
use super::{Line, RunStyle, Text, TextAlign};
use crate::fields::Fields;
use crate::template::Piece;

/// More than any screen shows. A token repeated many times would otherwise multiply its value.
const MOST_BYTES: usize = 64 << 10;

/// One of the template's lines. A value may bring line breaks of its own into a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FilledLine {
    pub align: Option<TextAlign>,
    pub runs: Vec<(String, RunStyle)>,
}

impl FilledLine {
    fn is_blank(&self) -> bool {
        self.runs.iter().all(|(text, _)| text.trim().is_empty())
    }
}

impl Text {
    /// The lines to show; none if the component is empty. A line whose tokens are all absent is
    /// dropped, or left blank if the component `keeps_room`.
    pub fn fill(&self, fields: &Fields, keeps_room: bool) -> Vec<FilledLine> {
        self.fill_within(fields, keeps_room, MOST_BYTES)
    }

    /// The same, cut off after `budget` bytes.
    pub fn fill_within(
        &self,
        fields: &Fields,
        keeps_room: bool,
        mut budget: usize,
    ) -> Vec<FilledLine> {
        let mut lines: Vec<_> = (self.marked_lines(&mut Vec::new()).iter())
            .filter_map(|line| {
                let mut presence = tokens_of(line).map(|name| fields.contains_key(name));
                match presence.next() {
                    Some(false) if !presence.any(|it| it) => keeps_room.then(FilledLine::default),
                    _ => Some(fill_line(line, fields, &mut budget)),
                }
            })
            .skip_while(FilledLine::is_blank)
            .collect();
        while lines.pop_if(|line| line.is_blank()).is_some() {}
        lines
    }

    /// How much there is to read before anything is filled in.
    pub fn written_bytes(&self) -> usize {
        let runs = self.lines.iter().flatten().flat_map(|line| &line.runs);
        let texts = runs.map(|run| &run.text).chain([&self.binding]);
        texts.map(|text| 1 + text.as_ref().map_or(0, |it| it.as_str().len())).sum()
    }

    /// The names of the fields that it reads, sorted.
    pub fn tokens(&self) -> Vec<String> {
        let lines = self.marked_lines(&mut Vec::new());
        let names: BTreeSet<_> = lines.iter().flat_map(tokens_of).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// What is wrong with its markup, each fault once and with the key that holds it.
    pub fn markup_faults(&self) -> Vec<(&'static str, String)> {
        let key = if self.own_lines().is_some() { "lines" } else { "binding" };
        let (mut faults, mut seen) = (Vec::new(), BTreeSet::new());
        self.marked_lines(&mut faults);
        faults.into_iter().filter(|it| seen.insert(it.clone())).map(|it| (key, it)).collect()
    }

    fn own_lines(&self) -> Option<&[Line]> {
        self.lines.as_deref().filter(|lines| !lines.is_empty())
    }

    pub(super) fn marked_lines(&self, faults: &mut Vec<String>) -> Vec<MarkedLine<'_>> {
        if let Some(lines) = self.own_lines() {
            return lines.iter().map(|line| read_runs(line, faults)).collect();
        }
        let read = |source| {
            let mut line = MarkedLine::default();
            line.read(str::trim(source), RunStyle::default(), faults);
            line
        };
        self.binding.iter().flat_map(|binding| binding.as_str().lines()).map(read).collect()
    }
}

fn read_runs<'a>(line: &'a Line, faults: &mut Vec<String>) -> MarkedLine<'a> {
    let mut marked = MarkedLine { align: line.align, runs: Vec::new() };
    for run in &line.runs {
        let style = RunStyle::of(run, faults);
        let text = run.text.as_ref().map_or("", |text| text.as_str());
        marked.read(text, style, faults);
        match run.token_name() {
            Some(name) => marked.runs.push((vec![Piece::Token(name)], style)),
            None if text.is_empty() => faults.push("a run needs a 'text' or a 'token'".to_owned()),
            None => {}
        }
    }
    marked
}

fn tokens_of<'a>(line: &MarkedLine<'a>) -> impl Iterator<Item = &'a str> {
    line.runs.iter().flat_map(|(pieces, _)| pieces).filter_map(|piece| match piece {
        Piece::Token(name) => Some(*name),
        Piece::Text(_) => None,
    })
}

fn fill_line(line: &MarkedLine<'_>, fields: &Fields, budget: &mut usize) -> FilledLine {
    let mut fill = |piece: &Piece<'_>| {
        let mut text = match piece {
            _ if *budget == 0 => return None,
            Piece::Text(text) => (*text).to_owned(),
            Piece::Token(name) => fields.get(*name)?.to_string(),
        };
        let room = std::mem::replace(budget, budget.saturating_sub(text.len()));
        text.truncate(text.floor_char_boundary(room));
        Some(text)
    };
    let runs =
        line.runs.iter().map(|(run, style)| (run.iter().filter_map(&mut fill).collect(), *style));
    let runs = runs.filter(|(text, _): &(String, _)| !text.is_empty()).collect();
    FilledLine { align: line.align, runs }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::template::{Color, FontFamily, Weight};

    fn text(component: Value) -> Text {
        serde_json::from_value(component).unwrap()
    }

    fn fields() -> Fields {
        [("who", "**bot** {x}"), ("a__b__c", "v")].map(|(key, it)| (key.into(), it.into())).into()
    }

    fn runs(binding: &str) -> Vec<(String, RunStyle)> {
        text(json!({"binding": binding})).fill(&fields(), false).remove(0).runs
    }

    fn words(binding: &str, keeps_room: bool) -> Vec<String> {
        let lines = text(json!({"binding": binding})).fill(&fields(), keeps_room);
        lines.into_iter().map(|line| line.runs.into_iter().map(|run| run.0).collect()).collect()
    }

    #[test]
    fn markers_combine_and_enclose_tokens_whose_values_stay_as_they_are() {
        let bold = RunStyle { weight: Some(Weight::Bold), ..RunStyle::default() };
        let both = RunStyle { italic: true, ..bold };
        assert_eq!(runs("**by *{who}***"), [("by ".into(), bold), ("**bot** {x}".into(), both)]);
    }

    #[test]
    fn spans_nest_and_yield_to_markers() {
        let outer =
            RunStyle { size: Some(16.0), font: Some(FontFamily::Serif), ..Default::default() };
        let inner = RunStyle { color: Some(Color::Accent), font: Some(FontFamily::Mono), ..outer };
        let line = "{{size=16, font=serif}}a{{color=accent}}`b`{{/}}c";
        assert_eq!(runs(line), [("a".into(), outer), ("b".into(), inner), ("c".into(), outer)]);
    }

    #[test]
    fn what_is_not_markup_is_shown() {
        let line = r"2 * 3 \*\{who} {a__b__c} {{a__b__c}} {{ } a_b \n é";
        assert_eq!(words(line, false), [r"2 * 3 *{who} v {v} {{ } a_b \n é"]);
    }

    #[test]
    fn a_line_of_absent_tokens_is_dropped_or_left_blank() {
        let binding = "\nby {gone}\none\n\nat {gone}\ntwo\n{gone}";
        assert_eq!(words(binding, false), ["one", "", "two"]);
        assert_eq!(words(binding, true), ["one", "", "", "two"]);
        assert!(words("**{gone}** left", true).is_empty());
    }

    #[test]
    fn a_repeated_token_cannot_exhaust_memory() {
        assert_eq!(words(&"{who}".repeat(20_000), false)[0].len(), MOST_BYTES);
    }

    #[test]
    fn faults_name_their_key() {
        let binding =
            "{{align=center}}**a {{align=center}} {{size=1 hue=red}}{{/}}{{/}}{{font=mono}}";
        assert_eq!(text(json!({"binding": binding})).markup_faults().len(), 6);
        let runs = json!([{}, {"text": "{b}", "token": "a", "color": "red"}]);
        let lines = text(json!({"binding": "{c}", "lines": [{"runs": runs}]}));
        let faults = ["a run needs a 'text' or a 'token'", "color 'red' is not a colour"];
        assert_eq!(lines.markup_faults(), faults.map(|fault| ("lines", fault.to_owned())));
        assert_eq!(lines.tokens(), ["a", "b"]);
    }
}
