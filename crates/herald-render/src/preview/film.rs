//! The first seconds of a banner's motion, as an animated PNG.

use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::scene::Card;
use jiff::ZonedDateTime;

use super::pile_of;
use crate::{CardViews, Easel, Look, PileView, Pose, Renderer};

const FRAMES_PER_SECOND: u16 = 20;
const FRAMES: u32 = 4 * FRAMES_PER_SECOND as u32;

impl Renderer {
    /// Takes the renderer, whose clock it runs ahead. The picture starts again at its end.
    pub fn film(
        mut self,
        card: Arc<Card>,
        pose: &Pose,
        now: &ZonedDateTime,
    ) -> Result<Vec<u8>, png::EncodingError> {
        let look = Look { is_still: false, ..Look::unbounded(pose.theme, pose.scale) };
        let (mut pile, mut views) = (PileView::new(pile_of(card, pose)), CardViews::new());
        let start = Instant::now();
        let mut shoot = |frame: u32| {
            self.set_moment(start + Duration::from_secs(frame.into()) / FRAMES_PER_SECOND.into());
            let mut easel = Easel { renderer: &mut self, views: &mut views, look, now };
            pile.draw(&mut easel).expect("the pile has a card").image
        };

        let (mut file, first) = (Vec::new(), shoot(0));
        let mut encoder = png::Encoder::new(&mut file, first.width, first.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.set_animated(FRAMES, 0)?;
        encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
        let mut writer = encoder.write_header()?;
        for image in [first].into_iter().chain((1..FRAMES).map(shoot)) {
            writer.write_image_data(&image.into_straight())?;
        }
        writer.finish().map(|()| file)
    }
}
