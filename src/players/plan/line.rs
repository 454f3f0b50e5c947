//! One command's turn: which way it faces, how far it advances, and each unit's station in it.

use super::command::{Command, INCLINE, is_a_handful, is_a_shooter, middle, might};
use super::review::is_dire;
use super::{Authority, Brief, Duty, Plan};
use crate::battle::rules::wheel;
use crate::battle::{Battle, Field, Piece, Status, Task, UnitId, Victory};
use crate::players::body::frame;
use crate::players::errand::Errand;
use crate::players::prospects::{Surroundings, Weigher};
use crate::players::route::{Routes, is_passable};
use crate::players::{Leanings, Tactics, holds_ground, pace};
use crate::table::{Base, Bearing, Length, Point, Rect};

/// The advances that a line chooses among, in hundredths of the longest.
const ADVANCES: [i64; 5] = [100, 75, 50, 25, 0];
/// The least of them for a command that has been told to attack.
const PRESSING_ON: i64 = 50;
/// How far off its front a line marches without turning, in a book where that costs nothing.
const OBLIQUE: i32 = 35;
/// How many hundredths of a move a refused command, and a reserve, keep behind those who attack.
const REFUSED: i64 = 110;
const IN_RESERVE: i64 = 70;

/// How many hundredths of a move from the enemy half a command must be, before each unit chooses for itself.
const AT_CLOSE_QUARTERS: i64 = 115;
const OPENING_TURNS: u16 = 2;
/// A unit that is within so many moves of the place that it wants leaves the line for it.
const A_DASH: f64 = 2.5;

/// A unit that keeps step, with the station that each advance would give it and what its errand makes of that.
struct File {
    piece: Piece,
    caution: f64,
    stations: [(Base, f64); ADVANCES.len()],
}

pub fn duties(
    battle: &mut Battle,
    plan: &Plan,
    brief: &Brief,
    with: &mut Weigher,
    routes: &mut Routes,
) -> Vec<(UnitId, Duty)> {
    let field = battle.field();
    let Some(command) = Command::of(field, &brief.units) else { return Vec::new() };
    let leanings = with.leanings;
    // A side that has only to last the day may do so by keeping away.
    let evades = field.level.victory == Victory::Survive { side: command.side } && brief.set_by != Authority::Person;
    let is_committed = evades || is_committed(&command, brief);
    let presses = brief.task == Task::Attack && brief.set_by != Authority::Computer;
    let aim = brief.via.unwrap_or_else(|| command.aim(routes));
    let way = Bearing::between(command.middle(), aim).unwrap_or(brief.front);
    let front = inclined(&command, brief, way);

    let mut duties = Vec::new();
    let mut in_step = Vec::new();
    let marchers = command.marchers();
    let needs_its_guards = brief.set_by != Authority::Person && is_dire(field, command.side);
    let is_deployed = !is_committed && (brief.task == Task::Reserve || !is_in_action(&command));
    for &piece in &command.pieces {
        let post = field.muster(piece.id).and_then(|muster| brief.post_of(muster.id));
        let post = post.filter(|_| !(needs_its_guards && holds_ground(field, piece.id)));
        let mut duty = Duty {
            front: post.map_or(front, |post| post.facing),
            post: post.map(|post| post.at),
            is_committed,
            stake: might(field, [piece]),
            skirmishes: is_a_shooter(field, piece) || evades && !holds_ground(field, piece.id),
            presses,
            is_bidden: brief.set_by == Authority::Person,
            ..Duty::default()
        };
        let errand = Errand::of(field, piece, Some(&duty), &leanings, routes);
        duty.hurries = errand.is_urgent;
        let is_marcher = post.is_none() && field.may_move(piece.id) && marchers.iter().any(|it| it.id == piece.id);
        if is_deployed && is_marcher && keeps_step(field, piece, brief, &errand, front) {
            in_step.push((piece, errand));
        } else if post.is_none() {
            duty.front = own_front(field, piece, &errand, front);
        }
        duties.push((piece.id, duty));
    }

    let heading = front.turned(front.turn_to(way).clamp(-OBLIQUE, OBLIQUE));
    let files = files(&command, &in_step, [front, heading], furthest(plan, brief, &command, front, &leanings));
    let mut totals = [0.0; ADVANCES.len()];
    for file in &files {
        let near = Surroundings::of(battle.field(), &file.piece);
        for (total, &(base, progress)) in totals.iter_mut().zip(&file.stations) {
            *total += progress + near.prospects(battle, with, base, file.caution * leanings.caution);
        }
    }
    // The longest advance wins a tie.
    let allowed = (0..ADVANCES.len()).filter(|&advance| !presses || ADVANCES[advance] >= PRESSING_ON);
    let best = allowed.rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    for (unit, duty) in &mut duties {
        duty.station = files.iter().find(|file| file.piece.id == *unit).map(|file| file.stations[best].0.at);
    }
    duties
}

