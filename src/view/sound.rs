//! A quiet sound for each kind of event.

use bevy::audio::Volume;
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;

use super::scene::Cue;
use super::{Loading, Showing, Sound, ViewSystems};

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

fn play_sounds(mut commands: Commands, mut cues: MessageReader<Cue>, sounds: Res<Sounds>, showing: Res<Showing>) {
    for sound in cues.read().filter_map(|cue| cue.sound).filter(|_| showing.volume > 0.0) {
        let sound = match sound {
            Sound::March => &sounds.march,
            Sound::Volley => &sounds.volley,
            Sound::Clash => &sounds.clash,
            Sound::Dice => &sounds.dice,
        };
        commands.spawn((
            AudioPlayer(sound.clone()),
            PlaybackSettings::DESPAWN.with_volume(Volume::Linear(showing.volume * 0.6)),
        ));
    }
}
