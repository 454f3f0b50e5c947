//! A small synthesiser: noise, ringing partials and brass, mixed into a track. Times are in seconds, pitches in hertz.

use std::f32::consts::PI;

/// Samples a second.
pub const RATE: u32 = 22_050;
const TICK: f32 = 1.0 / RATE as f32;
const HIGHEST_PEAK: f32 = 0.9;
/// The share of its level at which a fading voice can be dropped unheard.
const FADED: f32 = 0.002;

/// When a voice sounds, and how loudly: it rises to its level, holds it, and fades away.
#[derive(Clone, Copy)]
pub struct Shape {
    pub at: f32,
    pub level: f32,
    pub rise: f32,
    pub hold: f32,
    pub fade: f32,
}

impl Shape {
    /// Something struck. Its rise is just long enough not to click.
    pub fn hit(at: f32, level: f32) -> Self {
        Self { at, level, rise: 0.002, hold: 0.0, fade: 0.1 }
    }
}

pub struct Track {
    samples: Vec<f32>,
    chance: Chance,
}

impl Track {
    pub fn new(seconds: f32, seed: u32) -> Self {
        Self { samples: vec![0.0; ticks(seconds)], chance: Chance(seed.into()) }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.chance.fraction()
    }

    /// A band of noise about an octave wide.
    pub fn noise(&mut self, pitch: f32, shape: Shape) {
        self.sweep(pitch, pitch, shape);
    }

    /// A band of noise that glides between two pitches. The filter is stable only below 4 kHz.
    pub fn sweep(&mut self, from: f32, to: f32, shape: Shape) {
        const WIDTH: f32 = 0.6;
        let glide = (to / from).powf(TICK / (shape.rise + shape.hold + shape.fade));
        // A low band passes less of the noise, and is given more to make up for it.
        let drive = (1500.0 / from).sqrt();
        let mut tuning = 2.0 * (PI * from * TICK).sin();
        let mut band = 0.0;
        let mut low = 0.0;
        let mut softened = 0.0;
        self.mix(shape, |chance, _| {
            let white = drive * (2.0 * chance.fraction() - 1.0);
            tuning *= glide;
            low += tuning * band;
            band += tuning * (white - low - WIDTH * band);
            softened += 0.7 * tuning * (band - softened);
            softened
        });
    }

    /// One damped partial.
    pub fn ring(&mut self, pitch: f32, shape: Shape) {
        let mut sine = Sine::new(pitch);
        self.mix(shape, |_, _| sine.advance());
    }

    /// A blown note. Like real brass it grows brighter as it grows louder, up to a `brightness` short of 1.
    pub fn brass(&mut self, pitch: f32, brightness: f32, shape: Shape) {
        let mut harmonics: [Sine; 7] = std::array::from_fn(|index| Sine::new(pitch * (index + 1) as f32));
        self.mix(shape, |chance, swell| {
            let breath = 0.97 + 0.06 * chance.fraction();
            let mut weight = 1.0;
            let mut sum = 0.0;
            for harmonic in &mut harmonics {
                sum += weight * harmonic.advance();
                weight *= brightness * (0.4 + 0.6 * swell);
            }
            sum * breath
        });
    }

    pub fn footfall(&mut self, at: f32, level: f32) {
        let ground = self.between(260.0, 520.0);
        self.noise(ground, Shape { rise: 0.005, ..Shape::hit(at, level) });
        self.noise(ground * 3.5, Shape { rise: 0.012, ..Shape::hit(at, 0.25 * level) });
    }

    pub fn hoof(&mut self, beat: f32, level: f32) {
        let at = beat + self.between(0.0, 0.012);
        let hollow = self.between(480.0, 720.0);
        self.ring(hollow, Shape { fade: 0.045, ..Shape::hit(at, 0.4 * level) });
        self.noise(hollow * 2.0, Shape { fade: 0.04, ..Shape::hit(at, 0.6 * level) });
        self.noise(hollow / 2.5, Shape::hit(at, level));
    }

    pub fn drum(&mut self, at: f32, level: f32) {
        // The modes of a round skin, then the rattle of its snares.
        for mode in [1.0, 1.59, 2.14, 2.65] {
            self.ring(185.0 * mode, Shape { fade: 0.3 / mode, ..Shape::hit(at, level / mode) });
        }
        self.noise(1800.0, Shape { fade: 0.18, ..Shape::hit(at, 0.5 * level) });
    }

    /// Repeats the track after `delay`, duller and weaker each time, as a far hillside would.
    pub fn echo(&mut self, delay: f32, level: f32) {
        // Two unrelated delays blur into a tail, where one alone would flutter.
        for gap in [ticks(delay), ticks(delay * 0.37)] {
            let mut dulled = 0.0;
            for index in gap..self.samples.len() {
                dulled += 0.25 * (self.samples[index - gap] - dulled);
                self.samples[index] += level * dulled;
            }
        }
    }

    /// The samples, scaled so that their loudest stretch has this root mean square, unless that would clip.
    pub fn finish(mut self, loudness: f32) -> Vec<f32> {
        // Taking out the slow drift removes any offset, and bass that a small speaker could only rattle with.
        let mut drift = 0.0;
        for sample in &mut self.samples {
            drift += 0.02 * (*sample - drift);
            *sample -= drift;
        }
        let ending = ticks(0.08);
        for (index, sample) in self.samples.iter_mut().rev().take(ending).enumerate() {
            *sample *= ease(index as f32 / ending as f32);
        }
        let stretch = ticks(0.3);
        let stretches = self.samples.windows(stretch).step_by(stretch / 4);
        let energies = stretches.map(|samples| samples.iter().map(|sample| sample * sample).sum());
        let loudest = (energies.fold(f32::EPSILON, f32::max) / stretch as f32).sqrt();
        let peak = self.samples.iter().map(|sample| sample.abs()).fold(f32::EPSILON, f32::max);
        let gain = (loudness / loudest).min(HIGHEST_PEAK / peak);
        self.samples.iter().map(|sample| (sample * gain).clamp(-HIGHEST_PEAK, HIGHEST_PEAK)).collect()
    }

    /// Adds a voice over its own span alone. `wave` is told how far the voice has swelled, from 0 to 1.
    fn mix(&mut self, shape: Shape, mut wave: impl FnMut(&mut Chance, f32) -> f32) {
        let risen = ticks(shape.rise);
        let held = risen + ticks(shape.hold);
        let span = held + ticks(shape.fade);
        let decay = FADED.powf(TICK / shape.fade);
        let mut swell = 0.0;
        for (age, sample) in self.samples.iter_mut().skip(ticks(shape.at)).take(span).enumerate() {
            if age <= risen {
                swell = ease((age + 1) as f32 / (risen + 1) as f32);
            } else if age > held {
                swell *= decay;
            }
            *sample += shape.level * swell * wave(&mut self.chance, swell);
        }
    }
}

/// A linear congruential generator, of which only the well-mixed top bits are used.
struct Chance(u64);

impl Chance {
    fn fraction(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}

/// A sine wave made by turning a point about a circle, which is far cheaper than calling `sin`.
struct Sine {
    turn: f32,
    across: f32,
    up: f32,
}

impl Sine {
    fn new(pitch: f32) -> Self {
        let half_angle = PI * pitch * TICK;
        Self { turn: 2.0 * half_angle.sin(), across: half_angle.cos(), up: 0.0 }
    }

    fn advance(&mut self) -> f32 {
        self.across -= self.turn * self.up;
        self.up += self.turn * self.across;
        self.up
    }
}

fn ticks(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn ease(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}