/// Whether it has come to blows. A handful of units has no line worth keeping once the enemy is near.
fn is_committed(command: &Command, brief: &Brief) -> bool {
    let field = command.field;
    let is_near = || command.within_reach(150) > 0;
    if is_a_handful(field, command.side) && brief.set_by != Authority::Person {
        return is_near();
    }
    let has_lost_a_unit = brief.units.iter().any(|&unit| field.read::<Status>(unit) == Status::Eliminated);
    // The first clashes are those of outposts.
    field.clock().turn > OPENING_TURNS && (command.is_fighting() || has_lost_a_unit && is_near())
}

/// Whether the enemy is too near for a whole line to be moved as one.
fn is_in_action(command: &Command) -> bool {
    command.is_fighting() || 2 * command.within_reach(AT_CLOSE_QUARTERS) >= command.pieces.len()
}

/// Its front, turned a little toward the way that it is going if that is worth the trouble.
fn inclined(command: &Command, brief: &Brief, way: Bearing) -> Bearing {
    let wheels = command.pieces.iter().any(|piece| command.field.book().wheels(command.field, piece.id));
    let turn = brief.front.turn_to(way);
    let slack = if wheels { 8 } else { 25 };
    brief.front.turned((turn - turn.clamp(-slack, slack)).clamp(-INCLINE, INCLINE))
}

/// Whether a unit can go with the line: it has time to, its errand lies ahead, and so does good ground.
fn keeps_step(field: Field, piece: &Piece, brief: &Brief, errand: &Errand, front: Bearing) -> bool {
    let at = piece.base.at;
    let is_held_back = matches!(brief.task, Task::Reserve | Task::Refuse);
    let goal = errand.goal(field, at);
    let is_ahead = Bearing::between(at, goal).is_some_and(|way| front.turn_to(way).abs() <= 70);
    let is_nearly_there = errand.is_for_a_place() && errand.route.moves(field, piece) <= A_DASH;
    let ahead = at + front.direction().times(pace(field, piece).min(at.distance(goal)));
    let is_going_round = brief.via.is_some();
    let is_barred = (is_going_round || !errand.route.is_straight()) && !is_passable(field, piece, ahead);
    !errand.is_urgent && (is_held_back || !is_barred && (is_going_round || is_ahead && !is_nearly_there))
}

/// The front of a unit that is out of the line: its command's, unless its own way lies quite elsewhere.
fn own_front(field: Field, piece: &Piece, errand: &Errand, front: Bearing) -> Bearing {
    let is_far = errand.is_urgent || errand.route.moves(field, piece) > 1.0;
    let way = errand.route.heading(field.table(), piece.base.at, pace(field, piece)).filter(|_| is_far);
    let must_face_it = field.book().wheels(field, piece.id) && (errand.is_urgent || !errand.route.is_straight());
    way.filter(|&way| front.turn_to(way).abs() > if must_face_it { 45 } else { 80 }).unwrap_or(front)
}

