//! Which cards fit in the work area, and where they go.

use herald_api::Frame;
use herald_render::{Look, Size};

use crate::display::Screen;

/// In points, between the column and the edges of the work area.
const MARGIN: f32 = 12.0;
/// In points, between neighbours.
const GAP: f32 = 10.0;

/// The space in the top-right corner of a screen.
pub(super) struct Layout {
    screen: Screen,
    margin: u32,
    gap: u32,
}

impl Layout {
    pub(super) fn new(screen: Screen) -> Self {
        let pixels = |points: f32| (points * screen.scale).round() as u32;
        Self { screen, margin: pixels(MARGIN), gap: pixels(GAP) }
    }

    /// A look under which any one card fits beside a pill of this height.
    pub(super) fn look(&self, pill_height: u32) -> Look {
        let Screen { scale, translucent, theme, .. } = self.screen;
        let max_height = self.room().saturating_sub(pill_height + self.gap);
        Look { theme: theme.unwrap_or_default(), scale, translucent, max_height }
    }

    /// The longest prefix of `claims` that fits, leaving room for the pill if one is needed.
    /// The first always fits. Nothing past the first that does not is measured.
    pub(super) fn fit<T: Copy>(
        &self,
        claims: &[T],
        has_unlisted: bool,
        pill_height: u32,
        mut height_of: impl FnMut(T) -> u32,
    ) -> usize {
        let mut bottoms: Vec<u32> = Vec::new();
        for &claim in claims {
            let bottom = bottoms.last().map_or(0, |above| above + self.gap) + height_of(claim);
            if bottom > self.room() {
                break;
            }
            bottoms.push(bottom);
        }
        if has_unlisted || bottoms.len() < claims.len() {
            bottoms.retain(|bottom| bottom + self.gap + pill_height <= self.room());
        }
        bottoms.len().max(1).min(claims.len())
    }

    /// Frames for these sizes, from the corner down.
    pub(super) fn stack(&self, sizes: impl IntoIterator<Item = Size>) -> Vec<Frame> {
        let mut top = self.margin;
        let frame = |Size { width, height }| {
            let left = self.screen.size.width.saturating_sub(self.margin + width);
            let frame = Frame::new(left as i32, top as i32, width, height);
            top += height + self.gap;
            frame
        };
        sizes.into_iter().map(frame).collect()
    }

    fn room(&self) -> u32 {
        self.screen.size.height.saturating_sub(2 * self.margin)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::samples::screen;

    const PILL: u32 = 30;

    fn fit(heights: &[u32], has_unlisted: bool) -> usize {
        Layout::new(screen()).fit(heights, has_unlisted, PILL, |height| height)
    }

    #[test]
    fn the_pill_takes_room_only_when_something_is_hidden() {
        assert_eq!(fit(&[233, 233], false), 2);
        assert_eq!(fit(&[233, 233], true), 1);
        assert_eq!(fit(&[233, 233, 1], false), 1);
    }

    #[test]
    fn a_small_card_does_not_jump_the_queue() {
        assert_eq!(fit(&[100, 400, 20], false), 1);
    }

    #[test]
    fn the_first_card_always_shows() {
        assert_eq!(fit(&[9000, 20], false), 1);
        assert_eq!(fit(&[], true), 0);
    }

    #[test]
    fn hidden_cards_are_not_measured() {
        let mut measured = 0;
        let shown = Layout::new(screen()).fit(&[100; 1000], false, PILL, |height| {
            measured += 1;
            height
        });
        assert_eq!((shown, measured), (4, 5));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn panes_stay_apart_and_on_screen(
            heights in prop::collection::vec(1..=436_u32, 0..20),
            has_unlisted: bool,
        ) {
            let shown = fit(&heights, has_unlisted);
            let pill = (has_unlisted || shown < heights.len()).then_some(PILL);
            let heights = heights[..shown].iter().copied().chain(pill);
            let frames = Layout::new(screen()).stack(heights.map(|height| Size { width: 380, height }));

            let mut free_from = 0;
            for frame in frames {
                prop_assert!(frame.y > free_from);
                prop_assert_eq!(frame.x, 1000 - 12 - 380);
                free_from = frame.y + frame.height as i32;
            }
            prop_assert!(free_from <= 500 - 12);
        }
    }
}
