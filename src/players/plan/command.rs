//! A command as it stands on the table, and what it has before it.

use super::{Authority, Brief, Cause, Duty, Post};
use crate::battle::rules::release;
use crate::battle::{Field, Piece, SideId, Task, UnitId};
use crate::players::body::frame;
use crate::players::errand::Errand;
use crate::players::route::Routes;
use crate::players::{Leanings, Tactics, body_of, holds_ground, nearest_enemy, pace};
use crate::table::{Base, Bearing, Length, Point};

/// A command turns toward its aim by no more than this, without changing front.
pub const INCLINE: i32 = 18;
/// One whose aim is further off its front than this takes a new one.
const CHANGE_OF_FRONT: i32 = 60;
const A_HANDFUL: usize = 8;

pub struct Command<'w> {
    pub field: Field<'w>,
    pub side: SideId,
    /// Those that are on the table. Never none.
    pub pieces: Vec<&'w Piece>,
    pub body: Base,
}

pub fn middle(points: impl IntoIterator<Item = Point>) -> Option<Point> {
    let (sum, count) = points.into_iter().fold((Point::default(), 0), |(sum, count), point| (sum + point, count + 1));
    (count > 0).then(|| Point::new(sum.x / count, sum.y / count))
}

/// Whether the level gives a side only a few units.
pub fn is_a_handful(field: Field, side: SideId) -> bool {
    field.level.units.iter().filter(|unit| unit.side == side).count() <= A_HANDFUL
}

/// What some units are worth together.
pub fn might<'a>(field: Field, pieces: impl IntoIterator<Item = &'a Piece>) -> f64 {
    let Some(tactics) = field.provided::<dyn Tactics>() else { return 0.0 };
    pieces.into_iter().map(|piece| tactics.value(field, piece.id)).sum()
}

/// Whether a unit is there to shoot, rather than to fight.
pub fn is_a_shooter(field: Field, piece: &Piece) -> bool {
    field.provided::<dyn Tactics>().is_some_and(|tactics| tactics.is_a_skirmisher(field, piece.id))
}

impl<'w> Command<'w> {
    pub fn of(field: Field<'w>, units: &[UnitId]) -> Option<Self> {
        let is_listed = |piece: &&Piece| field.muster(piece.id).is_some_and(|muster| units.contains(&muster.id));
        let pieces: Vec<_> = field.pieces.iter().filter(is_listed).collect();
        Some(Self { field, side: pieces.first()?.side, body: body_of(&pieces), pieces })
    }

    pub fn middle(&self) -> Point {
        middle(self.pieces.iter().map(|piece| piece.base.at)).unwrap_or(self.body.at)
    }

    pub fn might(&self) -> f64 {
        might(self.field, self.pieces.iter().copied())
    }

