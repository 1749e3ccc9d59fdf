//! The sounds that go by name. Pitches come from C major, so any two sit well in a row.

use super::synthesis::Chime;

const C3: f32 = 130.81;
const G3: f32 = 196.0;
const A3: f32 = 220.0;
const C4: f32 = 261.63;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const G4: f32 = 392.0;
const A4: f32 = 440.0;
const C5: f32 = 523.25;
const D5: f32 = 587.33;
const E5: f32 = 659.26;
const G5: f32 = 783.99;
const A5: f32 = 880.0;
const C6: f32 = 1046.5;
const E6: f32 = 1318.5;
const G6: f32 = 1568.0;
const C7: f32 = 2093.0;

const PURE: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.06)];
/// Two close partials shimmer.
const GLASS: &[(f32, f32)] = &[(1.0, 1.0), (1.003, 0.3), (2.32, 0.2), (4.25, 0.05)];
const METAL: &[(f32, f32)] = &[(1.0, 1.0), (2.76, 0.12)];
const WOOD: &[(f32, f32)] = &[(1.0, 1.0), (4.0, 0.25), (9.2, 0.03)];
const PIPE: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.2), (3.0, 0.15), (5.0, 0.02)];
/// Rich enough for a low note to be heard on a laptop.
const STRING: &[(f32, f32)] = &[(1.0, 0.8), (2.0, 1.0), (3.0, 0.7), (4.0, 0.4), (6.0, 0.15)];
const HORN: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.45), (3.0, 0.2), (4.0, 0.07)];

pub(super) fn named(name: &str) -> Option<Chime> {
    let struck = |notes, partials, decay| Chime {
        notes,
        partials,
        attack: 0.004,
        decay,
        slide: 1.0,
        flutter: 0.0,
    };
    Some(match name {
        "Basso" => Chime { attack: 0.01, ..struck(&[(0.0, G3), (0.13, C3)], STRING, 0.13) },
        "Blow" => Chime { attack: 0.12, ..struck(&[(0.0, D5), (0.0, G4)], PIPE, 0.12) },
        "Bottle" => Chime { attack: 0.02, slide: 0.85, ..struck(&[(0.0, E4)], PIPE, 0.08) },
        "Frog" => {
            Chime { slide: 0.7, flutter: 55.0, ..struck(&[(0.0, D4), (0.14, G4)], HORN, 0.05) }
        }
        "Funk" => Chime { slide: 0.9, ..struck(&[(0.0, A3), (0.11, A4)], STRING, 0.07) },
        "Glass" => struck(&[(0.0, C6), (0.08, G6)], GLASS, 0.17),
        "Hero" => {
            let fanfare = &[(0.0, C5), (0.08, E5), (0.16, G5), (0.24, C6)];
            Chime { attack: 0.012, ..struck(fanfare, HORN, 0.14) }
        }
        "Morse" => {
            Chime { attack: 0.01, ..struck(&[(0.0, A5), (0.1, A5), (0.2, A5)], PURE, 0.025) }
        }
        "Ping" => struck(&[(0.0, E6)], METAL, 0.15),
        "Pop" => Chime { slide: 0.4, ..struck(&[(0.0, G5)], PURE, 0.035) },
        "Purr" => Chime { attack: 0.09, flutter: 24.0, ..struck(&[(0.0, C4)], HORN, 0.13) },
        "Sosumi" => struck(&[(0.0, A5), (0.09, E5), (0.09, C5)], WOOD, 0.08),
        "Submarine" => {
            Chime { attack: 0.008, slide: 1.04, flutter: 4.0, ..struck(&[(0.0, E5)], PURE, 0.22) }
        }
        "Tink" => Chime { attack: 0.002, ..struck(&[(0.0, C7)], METAL, 0.04) },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use herald_api::sound::NAMES;

    use super::named;

    #[test]
    fn every_name_has_a_short_clean_chime_of_its_own() {
        let mut heard = BTreeSet::new();
        for name in NAMES {
            let clip = named(name).expect(name).render();
            let levels: Vec<_> = clip.samples.iter().map(|&it| f32::from(it) / 32768.0).collect();
            let peak = |levels: &[f32]| levels.iter().fold(0.0, |peak, it| it.abs().max(peak));

            assert!((0.15..1.2).contains(&clip.duration().as_secs_f32()), "{name}");
            assert!((0.15..0.7).contains(&peak(&levels)), "{name} peaks at {}", peak(&levels));
            assert!(peak(&levels[..3]).max(peak(&levels[levels.len() - 3..])) < 0.002, "{name}");
            // A click is a corner, and no tone in these bends as sharply.
            let bends: Vec<_> = levels.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]).collect();
            assert!(peak(&bends) < 0.08, "{name} bends by {}", peak(&bends));
            assert!(heard.insert(clip.samples), "{name}");
        }
    }
}
