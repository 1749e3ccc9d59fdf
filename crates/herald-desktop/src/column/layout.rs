//! How much of a column fits in the work area, and where it goes.

use herald_api::Frame;
use herald_render::{Look, PillView, Size};

use crate::display::Screen;

/// In points, between a column and the edges of the work area.
const MARGIN: f32 = 12.0;
/// In points, between neighbours.
const GAP: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner {
    pub(super) is_left: bool,
    pub(super) is_bottom: bool,
}

impl From<&herald_api::Corner> for Corner {
    fn from(corner: &herald_api::Corner) -> Self {
        use herald_api::Corner::{BottomLeft, BottomRight, TopLeft};
        Self {
            is_left: matches!(corner, TopLeft | BottomLeft),
            is_bottom: matches!(corner, BottomLeft | BottomRight),
        }
    }
}

/// How many of a column's piles show, and the height that they and any pill take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fit {
    pub(super) count: usize,
    height: u32,
}

/// One lane of a screen, which is filled from its top and its bottom.
pub(super) struct Layout<'a> {
    screen: &'a Screen,
    margin: u32,
    pub(super) gap: u32,
    /// The pixels that are taken at the top and at the bottom.
    taken: [u32; 2],
}

impl<'a> Layout<'a> {
    pub(super) fn new(screen: &'a Screen) -> Self {
        let [margin, gap] = [MARGIN, GAP].map(|points| (points * screen.scale).round() as u32);
        Self { screen, margin, gap, taken: [margin; 2] }
    }

    /// A look under which each of this many columns has room for any one pile and a pill.
    pub(super) fn look(&self, columns: usize) -> Look {
        let max_height = self.share(columns).saturating_sub(self.pill_height() + self.gap);
        Look { max_height, ..self.unbounded_look() }
    }

    pub(super) fn has_room_across(&self, left: u32, right: u32) -> bool {
        left + self.gap + right + 2 * self.margin <= self.screen.size.width
    }

    /// Fits each column, given how many piles it lists and whether it has more. All have a right
    /// to an equal share of the height, and may use what the others leave of theirs.
    pub(super) fn fit_all(
        &self,
        columns: &[(usize, bool)],
        mut height_of: impl FnMut(usize, usize) -> u32,
    ) -> Vec<Fit> {
        let mut fits = vec![Fit { count: 0, height: self.share(columns.len()) }; columns.len()];
        // The first round finds what each needs, and the second hands out what is left.
        for _ in 0..2 {
            for (column, &(listed, has_unlisted)) in columns.iter().enumerate() {
                let all: u32 = fits.iter().map(|fit| fit.height + self.gap).sum();
                let room = self.room().saturating_sub(all - fits[column].height - self.gap);
                fits[column] = self.fit(listed, has_unlisted, room, |pile| height_of(column, pile));
            }
        }
        fits
    }

    /// The next free place for a pane, going inwards from `corner`.
    pub(super) fn place(&mut self, corner: Corner, Size { width, height }: Size) -> Frame {
        let (whole, taken) = (self.screen.size, &mut self.taken[usize::from(corner.is_bottom)]);
        let x = if corner.is_left {
            self.margin
        } else {
            whole.width.saturating_sub(self.margin + width)
        };
        let y =
            if corner.is_bottom { whole.height.saturating_sub(*taken + height) } else { *taken };
        *taken += height + self.gap;
        Frame::new(x as i32, y as i32, width, height)
    }

