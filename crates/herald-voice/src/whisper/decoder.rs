//! Turns encoded audio into tokens, always taking the likeliest next one.

use std::ops::Range;
use std::path::Path;

use rten::{Value, ValueOrView};
use rten_tensor::NdTensor;

use super::network::Network;
use super::vocabulary::TEXT_TOKENS;
use super::{Error, SAMPLE_RATE, transcript};

const END: usize = TEXT_TOKENS;
const START: usize = 50_258;
const ENGLISH: usize = 50_259;
const LANGUAGES: Range<usize> = ENGLISH..50_358;
const TRANSCRIBE: usize = 50_359;
const CONTEXT: usize = 50_361;
const NO_SPEECH: usize = 50_362;
const NO_TIMESTAMPS: usize = 50_363;
const TOKENS: usize = 51_865;

const SCORES: &str = "logits";
const LAYERS: usize = 6;
const EMPTY_CACHE: [usize; 4] = [1, 8, 0, 64];
/// The model has 448 positions, and the prompt with its context takes under 30.
const MOST_TOKENS: usize = 418;
/// Faster than anyone speaks, even in a script that takes several tokens a word.
const TOKENS_PER_SECOND: usize = 16;

/// A word or two says little about its language, and a wrong guess garbles it.
const SURE_OF_LANGUAGE: f32 = 0.9;
const LIKELY_NO_SPEECH: f32 = 0.6;
const FLUENT_TOKENS: usize = 12;
const SURE_OF_TEXT: f32 = -0.3;

pub(super) struct Decoder {
    network: Network,
    /// Keys and values of the tokens so far, which grow with every step.
    token_slots: Vec<Slot>,
    /// Keys and values of the audio, which only the first step computes.
    audio_slots: Vec<Slot>,
}

/// The names under which one cached tensor leaves a step and enters the next.
struct Slot {
    input: String,
    output: String,
}

/// The attention cache of one window.
struct Decoding<'a> {
    decoder: &'a Decoder,
    audio: &'a Value,
    started: bool,
    token_cache: Vec<Value>,
    audio_cache: Vec<Value>,
}

impl Decoder {
    pub(super) fn load(file: &Path) -> Result<Self, Error> {
        let network = Network::load(file, SCORES)?;
        Ok(Self { network, token_slots: slots("decoder"), audio_slots: slots("encoder") })
    }

    /// Reads `audio`, which was encoded from so many `samples`. `None` for noise.
    pub(super) fn decode(&self, audio: &Value, samples: usize) -> Result<Option<Reading>, Error> {
        let mut decoding = Decoding::new(self, audio);
        let opening = decoding.step(&[START])?;
        let after_start = decoding.token_cache.clone();
        let languages = plausible_languages(&opening);
        let mut readings = Vec::new();
        for &language in &languages {
            decoding.token_cache.clone_from(&after_start);
            readings.push(decoding.read(language, samples)?);
        }
        let best = readings.into_iter().max_by(|a, b| a.confidence.total_cmp(&b.confidence));
        let sounds_like_noise = probability(&opening, NO_SPEECH) > LIKELY_NO_SPEECH;
        let heard = best.filter(|reading| !sounds_like_noise || reading.is_fluent());
        Ok(heard.map(|reading| Reading { may_be_english: languages.contains(&ENGLISH), ..reading }))
    }

    /// Reads `audio` as if the tokens of `context` had just been said.
    pub(super) fn decode_english_after(
        &self,
        context: &[usize],
        audio: &Value,
        samples: usize,
    ) -> Result<Reading, Error> {
        let mut decoding = Decoding::new(self, audio);
        decoding.step(&[&[CONTEXT], context, &[START]].concat())?;
        decoding.read(ENGLISH, samples)
    }
}

/// The audio taken as one language.
pub(super) struct Reading {
    pub(super) tokens: Vec<usize>,
    pub(super) may_be_english: bool,
    /// The mean logarithm of the tokens' probabilities.
    confidence: f32,
}

impl Reading {
    pub(super) fn is_sure(&self) -> bool {
        self.confidence > SURE_OF_TEXT
    }

    /// What the model makes up for noise is short or hesitant.
    fn is_fluent(&self) -> bool {
        self.tokens.len() >= FLUENT_TOKENS && self.is_sure()
    }
}

