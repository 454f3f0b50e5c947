//! What the player has chosen and won, kept between visits.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::dialogs::Notice;
use super::{Intent, UiSystems, storage};
use crate::view::Showing;

const FORMAT: u32 = 1;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub(super) format: u32,
    #[serde(flatten)]
    pub showing: Showing,
    pub interface_size: f32,
    pub hints: bool,
    /// The bundled levels that have been won against the computer.
    pub won: BTreeSet<String>,
    /// The address that links from a desktop lead to.
    pub site: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            showing: Showing::default(),
            interface_size: 1.0,
            hints: true,
            won: BTreeSet::new(),
            site: String::new(),
        }
    }
}

impl Settings {
    fn read(text: &str) -> Result<Self, String> {
        let misread = |error| format!("{}: {error}. The usual settings are in use.", storage::SETTINGS);
        let mut settings: Self = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(misread)?;
        settings.interface_size = settings.interface_size.clamp(0.5, 2.0);
        settings.showing.speed = settings.showing.speed.clamp(0.0, 10.0);
        settings.showing.volume = settings.showing.volume.clamp(0.0, 1.0);
        Ok(settings)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(Startup, load).add_systems(Update, adopt.in_set(UiSystems::Obey));
}

fn load(mut settings: ResMut<Settings>, mut showing: ResMut<Showing>, mut notice: ResMut<Notice>) {
    match storage::read(storage::SETTINGS).and_then(|text| text.as_deref().map(Settings::read).transpose()) {
        Ok(stored) => *settings = stored.unwrap_or_default(),
        Err(complaint) => notice.say(complaint),
    }
    *showing = settings.showing;
}

fn adopt(
    mut intents: MessageReader<Intent>,
    mut settings: ResMut<Settings>,
    mut showing: ResMut<Showing>,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        if let Intent::Settle(chosen) = intent {
            (*settings, *showing) = (chosen.clone(), chosen.showing);
            storage::write(storage::SETTINGS, &format!("{:#}\n", serde_json::json!(chosen)))
                .unwrap_or_else(|complaint| notice.say(complaint));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_of_format_1_open_whole() {
        let settings = Settings::read(include_str!("../../tests/samples/format-1/settings.json")).unwrap();
        assert_eq!(settings.showing, Showing { speed: 2.0, volume: 0.25, close_ups: false });
        assert_eq!((settings.interface_size, settings.hints), (1.25, false));
        assert_eq!(settings.won, BTreeSet::from(["first-battle".to_owned()]));
    }

    #[test]
    fn damaged_settings_name_their_line() {
        assert!(Settings::read("{\n\"hints\": maybe}").unwrap_err().contains("line 2"));
    }
}