/// How far it may advance without getting ahead of where its task would have it.
fn furthest(plan: &Plan, brief: &Brief, command: &Command, front: Bearing, leanings: &Leanings) -> Length {
    let pace = command.pace();
    let is_main_body = |other: &&Brief| {
        other.name != brief.name && other.task == Task::Attack && other.front.turn_to(brief.front).abs() <= 45
    };
    let others = plan.briefs.iter().filter(is_main_body).filter_map(|other| Command::of(command.field, &other.units));
    // Where each will be after its own move, from where this one is.
    let reaches = others.filter(|other| !other.is_fighting() || brief.task != Task::Attack).filter_map(|other| {
        let marchers = if other.is_fighting() { other.pieces.clone() } else { other.marchers() };
        let ahead = front.direction().measure(middle(marchers.iter().map(|it| it.base.at))? - command.middle());
        Some(Length(ahead) + if other.is_fighting() { Length::ZERO } else { other.pace() })
    });
    let limit = match brief.task {
        Task::Attack => reaches.min().map(|last| (last + pace * (100.0 * leanings.lead) as i64 / 100).max(pace / 2)),
        Task::Refuse => reaches.max().map(|first| first - pace * REFUSED / 100).or(Some(Length::ZERO)),
        Task::Reserve => reaches.min().map(|last| last - pace * IN_RESERVE / 100).or(Some(Length::ZERO)),
        Task::Hold => Some(Length::ZERO),
        Task::Screen | Task::Flank => None,
    };
    limit.map_or(pace, |limit| limit.clamp(Length::ZERO, pace))
}

/// Those in front dress on one line, and each of the rest keeps its distance from whoever is before it.
fn files(
    command: &Command,
    in_step: &[(&Piece, Errand)],
    [front, heading]: [Bearing; 2],
    furthest: Length,
) -> Vec<File> {
    let field = command.field;
    let Some(tactics) = field.provided::<dyn Tactics>() else { return Vec::new() };
    let frame = frame(command.middle(), front);
    let nose = |piece: &Piece| Length(frame.local(piece.base.at).y) + piece.base.depth / 2;
    let foremost = in_step.iter().map(|(piece, _)| nose(piece)).max().unwrap_or_default();
    let is_in_front = |piece: &Piece| {
        foremost - nose(piece) < command.pace() / 2 && !in_step.iter().any(|(other, _)| is_before(&frame, other, piece))
    };
    let noses: Vec<_> =
        in_step.iter().filter(|(piece, _)| is_in_front(piece)).map(|(piece, _)| nose(piece).0).collect();
    let line = Length(noses.iter().sum::<i64>() / noses.len().max(1) as i64);
    // A line that pays to wheel can only go the way that it faces.
    let is_stiff =
        in_step.iter().any(|(piece, _)| wheel::cost(field, piece, Some(heading), front) > command.pace() / 6);
    let heading = if is_stiff { front } else { heading };

    let file = |(piece, errand): &(&Piece, Errand)| {
        let is_covered = in_step.iter().any(|(other, _)| is_before(&frame, other, piece));
        let lag = if is_covered { Length::ZERO } else { line - nose(piece) };
        let station = |share: i64| {
            let wanted =
                piece.base.at + heading.direction().times(furthest * share / 100) + front.direction().times(lag);
            let to = within_a_move(piece.base.at, wanted, front, pace(field, piece));
            let base = piece.base.placed(to, front);
            let onward = 1e-3 * share as f64 * errand.pull;
            (base, onward + errand.worth(field, to) + tactics.ground_worth(field, piece.id, &base))
        };
        File { piece: **piece, caution: errand.caution, stations: ADVANCES.map(station) }
    };
    in_step.iter().map(file).collect()
}

/// Whether `other` stands in the way of `piece`, as they look along a frame.
pub(super) fn is_before(frame: &Rect, other: &Piece, piece: &Piece) -> bool {
    let offset = frame.local(other.base.at) - frame.local(piece.base.at);
    offset.y > piece.rect.half_depth.0 && offset.x.abs() < (other.rect.half_width + piece.rect.half_width).0
}

/// As near to `wanted` as a unit can get. One that is ahead of the line waits for it.
fn within_a_move(from: Point, wanted: Point, front: Bearing, pace: Length) -> Point {
    match Bearing::between(from, wanted) {
        _ if front.direction().measure(wanted - from) <= 0 => from,
        Some(way) if !from.is_within(pace, wanted) => from + way.direction().times(pace),
        _ => wanted,
    }
}
