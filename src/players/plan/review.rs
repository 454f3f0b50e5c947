//! What changes a plan, once it has been made.

use serde::{Deserialize, Serialize};

use super::command::{Command, is_a_shooter, might};
use super::design::can_wait;
use super::{Authority, Brief, Plan};
use crate::battle::rules::victory::{Losses, leader};
use crate::battle::{Field, Piece, SideId, Task, Victory, Winner};
use crate::players::errand::lateness;
use crate::players::route::Routes;
use crate::players::{holds_ground, pace};
use crate::table::Point;

/// A reserve waits no longer than until its army has lost this share, or for this share of the day.
const RESERVE_LOSSES: f64 = 0.2;
const RESERVE_PATIENCE: f64 = 0.5;
/// A line is failing where it is outmatched this many times over.
const OUTMATCHED: f64 = 1.3;
/// How many turns a command waits, of its own accord, for an enemy who does not come.
const PATIENCE: u16 = 4;
/// A command that the level posts leaves its ground only when its army is losing, and has lost this share.
const DIRE_LOSSES: f64 = 0.2;
/// Or when this share of the day is gone.
const LATE: f64 = 0.6;

/// Why a command was given its task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Opening,
    OurLineIsFailing,
    TheirLineIsFailing,
    TheEnemyIsUponIt,
    ItIsRoundTheFlank,
    TheBattleIsJoined,
    TheDayIsGoingBadly,
    TheEnemyWillNotCome,
    TheEnemyIsElsewhere,
    ItsShotIsSpent,
}

/// The plan as it should now be, if anything has happened to change it.
pub fn review(field: Field, plan: &Plan, routes: &mut Routes) -> Option<Plan> {
    let mut briefs = plan.briefs.clone();
    for brief in briefs.iter_mut().filter(|brief| brief.since < field.clock().turn) {
        let Some(command) = Command::of(field, &brief.units) else { continue };
        let is_unposted = |piece: &&Piece| field.muster(piece.id).is_some_and(|it| brief.post_of(it.id).is_none());
        let has_newcomers =
            brief.task == Task::Hold && brief.posts.is_empty() && command.pieces.iter().any(is_unposted);
        if let Some((cause, crisis)) = call_to_attack(brief, &command) {
            brief.set(field, Task::Attack, cause, routes);
            brief.via = crisis;
            brief.aim = crisis.unwrap_or(brief.aim);
        } else if brief.via.is_some() && has_arrived(brief, &command) {
            match brief.task {
                Task::Flank => brief.set(field, Task::Attack, Cause::ItIsRoundTheFlank, routes),
                _ => brief.via = None,
            }
        } else if has_newcomers || looks_the_wrong_way(brief, &command, routes) {
            brief.set(field, brief.task, Cause::TheEnemyIsElsewhere, routes);
        }
    }
    (briefs != plan.briefs).then(|| Plan { side: plan.side, turn: field.clock().turn, briefs })
}

fn has_arrived(brief: &Brief, command: &Command) -> bool {
    let to_go = brief.via.map_or(0, |via| brief.front.direction().measure(via - command.middle()));
    to_go <= command.pace().0 / 2 || command.is_fighting() || 2 * command.within_reach(80) > command.pieces.len()
}

fn looks_the_wrong_way(brief: &Brief, command: &Command, routes: &mut Routes) -> bool {
    let is_free_to_turn = brief.task != Task::Hold && brief.via.is_none() && !command.is_fighting();
    is_free_to_turn && command.new_front(brief.front, command.aim(routes)).is_some()
}

