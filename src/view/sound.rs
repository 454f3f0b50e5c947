//! A quiet sound for each kind of event.

use bevy::audio::Volume;
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;

use super::scene::Cue;
use super::{Loading, Scene, Showing, ViewSystems};
use crate::battle::Event;

pub(super) const FILES: [(&str, &[u8]); 4] = [
    ("march.wav", include_bytes!(concat!(env!("OUT_DIR"), "/march.wav"))),
    ("volley.wav", include_bytes!(concat!(env!("OUT_DIR"), "/volley.wav"))),
    ("clash.wav", include_bytes!(concat!(env!("OUT_DIR"), "/clash.wav"))),
    ("dice.wav", include_bytes!(concat!(env!("OUT_DIR"), "/dice.wav"))),
];

#[derive(AssetCollection, Resource)]
struct Sounds {
    #[asset(path = "march.wav")]
    march: Handle<AudioSource>,
    #[asset(path = "volley.wav")]
    volley: Handle<AudioSource>,
    #[asset(path = "clash.wav")]
    clash: Handle<AudioSource>,
    #[asset(path = "dice.wav")]
    dice: Handle<AudioSource>,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_loading_state(LoadingStateConfig::new(Loading::Underway).load_collection::<Sounds>())
        .add_systems(Update, play_sounds.in_set(ViewSystems::Draw));
}

fn play_sounds(
    mut commands: Commands,
    mut cues: MessageReader<Cue>,
    sounds: Res<Sounds>,
    scene: Res<Scene>,
    showing: Res<Showing>,
) {
    for Cue(event) in cues.read().filter(|_| showing.volume > 0.0) {
        let sound = match event {
            Event::Move { .. } | Event::Charge { .. } | Event::Arrive { .. } | Event::TurnToFace { .. } => {
                &sounds.march
            }
            Event::Roll(roll) if roll.hits.is_none() => &sounds.dice,
            Event::Roll(roll) if scene.look.is_shot(roll) => &sounds.volley,
            Event::Roll(_) | Event::Engage { .. } => &sounds.clash,
            _ => continue,
        };
        commands.spawn((
            AudioPlayer(sound.clone()),
            PlaybackSettings::DESPAWN.with_volume(Volume::Linear(showing.volume * 0.6)),
        ));
    }
}