    /// Those who can keep step with a line: not guns, guards, or any who are held back or fighting.
    pub fn marchers(&self) -> Vec<&'w Piece> {
        let field = self.field;
        let mut paces: Vec<_> = field.army(self.side).map(|piece| pace(field, piece)).collect();
        paces.sort();
        let slowest = paces.get(paces.len() / 3).map_or(Length::ZERO, |&usual| usual * 55 / 100);
        let is_free = |piece: &Piece| !piece.engaged && release::awaited(field, piece.id).is_none();
        let can_keep_step =
            |piece: &&Piece| pace(field, piece) > slowest && !holds_ground(field, piece.id) && is_free(piece);
        self.pieces.iter().copied().filter(can_keep_step).collect()
    }

    /// That of the slowest who marches with it.
    pub fn pace(&self) -> Length {
        let paces = |pieces: &[&Piece]| pieces.iter().map(|piece| pace(self.field, piece)).collect::<Vec<_>>();
        paces(&self.marchers()).into_iter().min().or(paces(&self.pieces).into_iter().max()).unwrap_or(Length(1))
    }

    pub fn is_fighting(&self) -> bool {
        self.pieces.iter().any(|piece| piece.engaged)
    }

    /// How many of its units have an enemy within so many hundredths of a move, its own or his.
    pub fn within_reach(&self, hundredths: i64) -> usize {
        let field = self.field;
        let is_met = |piece: &&&Piece| {
            nearest_enemy(field, piece).is_some_and(|enemy| {
                enemy.rect.gap(&piece.rect) <= pace(field, piece).max(pace(field, enemy)) * hundredths / 100
            })
        };
        self.pieces.iter().filter(is_met).count()
    }

    /// The middle of wherever its units' errands lead.
    pub fn aim(&self, routes: &mut Routes) -> Point {
        let goal = |piece: &&Piece| {
            let duty = Duty::free(piece.base.facing);
            Errand::of(self.field, piece, Some(&duty), &Leanings::SWARM, routes).goal(self.field, piece.base.at)
        };
        middle(self.pieces.iter().map(goal)).unwrap_or(self.body.at)
    }

    /// The front that it should take, if neither its aim nor the nearest enemy is before the one that it has.
    pub fn new_front(&self, front: Bearing, aim: Point) -> Option<Bearing> {
        let at = self.middle();
        let way_off = |to: Point| Bearing::between(at, to).filter(|&way| front.turn_to(way).abs() > CHANGE_OF_FRONT);
        let enemy =
            self.field.enemies(self.side).map(|enemy| enemy.base.at).min_by_key(|enemy| enemy.distance_squared(at));
        way_off(aim)
            .filter(|_| !aim.is_within(self.pace() / 2, at) && enemy.is_none_or(|enemy| way_off(enemy).is_some()))
    }

    /// A spot beyond that end of the enemy's line which is nearer this command, and level with it.
    fn round_the_flank(&self, front: Bearing) -> Option<Point> {
        let field = self.field;
        let frame = frame(self.middle(), front);
        let enemies: Vec<_> = field.enemies(self.side).collect();
        let their_middle = frame.local(middle(enemies.iter().map(|enemy| enemy.base.at))?);
        let outward = if their_middle.x > 0 { -1 } else { 1 };
        let end = enemies.iter().max_by_key(|enemy| frame.local(enemy.base.at).x * outward)?;
        let end_at = frame.local(end.base.at);
        let clearance = end.rect.half_width + self.body.width.min(self.pace() * 2) / 3;
        let spot = frame.world(Length(end_at.x) + clearance * outward, Length(end_at.y));
        let table = field.table();
        let margin = (self.body.width / 2).min(table.width.min(table.depth) / 4).0;
        Some(Point::new(spot.x.clamp(margin, table.width.0 - margin), spot.y.clamp(margin, table.depth.0 - margin)))
    }

    fn posts(&self, task: Task) -> Vec<Post> {
        let posted = self.pieces.iter().filter(|piece| task == Task::Hold || holds_ground(self.field, piece.id));
        posted.map(|piece| Post { unit: piece.id, at: piece.base.at, facing: piece.base.facing }).collect()
    }
}

impl Brief {
    pub fn new(field: Field, name: &str, units: &[UnitId], task: Task, set_by: Authority, routes: &mut Routes) -> Self {
        let listed = units.first().and_then(|&unit| field.muster(unit));
        let (at, front) = listed.map_or_else(Default::default, |muster| (muster.at, muster.facing));
        let front = Command::of(field, units).map_or(front, |command| command.body.facing);
        let mut brief = Self {
            name: name.to_owned(),
            units: units.to_vec(),
            task,
            set_by,
            since: 0,
            cause: Cause::Opening,
            front,
            from: at,
            via: None,
            aim: at,
            posts: Vec::new(),
        };
        brief.set(field, task, Cause::Opening, routes);
        brief
    }

    /// Gives it a task from where it now stands.
    pub(super) fn set(&mut self, field: Field, task: Task, cause: Cause, routes: &mut Routes) {
        self.task = task;
        self.cause = cause;
        self.since = field.clock().turn;
        let Some(command) = Command::of(field, &self.units) else { return };
        self.from = command.middle();
        self.aim = command.aim(routes);
        self.front = command.new_front(self.front, self.aim).filter(|_| task != Task::Hold).unwrap_or(self.front);
        self.via = (task == Task::Flank).then(|| command.round_the_flank(self.front)).flatten();
        if self.via.is_some() {
            let enemies = field.enemies(command.side).map(|enemy| enemy.base.at);
            self.aim = middle(middle(enemies).into_iter().chain([self.aim])).unwrap_or(self.aim);
        }
        let kept = std::mem::take(&mut self.posts).into_iter().filter(|post| holds_ground(field, post.unit));
        self.posts = kept.collect();
        let fresh: Vec<_> = command.posts(task).into_iter().filter(|post| self.post_of(post.unit).is_none()).collect();
        self.posts.extend(fresh);
    }

    pub(super) fn post_of(&self, unit: UnitId) -> Option<&Post> {
        self.posts.iter().find(|post| post.unit == unit)
    }
}
