//! The camera: which part of the table is in which part of the window.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::room::EDGE;
use super::staging::Subject;
use super::{Pose, Scene, Showing, ViewSystems, block, keep_awake, stand};

/// Screen points to a modelling inch at which a man is 24 points across.
const CLOSE_UP: f32 = 76.0;
/// Pixels to a modelling inch below which a man is a speck, and units are blocks. A few units keep their figures
/// for longer, since they cannot be lost in a crowd, and a creature's token is far larger than a man.
const FAR: f32 = 23.0;
const FAR_FOR_A_FEW: f32 = 17.0;
const A_FEW: usize = 8;
const FAR_FOR_TOKENS: f32 = 11.0;
/// An attack that spans fewer screen points than this is given twice as many.
const TOO_SMALL: f32 = 80.0;
const CLOSEST: f32 = 220.0;
/// Seconds for which a close-up is held after its event, so that the camera does not bob between two of them.
const LINGER: f32 = 0.7;

/// A place on the table, and how many screen points a unit of length takes there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shot {
    centre: Vec2,
    scale: f32,
}

/// Screen positions are interface points from the window's top left.
#[derive(Resource, Default)]
pub struct Lens {
    window: Vec2,
    viewport: Rect,
    pixels_a_point: f32,
    /// What the player chose to look at, or none for the whole table.
    chosen: Option<Shot>,
    shown: Shot,
    goal: Shot,
    /// On its way to or from a close-up. Otherwise it follows the pointer at once.
    gliding: bool,
    /// The close-up being held, and the seconds that it has left.
    close_up: Option<(Shot, f32)>,
    /// A lesson says where to look, so there are no close-ups.
    is_directed: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lens>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(Update, aim_the_camera.in_set(ViewSystems::Aim));
}

