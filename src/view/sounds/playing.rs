//! A sound for each event that has one.

use std::collections::HashMap;
use std::io::Cursor;

use bevy::audio::Volume;
use bevy::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::Sound;
use super::synth::RATE;
use crate::view::scene::Cue;
use crate::view::{Showing, ViewSystems};

/// How many versions of each sound are heard in turn.
const TAKES: u32 = 3;

#[derive(Default)]
struct Recordings {
    made: HashMap<(Sound, u32), Handle<AudioSource>>,
    times_played: HashMap<Sound, u32>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_sounds.in_set(ViewSystems::Draw));
}

fn record(sound: Sound, take: u32) -> hound::Result<AudioSource> {
    let spec = WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut file = WavWriter::new(&mut bytes, spec)?;
    for sample in sound.samples(take) {
        file.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    file.finalize()?;
    Ok(AudioSource { bytes: bytes.into_inner().into() })
}

fn play_sounds(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    showing: Res<Showing>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut recordings: Local<Recordings>,
) -> Result {
    // Several at one instant would only be louder.
    let Some(sound) = cues.read().filter_map(|cue| cue.sound).last().filter(|_| showing.volume > 0.0) else {
        return Ok(());
    };
    let times_played = recordings.times_played.entry(sound).or_default();
    *times_played += 1;
    let take = *times_played % TAKES;
    let source = match recordings.made.get(&(sound, take)) {
        Some(source) => source.clone(),
        None => sources.add(record(sound, take)?),
    };
    recordings.made.insert((sound, take), source.clone());
    let playback = PlaybackSettings::DESPAWN.with_volume(Volume::Linear(showing.volume));
    commands.spawn((AudioPlayer(source), playback));
    Ok(())
}
