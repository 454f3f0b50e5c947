//! What the table shows at this instant. It trails the battle while each step's events are played out.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use indexmap::IndexMap;

use super::paint::{jitter, scatter};
use super::{Card, Livery, Look, Pose, Showing, ViewSystems, keep_awake, vec};
use crate::battle::{Event, Game, Level, Roll, State, Status, Step, UnitId};

/// The share of a roll's time for which its die tumbles.
const TUMBLE: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fallen {
    pub sprite: &'static str,
    pub seat: usize,
    pub at: Vec2,
    pub angle: f32,
}

/// An event, at the moment that it should be seen and heard.
#[derive(Message)]
pub(super) struct Cue(pub Event);

enum Beat {
    /// Events that play at once: one, or the moves of a group.
    Events(Vec<Event>),
    /// The end of a step, where the picture is brought into line with the record.
    Settle(State),
}

struct Playing {
    events: Vec<Event>,
    from: IndexMap<UnitId, Pose>,
    seconds: f32,
    progress: f32,
    has_landed: bool,
}

#[derive(Resource)]
pub struct Scene {
    pub level: Arc<Level>,
    pub look: Arc<dyn Look>,
    /// The position after the last whole step, with the clock of the event being played.
    pub state: State,
    /// Every unit's pose, on the table or not.
    poses: IndexMap<UnitId, Pose>,
    /// Hits that have been seen to land but are not yet in `state`.
    fresh_hits: IndexMap<UnitId, u16>,
    pub(super) fallen: Vec<Fallen>,
    /// How many of the game's steps have been given to it.
    pub steps_queued: usize,
    /// How many of the game's events have been seen.
    pub events_seen: usize,
    queue: VecDeque<Beat>,
    playing: Option<Playing>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(Update, play_events.in_set(ViewSystems::Advance));
}

fn play_events(
    mut scene: ResMut<Scene>,
    showing: Res<Showing>,
    time: Res<Time>,
    mut cues: MessageWriter<Cue>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if scene.is_busy() {
        scene.advance(showing.elapsed(&time), |event| _ = cues.write(Cue(event.clone())));
        keep_awake(&mut redraw);
    }
}

impl Scene {
    /// A game as it stood after `steps` steps, if its book has a look.
    pub fn new(game: &Game, steps: usize) -> Option<Self> {
        let (field, state) = (game.battle().field(), game.state_after(0));
        let poses = state
            .units
            .iter()
            .map(|(&id, unit)| (id, Pose::of(&field.base(id).placed(unit.at, unit.facing))))
            .collect();
        let mut scene = Self {
            level: game.level().clone(),
            look: field.extension::<Livery>()?.0.clone(),
            state,
            poses,
            fresh_hits: IndexMap::new(),
            fallen: Vec::new(),
            steps_queued: 0,
            events_seen: 0,
            queue: VecDeque::new(),
            playing: None,
        };
        game.steps().iter().take(steps).for_each(|step| scene.enqueue(step));
        scene.skip();
        Some(scene)
    }

    pub fn enqueue(&mut self, step: &Step) {
        let together = |a: &Event, b: &Event| matches!((a, b), (Event::Move { .. }, Event::Move { .. }));
        self.queue.extend(step.events.chunk_by(together).map(|events| Beat::Events(events.to_vec())));
        self.queue.push_back(Beat::Settle(step.changes.clone()));
        self.steps_queued += 1;
    }

    pub fn is_busy(&self) -> bool {
        self.playing.is_some() || !self.queue.is_empty()
    }

    pub fn skip(&mut self) {
        self.advance(f32::INFINITY, |_| {});
    }

    pub fn size(&self) -> Vec2 {
        vec([self.level.table.width, self.level.table.depth].into())
    }

    pub fn pose(&self, unit: UnitId) -> Option<Pose> {
        self.poses.get(&unit).copied()
    }

    pub fn on_table(&self) -> impl Iterator<Item = (UnitId, Pose)> {
        let is_active = |id: &UnitId| self.state.units.get(id).is_some_and(|unit| unit.status == Status::Active);
        self.poses.iter().filter(move |(id, _)| is_active(id)).map(|(&id, &pose)| (id, pose))
    }

    pub fn seat_of(&self, unit: UnitId) -> usize {
        self.state.units.get(&unit).map_or(0, |unit| self.level.seat(unit.side))
    }

    pub fn card(&self, unit: UnitId) -> Card {
        let card = self.state.units.get(&unit).map(|unit| self.look.card(&self.level, &unit.keys)).unwrap_or_default();
        Card { strength: card.strength.saturating_sub(self.fresh_hits.get(&unit).copied().unwrap_or(0)), ..card }
    }

    /// The roll being shown, and how far its tumble has gone: 1 once it has landed.
    pub fn roll_in_view(&self) -> Option<(&Roll, f32)> {
        let playing = self.playing.as_ref()?;
        let [Event::Roll(roll)] = &playing.events[..] else { return None };
        Some((roll, (playing.progress / TUMBLE).min(1.0)))
    }

