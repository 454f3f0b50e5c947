//! The table as Bevy draws it. It is told what to show through [`Scene`], [`Lens`] and [`Ghosts`], and never
//! touches the battle that is being played.

mod art;
mod block;
mod cloth;
mod daylight;
mod distance;
mod effects;
mod ground;
mod lens;
mod livery;
mod look;
mod miniatures;
mod modelling;
mod paint;
mod painted;
mod pose;
mod relief;
mod room;
mod rout;
mod scene;
mod scenery;
mod sounds;
mod staging;
mod stand;
mod tracing;
mod walking;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

pub use art::{Art, Loading, Picture, embedded_assets};
pub use block::Block;
pub use cloth::Weave;
pub use daylight::Daylight;
pub use ground::colour_of;
pub use lens::Lens;
pub use livery::{dye, ink_on};
pub use look::{Arm, Card, Figure, Flourish, Look, Mood, Offer, Remains, Spread, Staging, Tier};
pub use miniatures::Ghosts;
pub use paint::{Painting, jitter, scatter, triangulate};
pub use pose::Pose;
pub use scene::Scene;
pub use scenery::scenery_of;
pub use sounds::Sound;
pub use tracing::Tracing;

use crate::battle::Labels;
use crate::table::Point;

/// How the player likes the table shown.
#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Showing {
    /// How fast animations run; 0 for none.
    pub speed: f32,
    pub volume: f32,
    /// Whether the camera goes to each fight.
    pub close_ups: bool,
    pub labels: Labels,
}

impl Default for Showing {
    fn default() -> Self {
        Self { speed: 1.0, volume: 0.5, close_ups: true, labels: Labels::Automatic }
    }
}

impl Showing {
    /// How much animation fits in this frame. The first frame after a sleep is long, and must not leap.
    fn elapsed(&self, time: &Time) -> f32 {
        if self.speed > 0.0 { time.delta_secs().min(0.1) * self.speed } else { f32::INFINITY }
    }
}

/// Whatever changes the [`Scene`] runs before these.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    Advance,
    Aim,
    Draw,
    Paint,
}

/// Heights above the cloth.
mod layer {
    pub const CLOTH: f32 = -1.0;
    pub const DECORATION: f32 = -0.6;
    pub const TRACING: f32 = -0.3;
    pub const GROUND: f32 = 0.0;
    pub const WASH: f32 = 2.9;
    pub const FALLEN: f32 = 3.0;
    pub const SCENERY: f32 = 4.0;
    pub const FRAME: f32 = 9.0;
    pub const UNITS: f32 = 10.0;
    /// Above the bases and their flock, and below the figures.
    pub const UNDERFOOT: f32 = 11.2;
    pub const GHOSTS: f32 = 20.0;
    pub const EFFECTS: f32 = 30.0;
}

/// What the screens need of the table, none of which needs a renderer: the scene as it plays, and the camera.
pub fn stage(app: &mut App) {
    let has_table = resource_exists::<Scene>.and_then(in_state(Loading::Done));
    app.init_state::<Loading>()
        .init_resource::<Showing>()
        .init_resource::<Ghosts>()
        .init_resource::<Daylight>()
        .configure_sets(
            Update,
            (ViewSystems::Advance, ViewSystems::Aim, ViewSystems::Draw, ViewSystems::Paint).chain().run_if(has_table),
        )
        .add_plugins((scene::plugin, lens::plugin));
}

/// What is seen and heard on the [`stage`].
pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(room::FLOOR)).add_plugins((
        art::plugin,
        ground::plugin,
        daylight::plugin,
        scenery::plugin,
        tracing::plugin,
        distance::plugin,
        miniatures::plugin,
        walking::plugin,
        rout::plugin,
        painted::plugin,
        effects::plugin,
    ));
    #[cfg(sound)]
    app.add_plugins(sounds::plugin);
}

pub fn vec(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32) / 1000.0
}

pub fn point(at: Vec2) -> Point {
    Point::from_units(at.x.into(), at.y.into())
}

/// The window sleeps unless something that is moving asks for another frame.
fn keep_awake(redraw: &mut MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}
