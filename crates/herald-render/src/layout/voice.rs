//! The controls for hearing a card again, and for speaking a reply.

use herald_api::scene::{Recorder, RecorderStage};
use herald_api::template::Component;

use super::Composer;
use super::controls::Finish;
use super::footer::{GAP, RADIUS, ROW_HEIGHT, TEXT_INSET};
use super::plan::Plan;
use crate::access::words_of_recorder;
use crate::sketch::Sketch;
use crate::symbol::Icon;
use crate::target::{RecorderControl, Target};
use crate::text::{Flow, Font};

/// In points.
const DOT: f64 = 8.0;
const MOST_TRANSCRIPT_LINES: usize = 12;

impl Plan<'_> {
    /// Gives the speaker to the first time that shows. False if none does.
    pub(super) fn place_speaker(&mut self) -> bool {
        let time = (self.contents.iter_mut())
            .find(|it| matches!(it.cell.component, Component::Timestamp(_)) && !it.is_empty);
        time.map(|time| time.has_speaker = true).is_some()
    }
}

impl Composer<'_> {
    /// As tall as a line of `font`, so that it moves nothing.
    pub(super) fn speaker(&mut self, font: &Font) -> Sketch {
        let (side, label) = (font.line_height(self.pen.scale), "Play again");
        let mut speaker = Sketch::new(side + self.pen.px(6), side);
        speaker.center(self.pen.icon(&Icon::named("volume-2"), font.size + 2.0, side, font.color));
        let (radius, tint) = (self.pen.px(4), self.pen.palette.primary);
        speaker.control(Target::Replay, label, radius, tint).with_tip(label)
    }

    /// For a template that shows no time.
    pub(super) fn speaker_row(&mut self, width: f64) -> Sketch {
        let speaker = self.speaker(&Font::new(10.0, self.pen.palette.secondary));
        let mut row = Sketch::new(width, speaker.size.height);
        row.align(speaker, row.bounds(), 1.0, 0.0);
        row
    }

    pub(super) fn microphone(&mut self) -> Sketch {
        let finish = Finish::tinted(self.pen.palette.accent);
        let (side, radius, label) =
            (self.pen.px(ROW_HEIGHT), self.pen.px(RADIUS), "Speak an answer");
        let mut button = Sketch::new(side, side);
        button.fill(button.bounds(), radius, finish.fill);
        button.center(self.pen.icon(&Icon::named("mic"), 15.0, side, finish.ink));
        button.control(Target::Dictate, label, radius, finish.tint).with_tip(label)
    }

    /// The transcript goes underneath, so that Send stays under the pointer when it comes.
    pub(super) fn recorder(&mut self, recorder: &Recorder, width: f64) -> Sketch {
        let (palette, gap) = (self.pen.palette, self.pen.px(GAP));
        let is_listening = recorder.stage == RecorderStage::Listening;
        let [stop, send, cancel] =
            [RecorderControl::Stop, RecorderControl::Send, RecorderControl::Cancel]
                .map(Target::Recorder);
        let stop =
            is_listening.then(|| self.row_button(stop, "Stop", Finish::tinted(palette.danger)));
        let others = [self.send_button(send, recorder.can_send()), self.cancel_button(cancel)];
        let buttons = Sketch::row(stop.into_iter().chain(others), gap);

        let status = self.status(recorder, (width - buttons.size.width - gap).max(0.0));
        let mut sketch = Sketch::row([status, buttons], gap);
        if let RecorderStage::Ready { transcript: Some(words) } = &recorder.stage {
            let lines = if self.state.expanded { usize::MAX } else { MOST_TRANSCRIPT_LINES };
            let flow = Flow::wrapped(width, lines.min(self.room));
            let font = Font::new(12.0, palette.primary);
            sketch.stack(self.pen.text(&format!("“{words}”"), &font, &flow), gap);
        }
        sketch
    }

    /// A red dot shows for just as long as the microphone is on.
    fn status(&mut self, recorder: &Recorder, width: f64) -> Sketch {
        let (palette, side, gap) = (self.pen.palette, self.pen.px(DOT), self.pen.px(GAP));
        let mut well = Sketch::new(width, self.pen.px(ROW_HEIGHT));
        well.fill(well.bounds(), self.pen.px(RADIUS), palette.primary.with_alpha(0.05));
        let inside = well.bounds().inflate(-self.pen.px(TEXT_INSET), 0.0);

        let is_listening = recorder.stage == RecorderStage::Listening;
        let mut dot = Sketch::new(side, side);
        let color = if is_listening { palette.danger } else { palette.primary.with_alpha(0.25) };
        dot.fill(dot.bounds(), side / 2.0, color);
        let (font, room) = (Font::new(12.0, palette.primary), inside.width() - side - gap);
        let words = format!(
            "{}:{:02}  {}",
            recorder.seconds / 60,
            recorder.seconds % 60,
            words_of_recorder(recorder)
        );
        let words = self.pen.label(&words, &font, room.max(0.0));
        well.align(Sketch::row([dot, words], gap), inside, 0.0, 0.5);
        Sketch { is_cut: false, ..well }
    }
}
