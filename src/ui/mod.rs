//! The window: screens and panels in egui, over the table that `view` draws.
//!
//! Panels only read, and answer with [`Intent`]s, since egui may lay a frame out twice. Systems apply those at
//! the start of the next frame, before the view moves.

mod adviser;
mod autosave;
pub mod battle;
pub mod campaign;
mod canvas;
pub mod club;
pub mod dialogs;
pub mod drill;
mod drive;
pub mod editor;
pub mod grades;
pub mod host;
mod inbox;
pub mod input;
mod intent;
pub mod lab;
mod launch;
mod navigation;
mod notes;
pub mod online;
mod pace;
mod play;
mod printing;
pub mod probe;
pub mod screens;
mod seats;
pub mod settings;
pub mod standing;
mod stopwatch;
pub mod storage;
pub mod theme;
pub mod widgets;
mod workarounds;

use bevy::asset::AssetMetaCheck;
use bevy::asset::io::AssetSourceId;
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

pub use canvas::Projector;
pub use inbox::Postbox;
pub use intent::{Command, Intent, Intents};
pub use launch::{Launch, Seeds, fresh_seed};
pub use navigation::Screen;
pub use notes::Notes;
pub use pace::Pace;
pub use play::Play;
use storage::Store;

use crate::files::Shelf;
use crate::view::{self, ViewSystems};

/// The books that this window plays.
#[derive(Resource, Deref)]
pub struct Library(pub Shelf);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum UiSystems {
    /// In `Update`: last frame's intents take effect.
    Obey,
    /// In `Update`: the battle goes on as far as it can without a person.
    Drive,
    /// In `Update`: what has changed is stored.
    Keep,
    /// In egui's pass, from the back to the front.
    Prepare,
    Screen,
    Dialog,
    Report,
}

/// Opens the window, and returns when it is closed.
pub fn open(shelf: Shelf, launch: Launch) {
    let window = Window {
        title: "Serried".to_owned(),
        // A dense screen's canvas can exceed the texture limit, so the page starts small and then sizes it.
        resolution: if cfg!(target_arch = "wasm32") { (640, 360) } else { (1280, 720) }.into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        canvas: Some("#serried".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    App::new()
        .register_asset_source(AssetSourceId::Default, view::embedded_assets())
        .add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
                .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
                .set(bevy::log::LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
        )
        .insert_resource(online::Alarm::default().sleep())
        .insert_resource(Library(shelf))
        .insert_resource(launch)
        .insert_resource(Store::usual())
        .insert_resource(host::Surroundings::usual())
        .add_plugins((EguiPlugin::default(), plugin, view::plugin, workarounds::plugin, probe::plugin))
        .run();
}

/// Every screen, given a [`Library`], a [`Launch`], a [`Store`] and [`host::Surroundings`]. It needs no renderer.
pub fn plugin(app: &mut App) {
    app.init_resource::<Seeds>()
        .init_resource::<Pace>()
        .init_resource::<canvas::Headroom>()
        .configure_sets(
            Update,
            (UiSystems::Obey, UiSystems::Drive, UiSystems::Keep).chain().before(ViewSystems::Advance),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            (UiSystems::Prepare, UiSystems::Screen, UiSystems::Dialog, UiSystems::Report).chain(),
        )
        .add_plugins((view::stage, input::plugin, theme::plugin, settings::plugin, autosave::plugin))
        .add_plugins((
            navigation::plugin,
            drive::plugin,
            screens::plugin,
            battle::plugin,
            drill::plugin,
            lab::plugin,
            editor::plugin,
            inbox::plugin,
            campaign::plugin,
            club::plugin,
            online::plugin,
            printing::plugin,
            dialogs::plugin,
        ));
}