    /// The longest prefix of the piles that fits, leaving room for the pill if one is needed.
    /// The first always fits. Nothing past the first that does not is measured.
    fn fit(
        &self,
        listed: usize,
        has_unlisted: bool,
        room: u32,
        mut height_of: impl FnMut(usize) -> u32,
    ) -> Fit {
        let mut bottoms: Vec<u32> = Vec::new();
        for pile in 0..listed {
            let bottom = bottoms.last().map_or(0, |above| above + self.gap) + height_of(pile);
            if bottom > room && pile > 0 {
                break;
            }
            bottoms.push(bottom);
        }
        let needs_pill = has_unlisted || bottoms.len() < listed;
        let pill = if needs_pill { self.gap + self.pill_height() } else { 0 };
        let fitting = bottoms.partition_point(|bottom| bottom + pill <= room);
        bottoms.truncate(fitting.max(1));
        let height = bottoms.last().map_or(self.pill_height(), |bottom| bottom + pill);
        Fit { count: bottoms.len(), height }
    }

    fn unbounded_look(&self) -> Look {
        let Screen { scale, translucent, theme, is_still, .. } = *self.screen;
        Look {
            theme: theme.unwrap_or_default(),
            scale,
            translucent,
            max_height: u32::MAX,
            is_still,
        }
    }

    fn pill_height(&self) -> u32 {
        PillView::height(&self.unbounded_look())
    }

    fn share(&self, columns: usize) -> u32 {
        ((self.room() + self.gap) / columns.max(1) as u32).saturating_sub(self.gap)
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

    /// How many show of each column's piles, given their heights.
    fn fit(columns: &[&[u32]], has_unlisted: bool) -> Vec<usize> {
        let listed: Vec<_> = columns.iter().map(|heights| (heights.len(), has_unlisted)).collect();
        let fits = Layout::new(&screen()).fit_all(&listed, |column, pile| columns[column][pile]);
        fits.iter().map(|fit| fit.count).collect()
    }

    #[test]
    fn the_pill_takes_room_only_when_something_is_hidden() {
        assert_eq!(fit(&[&[233, 233]], false), [2]);
        assert_eq!(fit(&[&[233, 233]], true), [1]);
        assert_eq!(fit(&[&[233, 233, 1]], false), [1]);
    }

    #[test]
    fn a_small_card_does_not_jump_the_queue() {
        assert_eq!(fit(&[&[100, 400, 20]], false), [1]);
    }

    #[test]
    fn the_first_card_always_shows() {
        assert_eq!(fit(&[&[9000, 20]], false), [1]);
        assert_eq!(fit(&[&[]], true), [0]);
    }

    #[test]
    fn columns_share_the_height_and_one_takes_what_the_other_leaves() {
        assert_eq!(fit(&[&[50; 20], &[50; 20]], false), [3, 3]);
        assert_eq!(fit(&[&[50; 20], &[50]], false), [6, 1]);
        assert_eq!(fit(&[&[50], &[50; 20]], false), [1, 6]);
    }

    #[test]
    fn hidden_cards_are_not_measured() {
        let mut last_measured = 0;
        let fits = Layout::new(&screen()).fit_all(&[(1000, false)], |_, pile| {
            last_measured = pile.max(last_measured);
            100
        });
        assert_eq!((fits[0].count, last_measured), (4, 4));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn panes_stay_apart_and_on_screen(
            columns in prop::collection::vec(
                (prop::collection::vec(1..=500_u32, 0..20), any::<bool>(), any::<bool>()),
                1..=4,
            ),
        ) {
            let screen = screen();
            let mut layout = Layout::new(&screen);
            let tallest = layout.look(columns.len()).max_height;
            let height_of = |column: usize, pile: usize| columns[column].0[pile].min(tallest);
            let listed: Vec<_> = columns.iter().map(|it| (it.0.len(), it.1)).collect();

            let mut frames = Vec::new();
            for (column, fit) in layout.fit_all(&listed, height_of).into_iter().enumerate() {
                let (ref piles, has_unlisted, is_bottom) = columns[column];
                let pill = (has_unlisted || fit.count < piles.len()).then(|| layout.pill_height());
                for height in (0..fit.count).map(|pile| height_of(column, pile)).chain(pill) {
                    let corner = Corner { is_left: false, is_bottom };
                    frames.push(layout.place(corner, Size { width: 380, height }));
                }
            }
            frames.sort_by_key(|frame| frame.y);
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
