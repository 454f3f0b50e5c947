//! What the player has chosen and won, kept between visits.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::dialogs::Notice;
use super::grades::Grades;
use super::storage::{self, Store};
use super::{Intent, UiSystems};
use crate::battle::narrate::sentence;
use crate::view::Showing;

const FORMAT: u32 = 1;
const DAMAGED: &str = "settings.damaged.json";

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
    pub best: Grades,
    /// The address that links from a desktop lead to.
    pub site: String,
    /// The server for new battles online, as it was typed, and what the player is called there.
    pub server: String,
    pub name: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            showing: Showing::default(),
            interface_size: 1.0,
            hints: true,
            won: BTreeSet::new(),
            best: Grades::default(),
            site: String::new(),
            server: String::new(),
            name: String::new(),
        }
    }
}

impl Settings {
    fn read(text: &str) -> Result<Self, String> {
        let misread = |error| format!("{}: {}", storage::SETTINGS, sentence(error));
        let mut settings: Self = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(misread)?;
        settings.interface_size = settings.interface_size.clamp(0.5, 2.0);
        settings.showing.speed = settings.showing.speed.clamp(0.0, 10.0);
        settings.showing.volume = settings.showing.volume.clamp(0.0, 1.0);
        Ok(settings)
    }

    fn write(&self) -> String {
        format!("{:#}\n", json!(self))
    }

    fn stored(store: &Store) -> Result<Option<Self>, String> {
        store.read(storage::SETTINGS)?.as_deref().map(Self::read).transpose()
    }

    /// These settings, with whatever was changed between `before` and `after`. A star is never taken away.
    fn amended(&self, before: &Self, after: &Self) -> Self {
        let mut keys = json!(self);
        let before_keys = json!(before);
        for (key, value) in json!(after).as_object().into_iter().flatten() {
            if before_keys[key] != *value {
                keys[key] = value.clone();
            }
        }
        Self::deserialize(keys).unwrap_or_else(|_| after.clone()).with_stars_of(self).with_stars_of(after)
    }

    fn with_stars_of(mut self, others: &Self) -> Self {
        self.won.extend(others.won.iter().cloned());
        self.best.merge(&others.best);
        self
    }
}

/// The text of some settings, with the stars of others as well as their own.
pub(super) fn with_stars_of(text: &str, others: &str) -> Result<String, String> {
    Ok(Settings::read(text)?.with_stars_of(&Settings::read(others)?).write())
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(Startup, load).add_systems(Update, adopt.in_set(UiSystems::Obey));
}

fn load(store: Res<Store>, mut settings: ResMut<Settings>, mut showing: ResMut<Showing>, mut notice: ResMut<Notice>) {
    match Settings::stored(&store) {
        Ok(stored) => *settings = stored.unwrap_or_default(),
        Err(complaint) => notice.say(format!("{complaint} The usual settings are in use.")),
    }
    *showing = settings.showing;
}

/// Another window may have changed the stored settings since this one read them, so only the change is written.
fn adopt(
    mut intents: MessageReader<Intent>,
    store: Res<Store>,
    mut settings: ResMut<Settings>,
    mut showing: ResMut<Showing>,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        let Intent::Settle(chosen) = intent else { continue };
        let stored = Settings::stored(&store).unwrap_or_else(|_| {
            // It may hold stars that its owner can still pick out.
            _ = store.rename(storage::SETTINGS, DAMAGED);
            None
        });
        let amended = stored.as_ref().unwrap_or(&settings).amended(&settings, chosen);
        if stored.as_ref() != Some(&amended)
            && let Err(complaint) = store.save(storage::SETTINGS, &amended.write())
        {
            notice.say(complaint);
        }
        *showing = amended.showing;
        *settings = amended;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_of_format_1_open_whole() {
        let settings = Settings::read(include_str!("../../tests/samples/format-1/settings.json")).unwrap();
        assert_eq!(settings.showing, Showing { speed: 2.0, volume: 0.25, close_ups: false, ..default() });
        assert_eq!((settings.interface_size, settings.hints), (1.25, false));
        assert_eq!(settings.won, BTreeSet::from(["first-battle".to_owned()]));
    }

    #[test]
    fn damaged_settings_name_their_line() {
        assert!(Settings::read("{\n\"hints\": maybe}").unwrap_err().contains("line 2"));
    }
}
