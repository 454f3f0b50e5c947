//! What each sound is made of.

use super::synth::{Shape, Track};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    March,
    Hooves,
    Gallop,
    Bows,
    Muskets,
    Engine,
    Spell,
    Clash,
    Dice,
    Rout,
    Victory,
}

impl Sound {
    pub const ALL: [Self; 11] = {
        use Sound::*;
        [March, Hooves, Gallop, Bows, Muskets, Engine, Spell, Clash, Dice, Rout, Victory]
    };

    /// Mono, within -1..1. Each `take` differs a little, so that a repeated sound does not tire the ear.
    pub fn samples(self, take: u32) -> Vec<f32> {
        // The sounds heard most often are the quietest.
        match self {
            Self::March => march(Track::new(0.8, take)).finish(0.04),
            Self::Hooves => hooves(Track::new(0.8, take)).finish(0.04),
            Self::Gallop => gallop(Track::new(1.0, take)).finish(0.08),
            Self::Bows => bows(Track::new(1.0, take)).finish(0.085),
            Self::Muskets => muskets(Track::new(1.4, take)).finish(0.1),
            Self::Engine => engine(Track::new(1.4, take)).finish(0.14),
            Self::Spell => spell(Track::new(1.1, take)).finish(0.08),
            Self::Clash => clash(Track::new(0.8, take)).finish(0.08),
            Self::Dice => dice(Track::new(0.4, take)).finish(0.033),
            Self::Rout => rout(Track::new(1.5, take)).finish(0.08),
            Self::Victory => victory(Track::new(2.5, take)).finish(0.1),
        }
    }
}

fn march(mut track: Track) -> Track {
    for (step, weight) in [(0.01, 1.0), (0.39, 0.8)] {
        track.drum(step, 0.2 * weight);
        for _ in 0..10 {
            let at = step + track.between(0.0, 0.08);
            track.footfall(at, 0.5 * weight);
            let buckle = track.between(2300.0, 3600.0);
            let jostled = at + track.between(0.04, 0.16);
            track.ring(buckle, Shape::hit(jostled, 0.016));
        }
    }
    track
}

fn hooves(mut track: Track) -> Track {
    for horse in [1.0, 0.55, 0.35] {
        let lag = (1.0 - horse) * track.between(0.07, 0.14);
        for (beat, weight) in [(0.0, 1.0), (0.19, 0.7), (0.38, 0.9), (0.57, 0.55)] {
            track.hoof(lag + beat, horse * weight);
        }
    }
    track
}

fn gallop(mut track: Track) -> Track {
    for horse in [1.0, 0.6, 0.5, 0.4] {
        let lag = (1.0 - horse) * track.between(0.02, 0.16);
        // Three beats and a leap make each stride.
        for beat in [0.0, 0.06, 0.13, 0.31, 0.37, 0.44, 0.62, 0.68, 0.75] {
            track.hoof(lag + beat, horse * (0.25 + beat));
        }
    }
    track.sweep(150.0, 260.0, Shape { rise: 0.72, fade: 0.45, ..Shape::hit(0.0, 0.5) });
    track
}

fn bows(mut track: Track) -> Track {
    for archer in 0..7 {
        let loosed = archer as f32 * 0.028 + track.between(0.0, 0.025);
        let string = track.between(170.0, 250.0);
        for harmonic in [1.0, 2.0, 3.0, 5.0] {
            track.ring(string * harmonic, Shape { fade: 0.22, ..Shape::hit(loosed, 0.4 / harmonic) });
        }
        track.noise(1200.0, Shape { fade: 0.03, ..Shape::hit(loosed, 0.4) });
        let landed = loosed + track.between(0.6, 0.7);
        track.footfall(landed, 0.8);
        track.ring(string * 3.0, Shape { fade: 0.04, ..Shape::hit(landed, 0.25) });
    }
    track.sweep(2600.0, 1200.0, Shape { rise: 0.25, hold: 0.08, fade: 0.5, ..Shape::hit(0.1, 0.32) });
    track
}

fn muskets(mut track: Track) -> Track {
    for file in 0..12 {
        let at = file as f32 * 0.042 + track.between(0.0, 0.035);
        let level = track.between(0.6, 1.0) - file as f32 * 0.03;
        let crack = track.between(900.0, 1600.0);
        track.noise(crack, Shape { fade: 0.06, ..Shape::hit(at, level) });
        track.sweep(400.0, 180.0, Shape { fade: 0.2, ..Shape::hit(at, level) });
    }
    track.sweep(280.0, 150.0, Shape { rise: 0.4, fade: 1.5, ..Shape::hit(0.1, 0.25) });
    track.echo(0.27, 0.3);
    track
}

fn engine(mut track: Track) -> Track {
    let thump = track.between(80.0, 95.0);
    // The upper partials suggest the lowest on a speaker that cannot play it.
    for partial in [1.0, 1.9, 2.7, 3.8] {
        track.ring(thump * partial, Shape { rise: 0.004, fade: 0.4, ..Shape::hit(0.0, 0.3) });
    }
    track.sweep(750.0, 150.0, Shape { hold: 0.05, fade: 0.5, ..Shape::hit(0.0, 1.3) });
    track.sweep(360.0, 150.0, Shape { rise: 0.08, fade: 2.0, ..Shape::hit(0.0, 0.8) });
    track.echo(0.31, 0.3);
    track
}

