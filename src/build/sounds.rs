//! Synthesises the game's few sounds from noise and decaying tones.

use std::f32::consts::TAU;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::Result;

const RATE: u32 = 16_000;

/// A short sound within a longer one.
struct Knock {
    /// Seconds from the start.
    at: f32,
    /// Seconds to fade to about a third.
    decay: f32,
    pitch: f32,
    /// How much is noise rather than tone.
    rasp: f32,
}

pub fn build(out: &Path) -> Result {
    let knocks = |times: &[f32], decay, pitch: f32, rasp| -> Vec<Knock> {
        let detuned = |index: usize| pitch * (1.0 + 0.13 * (index * 7 % 5) as f32);
        times.iter().enumerate().map(|(index, &at)| Knock { at, decay, pitch: detuned(index), rasp }).collect()
    };
    write(out, "march", &knocks(&[0.0, 0.16, 0.32], 0.035, 110.0, 0.35))?;
    write(out, "volley", &knocks(&[0.0, 0.04, 0.07, 0.13, 0.16, 0.24], 0.09, 140.0, 0.95))?;
    write(out, "clash", &knocks(&[0.0, 0.03, 0.12, 0.2], 0.06, 1900.0, 0.25))?;
    write(out, "dice", &knocks(&[0.0, 0.08, 0.14, 0.18, 0.21], 0.008, 900.0, 0.5))
}

fn write(out: &Path, name: &str, knocks: &[Knock]) -> Result {
    let spec = WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut file = WavWriter::create(out.join(name).with_extension("wav"), spec)?;
    let seconds = knocks.iter().map(|knock| knock.at + knock.decay * 6.0).fold(0.0, f32::max);
    let mut bits = 1_u32;
    let mut rumble = 0.0;
    for sample in 0..(seconds * RATE as f32) as u32 {
        bits = bits.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        rumble += (bits.cast_signed() as f32 / i32::MAX as f32 - rumble) * 0.3;
        let level = |knock: &Knock| {
            let age = sample as f32 / RATE as f32 - knock.at;
            let wave = (age * knock.pitch * TAU).sin() * (1.0 - knock.rasp) + rumble * 2.0 * knock.rasp;
            if age < 0.0 { 0.0 } else { wave * (-age / knock.decay).exp() }
        };
        file.write_sample(((knocks.iter().map(level).sum::<f32>() * 0.4).tanh() * f32::from(i16::MAX)) as i16)?;
    }
    Ok(file.finalize()?)
}