/// Why a command that has been kept out of the fight should now go into it, and where if that is not straight ahead.
fn call_to_attack(brief: &Brief, command: &Command) -> Option<(Cause, Option<Point>)> {
    let field = command.field;
    let side = command.side;
    let losses = Losses::of(field, side).share();
    let is_losing = is_losing(field, side);
    let is_met = command.is_fighting() || command.within_reach(100) > 0;
    let is_joined = field.pieces.iter().any(|piece| piece.engaged) || losses > 0.0;
    let has_waited = field.clock().turn >= brief.since.saturating_add(PATIENCE);
    let cause = match (brief.task, brief.set_by) {
        (Task::Reserve, _) if let Some((cause, at)) = crisis(field, side) => return Some((cause, Some(at))),
        (Task::Reserve, _) if command.is_fighting() => Cause::TheEnemyIsUponIt,
        (Task::Reserve, _) if losses >= RESERVE_LOSSES => Cause::TheDayIsGoingBadly,
        (Task::Reserve, _) if lateness(field) > RESERVE_PATIENCE => Cause::TheEnemyWillNotCome,
        (_, Authority::Person) => return None,
        (Task::Refuse, _) if command.is_fighting() => Cause::TheEnemyIsUponIt,
        (Task::Refuse, _) if is_joined && (is_losing || has_waited) => Cause::TheBattleIsJoined,
        (Task::Refuse, _) if lateness(field) > RESERVE_PATIENCE => Cause::TheEnemyWillNotCome,
        (Task::Screen, _) if !bars_the_way(field, side) && !command.pieces.iter().any(|it| is_a_shooter(field, it)) => {
            Cause::ItsShotIsSpent
        }
        (Task::Hold, _) if is_bound_to_stand(command) => return None,
        (Task::Hold, Authority::Level) if !is_met && is_dire(field, side) => Cause::TheDayIsGoingBadly,
        (Task::Hold, Authority::Computer) if command.is_fighting() => Cause::TheEnemyIsUponIt,
        (Task::Hold, Authority::Computer) if is_losing || !can_wait(field, side) => Cause::TheDayIsGoingBadly,
        (Task::Hold, Authority::Computer) if has_waited && leader(field) != Winner::Side(side) => {
            Cause::TheEnemyWillNotCome
        }
        (Task::Hold, Authority::Computer) if is_joined && crisis(field, side).is_some() => Cause::TheBattleIsJoined,
        _ => return None,
    };
    Some((cause, None))
}

fn bars_the_way(field: Field, side: SideId) -> bool {
    matches!(field.level.victory, Victory::Exit { side: leaving, .. } if leaving != side)
}

/// Whether it could gain nothing by leaving its ground, or may not.
fn is_bound_to_stand(command: &Command) -> bool {
    let field = command.field;
    field.level.victory == Victory::Survive { side: command.side }
        || command.pieces.iter().all(|piece| holds_ground(field, piece.id))
}

/// Whether a side needs even those whom the level has posted: it has lost heavily and more than its enemy, or the day
/// is nearly gone and it would not win.
pub(super) fn is_dire(field: Field, side: SideId) -> bool {
    let is_beaten = is_losing(field, side) && Losses::of(field, side).share() >= DIRE_LOSSES;
    let is_too_late = lateness(field) > LATE && leader(field) == Winner::Side(field.level.enemy_of(side).id);
    field.level.victory != (Victory::Survive { side }) && !bars_the_way(field, side) && (is_beaten || is_too_late)
}

/// Whether a side has lost more than its enemy, and would not win if the day ended now.
fn is_losing(field: Field, side: SideId) -> bool {
    let [ours, theirs] = [side, field.level.enemy_of(side).id].map(|side| Losses::of(field, side).share());
    ours > theirs + 0.05
        || ours > 0.0 && leader(field) == Winner::Side(field.level.enemy_of(side).id) && lateness(field) > 0.5
}

/// The melee round which one side is most outmatched. A friend in trouble comes before an enemy in trouble.
fn crisis(field: Field, side: SideId) -> Option<(Cause, Point)> {
    let odds = |fighter: &Piece| {
        let reach = pace(field, fighter) + fighter.rect.spread();
        let near =
            field.near(|| fighter.rect.bounds().grown(reach)).filter(|it| it.base.at.is_within(reach, fighter.base.at));
        let [ours, theirs] =
            [true, false].map(|is_ours| might(field, near.clone().filter(|it| (it.side == side) == is_ours)));
        (ours / theirs.max(f64::EPSILON), fighter.base.at)
    };
    let melees: Vec<_> = field.army(side).filter(|piece| piece.engaged).map(odds).collect();
    let worst = melees.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let best = melees.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    if worst.0 <= 1.0 / OUTMATCHED {
        return Some((Cause::OurLineIsFailing, worst.1));
    }
    let has_suffered = Losses::of(field, field.level.enemy_of(side).id).destroyed > 0;
    (best.0 >= OUTMATCHED && has_suffered).then_some((Cause::TheirLineIsFailing, best.1))
}