    pub(super) fn melee_in_view(&self) -> Option<Vec2> {
        let (roll, _) = self.roll_in_view().filter(|(roll, _)| !self.look.is_shot(roll))?;
        Some(self.pose(roll.unit)?.at.midpoint(self.pose(roll.target?)?.at))
    }

    fn advance(&mut self, mut seconds: f32, mut cue: impl FnMut(&Event)) {
        while let Some(mut playing) = self.playing.take().or_else(|| self.start_next()) {
            let left = (1.0 - playing.progress) * playing.seconds;
            playing.progress = if seconds >= left { 1.0 } else { playing.progress + seconds / playing.seconds };
            let lands_at = if matches!(playing.events[..], [Event::Roll(_)]) { TUMBLE } else { 0.0 };
            if !playing.has_landed && playing.progress >= lands_at {
                playing.has_landed = true;
                playing.events.iter().for_each(|event| self.land(event));
                playing.events.first().filter(|_| seconds.is_finite()).into_iter().for_each(&mut cue);
            }
            self.carry(&playing);
            if playing.progress < 1.0 {
                self.playing = Some(playing);
                return;
            }
            seconds -= left;
        }
    }

    fn start_next(&mut self) -> Option<Playing> {
        loop {
            match self.queue.pop_front()? {
                Beat::Settle(changes) => {
                    self.state.update(&changes);
                    self.fresh_hits.clear();
                    for (id, unit) in changes.units {
                        self.poses.entry(id).and_modify(|pose| *pose = pose.placed(unit.at, unit.facing));
                    }
                }
                Beat::Events(events) => {
                    let seconds = events.first().map_or(0.0, |event| self.seconds_for(event));
                    return Some(Playing {
                        events,
                        from: self.poses.clone(),
                        seconds,
                        progress: 0.0,
                        has_landed: false,
                    });
                }
            }
        }
    }

    fn seconds_for(&self, event: &Event) -> f32 {
        match event {
            Event::Move { .. } | Event::TurnToFace { .. } | Event::Arrive { .. } => 0.5,
            Event::Charge { .. } | Event::Eliminate { .. } => 0.6,
            Event::Dress { .. } | Event::Engage { .. } | Event::Reload { .. } => 0.2,
            Event::Roll(roll) if roll.hits.is_none() => 0.9,
            Event::Roll(roll) if self.look.is_shot(roll) => 1.3,
            Event::Roll(_) => 1.7,
            _ => 0.0,
        }
    }

    /// Puts the units that are on the move where they have got to.
    fn carry(&mut self, playing: &Playing) {
        let share = EaseFunction::SmoothStep.sample_clamped(playing.progress);
        for event in &playing.events {
            let (Event::Move { unit, to, facing, .. }
            | Event::Charge { unit, to, facing, .. }
            | Event::Dress { unit, to, facing, .. }
            | Event::TurnToFace { unit, to, facing, .. }
            | Event::Arrive { unit, to, facing, .. }) = *event
            else {
                continue;
            };
            let Some(&from) = playing.from.get(&unit) else { continue };
            let goal = from.placed(to, facing);
            let from = if let Event::Arrive { .. } = event { Pose { at: goal.spot(0.0, -2.0), ..goal } } else { from };
            self.poses.insert(unit, from.toward(goal, share));
        }
    }

    fn land(&mut self, event: &Event) {
        self.events_seen += 1;
        let mut set_status = |unit, status| _ = self.state.units.entry(unit).and_modify(|unit| unit.status = status);
        match *event {
            Event::Phase(clock) => self.state.clock = clock,
            Event::Arrive { unit, .. } => set_status(unit, Status::Active),
            Event::Exit { unit, .. } => set_status(unit, Status::Exited),
            Event::Eliminate { unit, .. } => {
                set_status(unit, Status::Eliminated);
                self.fell(unit, 7, 0.0);
            }
            Event::Roll(Roll { target: Some(target), hits: Some(hits), .. }) => {
                let fresh = self.fresh_hits.entry(target).or_default();
                *fresh = fresh.saturating_add(hits);
                self.fell(target, hits.div_ceil(3).min(4), -1.2);
            }
            _ => {}
        }
    }

    /// Lays casualties on the cloth, `ahead` half-depths from the unit's centre.
    fn fell(&mut self, unit: UnitId, count: u16, ahead: f32) {
        let (Some(pose), Some(state)) = (self.pose(unit), self.state.units.get(&unit)) else { return };
        let (sprites, seat) = (self.look.fallen(&state.keys), self.level.seat(state.side));
        for seed in (self.fallen.len() as u32..).take(count.into()) {
            let Some(&sprite) = sprites.get(seed as usize % sprites.len().max(1)) else { return };
            let stray = jitter(seed) * Vec2::new(0.95, if ahead == 0.0 { 0.85 } else { 0.3 });
            self.fallen.push(Fallen {
                sprite,
                seat,
                at: pose.spot(stray.x, ahead + stray.y),
                angle: scatter(seed) * TAU,
            });
        }
    }
}