fn spell(mut track: Track) -> Track {
    let burst = 0.5;
    track.sweep(240.0, 2800.0, Shape { rise: burst, fade: 0.15, ..Shape::hit(0.0, 0.17) });
    track.sweep(550.0, 180.0, Shape { rise: 0.02, fade: 0.5, ..Shape::hit(burst, 1.0) });
    let root = track.between(490.0, 560.0);
    for interval in [1.0, 1.5, 2.0, 2.25, 3.0] {
        let at = burst + 0.05 * (interval - 1.0);
        track.ring(root * interval, Shape { rise: 0.015, fade: 0.7, ..Shape::hit(at, 0.16 / interval) });
    }
    track.echo(0.13, 0.25);
    track
}

fn clash(mut track: Track) -> Track {
    for shield in [0.0, 0.03, 0.08] {
        let board = track.between(170.0, 260.0);
        track.ring(board, Shape::hit(shield, 0.5));
        track.noise(board * 2.0, Shape { fade: 0.16, ..Shape::hit(shield, 1.0) });
    }
    for (beat, level) in [(0.03, 0.3), (0.12, 0.22), (0.24, 0.26), (0.37, 0.15)] {
        let at = beat + track.between(0.0, 0.05);
        let blade = track.between(780.0, 1100.0);
        track.noise(2400.0, Shape { fade: 0.05, ..Shape::hit(at, 2.0 * level) });
        for partial in [1.0, 1.47, 2.09, 2.14, 2.76, 3.61] {
            track.ring(blade * partial, Shape { fade: 0.45, ..Shape::hit(at, 0.7 * level / partial.sqrt()) });
        }
    }
    track
}

fn dice(mut track: Track) -> Track {
    for thrown in [0.0, 0.04] {
        let mut at = thrown;
        let mut gap = track.between(0.08, 0.1);
        for level in [1.0, 0.65, 0.45, 0.3, 0.15] {
            let knock = track.between(1100.0, 1600.0);
            track.ring(knock, Shape { fade: 0.018, ..Shape::hit(at, 0.3 * level) });
            track.ring(knock / 4.0, Shape { fade: 0.04, ..Shape::hit(at, 0.35 * level) });
            track.noise(knock / 1.5, Shape { fade: 0.035, ..Shape::hit(at, level) });
            at += gap;
            gap *= 0.75;
        }
    }
    track
}

fn rout(mut track: Track) -> Track {
    let horn = track.between(72.0, 75.0);
    for (at, harmonic, hold) in [(0.0, 6.0, 0.14), (0.24, 5.0, 0.12), (0.46, 4.0, 0.12), (0.7, 3.0, 0.3)] {
        track.brass(horn * harmonic, 0.55, Shape { rise: 0.05, hold, fade: 0.3, ..Shape::hit(at, 0.3 - 0.1 * at) });
    }
    for _ in 0..30 {
        let at = track.between(0.05, 1.3);
        track.footfall(at, 0.7 * (1.5 - at));
    }
    track.echo(0.19, 0.2);
    track
}

fn victory(mut track: Track) -> Track {
    // A trumpet without valves has only the harmonics of its one length of tube.
    let tube = track.between(72.5, 74.0);
    let call = [(0.0, 4.0), (0.27, 6.0), (0.4, 5.0), (0.53, 6.0), (0.8, 8.0), (1.07, 9.0)];
    for (at, harmonic) in call {
        track.brass(tube * harmonic, 0.65, Shape { rise: 0.025, hold: 0.08, fade: 0.25, ..Shape::hit(at, 0.3) });
    }
    // The lower two are a shade out of tune, so that the chord sounds like three players.
    for (harmonic, level) in [(8.0, 0.26), (5.01, 0.13), (3.99, 0.13)] {
        track.brass(tube * harmonic, 0.65, Shape { rise: 0.04, hold: 0.45, fade: 0.8, ..Shape::hit(1.34, level) });
    }
    for (at, level) in [(0.0, 0.4), (0.53, 0.3), (1.07, 0.2), (1.16, 0.2), (1.25, 0.3), (1.34, 0.5)] {
        track.drum(at, level);
    }
    track.echo(0.17, 0.2);
    track
}

#[cfg(test)]
mod tests {
    use super::super::synth::RATE;
    use super::*;

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max)
    }

    fn crossing_rate(sound: Sound) -> f32 {
        let samples = sound.samples(0);
        let crossings = samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
        crossings as f32 / samples.len() as f32
    }

    #[test]
    fn every_sound_is_short_audible_and_clean() {
        for sound in Sound::ALL {
            for take in [0, 1, u32::MAX] {
                let samples = sound.samples(take);
                let offset = samples.iter().sum::<f32>() / samples.len() as f32;
                assert!(samples.len() < 3 * RATE as usize, "{sound:?} is too long");
                assert!(samples.iter().all(|sample| sample.is_finite()), "{sound:?} is not finite");
                assert!((0.1..=0.9).contains(&peak(&samples)), "{sound:?} is too faint or too loud");
                assert!(offset.abs() < 0.001, "{sound:?} is off centre");
                assert!(peak(&samples[..2]) < 0.005, "{sound:?} begins with a click");
                assert!(peak(&samples[samples.len() - 50..]) < 0.001, "{sound:?} ends with a click");
            }
        }
    }

    #[test]
    fn takes_differ_and_a_take_repeats() {
        for sound in Sound::ALL {
            assert!(sound.samples(1) != sound.samples(2), "{sound:?} never varies");
            assert!(sound.samples(1) == sound.samples(1), "{sound:?} does not repeat");
        }
    }

    #[test]
    fn guns_are_duller_than_steel() {
        for gun in [Sound::Muskets, Sound::Engine] {
            assert!(2.0 * crossing_rate(gun) < crossing_rate(Sound::Clash), "{gun:?} is too bright");
        }
    }
}