fn slots(attention: &str) -> Vec<Slot> {
    let slot = |layer, kind| Slot {
        input: format!("past_key_values.{layer}.{attention}.{kind}"),
        output: format!("present.{layer}.{attention}.{kind}"),
    };
    (0..LAYERS).flat_map(|layer| [slot(layer, "key"), slot(layer, "value")]).collect()
}

impl<'a> Decoding<'a> {
    fn new(decoder: &'a Decoder, audio: &'a Value) -> Self {
        let empty = |slots: &[Slot]| {
            slots.iter().map(|_| NdTensor::<f32, 4>::zeros(EMPTY_CACHE).into()).collect()
        };
        let (token_cache, audio_cache) = (empty(&decoder.token_slots), empty(&decoder.audio_slots));
        Self { decoder, audio, started: false, token_cache, audio_cache }
    }

    fn read(&mut self, language: usize, samples: usize) -> Result<Reading, Error> {
        let most_tokens = MOST_TOKENS.min((samples / SAMPLE_RATE + 1) * TOKENS_PER_SECOND);
        self.step(&[language])?;
        self.step(&[TRANSCRIBE])?;
        let mut tokens = Vec::new();
        let mut log_probabilities = Vec::new();
        while tokens.len() < most_tokens {
            let scores = self.step(&[tokens.last().copied().unwrap_or(NO_TIMESTAMPS)])?;
            let token = likeliest(&scores[..=END]);
            log_probabilities.push(probability(&scores[..=END], token).ln());
            if token == END {
                break;
            }
            tokens.push(token);
            if let Some(length) = transcript::length_before_loop(&tokens) {
                tokens.truncate(length);
                log_probabilities.truncate(length);
                break;
            }
        }
        let confidence = log_probabilities.iter().sum::<f32>() / log_probabilities.len() as f32;
        Ok(Reading { tokens, may_be_english: language == ENGLISH, confidence })
    }

    /// Scores every token as the one after `tokens`. Only the first step can take several.
    fn step(&mut self, tokens: &[usize]) -> Result<Vec<f32>, Error> {
        let ids: Vec<i32> = tokens.iter().map(|&token| token as i32).collect();
        let Decoder { network, token_slots, audio_slots } = self.decoder;
        let mut inputs: Vec<(&str, ValueOrView)> = vec![
            ("input_ids", NdTensor::from_data([1, tokens.len()], ids).into()),
            ("encoder_hidden_states", self.audio.into()),
            ("use_cache_branch", NdTensor::from([i32::from(self.started)]).into()),
        ];
        let token_cache = self.token_cache.drain(..).map(ValueOrView::Value);
        let cache = token_cache.chain(self.audio_cache.iter().map(ValueOrView::from));
        let slots = token_slots.iter().chain(audio_slots);
        inputs.extend(slots.clone().map(|slot| slot.input.as_str()).zip(cache));

        let changing = token_slots.len() + if self.started { 0 } else { audio_slots.len() };
        let mut outputs = vec![SCORES];
        outputs.extend(slots.take(changing).map(|slot| slot.output.as_str()));
        let mut values = network.run(inputs, &outputs)?;

        let mut scores = network.numbers(&values.remove(0))?;
        if scores.len() != tokens.len() * TOKENS {
            return Err(network.failure("it is another model than whisper-base"));
        }
        if !self.started {
            self.audio_cache = values.split_off(token_slots.len());
            self.started = true;
        }
        self.token_cache = values;
        Ok(scores.split_off(scores.len() - TOKENS))
    }
}

/// The likeliest language, and English too when that one is in doubt.
fn plausible_languages(opening: &[f32]) -> Vec<usize> {
    let scores = &opening[LANGUAGES];
    let best = likeliest(scores);
    let mut languages = vec![LANGUAGES.start + best];
    if languages != [ENGLISH] && probability(scores, best) < SURE_OF_LANGUAGE {
        languages.push(ENGLISH);
    }
    languages
}

fn likeliest(scores: &[f32]) -> usize {
    (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or_default()
}

fn probability(scores: &[f32], token: usize) -> f32 {
    scores.iter().map(|score| (score - scores[token]).exp()).sum::<f32>().recip()
}