impl Lens {
    /// Gives the table the part of the window that the panels leave. True if that has changed.
    pub fn frame(&mut self, window: Vec2, viewport: Rect, pixels_a_point: f32) -> bool {
        let is_new = (self.window, self.viewport) != (window, viewport);
        self.window = window;
        self.viewport = viewport;
        self.pixels_a_point = pixels_a_point;
        is_new
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The scale that blocks are drawn to. The presenter's points are so large that it would look coarse in them.
    pub(super) fn detail(&self) -> f32 {
        self.scale() * (self.pixels_a_point / 1.5).max(1.0)
    }

    /// The scale that a glide will end at. Whatever is costly to draw afresh is drawn to that.
    pub fn settled_scale(&self) -> f32 {
        self.goal.scale.max(1e-4)
    }

    pub(super) fn settled_detail(&self) -> f32 {
        self.detail() * self.settled_scale() / self.scale()
    }

    /// False until a screen has given the table some room.
    fn is_framed(&self) -> bool {
        !self.viewport.is_empty()
    }

    /// Whether units are shown as blocks, rather than as figures.
    pub fn is_far(&self, scene: &Scene) -> bool {
        self.is_far_at(scene, self.scale())
    }

    pub(super) fn will_be_far(&self, scene: &Scene) -> bool {
        self.is_far_at(scene, self.settled_scale())
    }

    fn is_far_at(&self, scene: &Scene, scale: f32) -> bool {
        let least = match scene.level.units.len() {
            _ if !scene.look.has_bases() => FAR_FOR_TOKENS,
            ..=A_FEW => FAR_FOR_A_FEW,
            _ => FAR,
        };
        self.is_framed() && scale * self.pixels_a_point * scene.look.inch() < least
    }

    /// All that is drawn of a unit's base or its block.
    pub fn footprint(&self, scene: &Scene, pose: Pose) -> Pose {
        if self.is_far(scene) {
            return block::footprint(pose, self.detail().recip());
        }
        let gauge = if scene.look.has_bases() { stand::GAUGE * scene.look.inch() } else { 0.0 };
        Pose { at: pose.at - pose.ahead() * gauge / 2.0, size: pose.size + Vec2::Y * gauge, ..pose }
    }

    /// False only if nothing of a unit can be in the window.
    pub(super) fn may_show(&self, pose: Pose) -> bool {
        let window = Rect::from_corners(Vec2::ZERO, self.window);
        window.inflate(pose.size.length() * self.scale()).contains(self.screen_from_table(pose.at))
    }

    pub fn scale(&self) -> f32 {
        self.shown.scale.max(1e-4)
    }

    pub fn is_gliding(&self) -> bool {
        self.gliding
    }

    pub fn screen_from_table(&self, at: Vec2) -> Vec2 {
        self.viewport.center() + (at - self.shown.centre) * Vec2::new(1.0, -1.0) * self.scale()
    }

    pub fn table_from_screen(&self, at: Vec2) -> Vec2 {
        self.shown.centre + (at - self.viewport.center()) * Vec2::new(1.0, -1.0) / self.scale()
    }

    pub fn show_all(&mut self) {
        self.chosen = None;
    }

    pub fn look_at(&mut self, centre: Vec2, scale: f32) {
        self.chosen = Some(Shot { centre, scale });
    }

    /// Glides to frame a part of the table, or all of it. True if that is a new place to go.
    pub fn direct(&mut self, subject: Option<Rect>, scene: &Scene) -> bool {
        let shot = subject.map(|subject| {
            let scale = (self.viewport.size() / subject.size()).min_element().min(CLOSE_UP / scene.look.inch());
            self.kept_on(scene, Shot { centre: subject.center(), scale })
        });
        let is_new = std::mem::replace(&mut self.chosen, shot) != shot;
        self.gliding |= is_new && self.is_directed;
        self.is_directed = true;
        is_new
    }

    pub fn release(&mut self) {
        self.is_directed = false;
        self.chosen = None;
    }

    /// Brings a place into view, if it is not.
    pub fn reveal(&mut self, at: Vec2) {
        if !self.viewport.inflate(-40.0).contains(self.screen_from_table(at))
            && let Some(chosen) = &mut self.chosen
        {
            chosen.centre = at;
            self.gliding = true;
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        let shot = self.chosen.unwrap_or(self.shown);
        self.look_at(shot.centre - by * Vec2::new(1.0, -1.0) / self.scale(), shot.scale);
    }

    /// Zooms so that what is under `anchor` stays there.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2, scene: &Scene) {
        let shot = self.chosen.unwrap_or(self.shown);
        let scale = (shot.scale * factor).min(CLOSEST / scene.look.inch());
        let fixed = self.table_from_screen(anchor);
        self.chosen = (scale > self.whole(scene).scale)
            .then(|| Shot { centre: fixed + (shot.centre - fixed) * shot.scale / scale, scale });
    }

    fn whole(&self, scene: &Scene) -> Shot {
        let span = scene.size() + 2.0 * (EDGE + 0.15) * scene.look.inch();
        Shot { centre: scene.size() / 2.0, scale: (self.viewport.size() / span).min_element().max(1e-4) }
    }

    /// Where to look instead of `home`, to see what is happening.
    fn shot_of(&self, scene: &Scene, home: Shot) -> Option<Shot> {
        let close = CLOSE_UP / scene.look.inch();
        if let Some(centre) = scene.close_up() {
            return Some(Shot { centre, scale: home.scale.max(close) });
        }
        let Subject { bounds, is_attack } = scene.subject()?;
        let centre = bounds.center();
        let span = bounds.size().max_element();
        if is_attack && span * home.scale < TOO_SMALL && home.scale < close / 8.0 {
            return Some(Shot { centre, scale: (2.0 * TOO_SMALL / span).clamp(home.scale, close) });
        }
        let is_in_view = Rect::from_center_size(home.centre, self.viewport.size() / home.scale).contains(centre);
        let fitting = (0.8 * self.viewport.size() / bounds.size()).min_element();
        (!is_in_view).then_some(Shot { centre, scale: home.scale.min(fitting) })
    }

    /// The shot, moved so that it shows as little of the room as it can.
    fn kept_on(&self, scene: &Scene, shot: Shot) -> Shot {
        let scale = shot.scale.max(self.whole(scene).scale);
        let slack = (scene.size() / 2.0 + EDGE * scene.look.inch() - self.viewport.half_size() / scale).max(Vec2::ZERO);
        Shot { centre: shot.centre.min(scene.size() / 2.0 + slack).max(scene.size() / 2.0 - slack), scale }
    }
}

pub(super) fn aim_the_camera(
    mut lens: ResMut<Lens>,
    scene: Res<Scene>,
    showing: Res<Showing>,
    time: Res<Time>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    lens.chosen = lens.chosen.map(|shot| lens.kept_on(&scene, shot));
    let home = lens.chosen.unwrap_or(lens.whole(&scene));
    let held = lens.close_up.map(|(shot, left)| (shot, left - showing.elapsed(&time))).filter(|&(_, left)| left > 0.0);
    let wanted = lens.shot_of(&scene, home).filter(|_| showing.close_ups && !lens.is_directed);
    lens.close_up = wanted.map(|shot| (lens.kept_on(&scene, shot), LINGER)).or(held);
    let is_away = lens.close_up.is_some();
    let goal = lens.close_up.map_or(home, |(shot, _)| shot);
    lens.goal = goal;

    let share = if lens.gliding || is_away { 1.0 - (-7.0 * showing.elapsed(&time)).exp() } else { 1.0 };
    // Blending the width of the view, not its scale, keeps the subject on a straight line.
    let scale = lens.scale().recip().lerp(goal.scale.recip(), share).recip();
    let next = Shot { centre: lens.shown.centre.lerp(goal.centre, share), scale };
    let is_there = next.centre.distance(goal.centre) * scale < 0.7 && (scale / goal.scale - 1.0).abs() < 0.003;
    (lens.shown, lens.gliding) = if is_there || share >= 1.0 { (goal, is_away) } else { (next, true) };
    if lens.gliding {
        keep_awake(&mut redraw);
    }

    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = lens.table_from_screen(lens.window / 2.0).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        let Vec2 { x: width, y: height } = lens.window.max(Vec2::ONE) / lens.scale();
        projection.scaling_mode = ScalingMode::Fixed { width, height };
    }
}
