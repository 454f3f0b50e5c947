//! Drawing up a plan: sorting an army into commands, and choosing what each is to do.

use rand::RngExt;

use super::command::{Command, is_a_shooter, middle, might};
use super::line::is_before;
use super::{Authority, Brief, Plan};
use crate::battle::{Field, Grouping, Piece, SideId, Task, Victory};
use crate::players::body::frame;
use crate::players::errand::{A_SIDESHOW, has_the_burden};
use crate::players::random::generator_for;
use crate::players::route::Routes;
use crate::players::{Temperament, body_of, pace, stakes};
use crate::table::{Length, Rect};

/// An army with fewer on the table cannot spare a reserve, and one with more keeps one unit in this many.
const FEWEST_FOR_A_RESERVE: usize = 9;
const ONE_IN: usize = 6;
/// A wing is strong, or weak, when it has this many times the strength of the enemy opposite.
const STRONG: f64 = 1.25;
const WEAK: f64 = 0.9;

/// The shape of a plan, where the level leaves that to the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    /// For the commands on the left, in the middle and on the right.
    pub tasks: [Task; 3],
    pub keeps_a_reserve: bool,
}

impl Design {
    pub const ALL_IN: Self = Self { tasks: [Task::Attack; 3], keeps_a_reserve: false };

    const fn of(left: Task, centre: Task, right: Task) -> Self {
        Self { tasks: [left, centre, right], keeps_a_reserve: true }
    }

    /// What a general of that temperament makes of the field at a glance.
    pub fn usual(field: Field, side: SideId, temperament: Temperament, seed: u64) -> Self {
        let rng = &mut generator_for(field, &side.to_string(), seed);
        let [left, right] = odds_on_the_wings(field, side).map(|odds| odds * rng.random_range(0.85..1.18));
        let by_odds = |odds: f64| match odds {
            _ if odds >= STRONG => Task::Flank,
            _ if odds <= WEAK => Task::Refuse,
            _ => Task::Attack,
        };
        let leaning = |strong, centre, weak| {
            if left > right { Self::of(strong, centre, weak) } else { Self::of(weak, centre, strong) }
        };
        match temperament {
            // A small army is the weaker for being divided.
            Temperament::Steady if field.army(side).count() < FEWEST_FOR_A_RESERVE => {
                Self::of(Task::Attack, Task::Attack, Task::Attack)
            }
            Temperament::Steady => Self::of(by_odds(left), Task::Attack, by_odds(right)),
            Temperament::Bold => Self::ALL_IN,
            Temperament::Cautious if can_wait(field, side) => Self::of(Task::Hold, Task::Hold, Task::Hold),
            Temperament::Cautious => Self::of(Task::Refuse, Task::Attack, Task::Refuse),
            Temperament::Wily => leaning(Task::Flank, Task::Attack, Task::Refuse),
        }
    }

    /// The others that a general of that temperament would think of.
    pub fn rivals(temperament: Temperament) -> Vec<Self> {
        use Task::{Attack, Flank, Hold, Refuse};
        let all_in = Self::ALL_IN;
        let both_flanks = Self::of(Flank, Attack, Flank);
        let oblique = [Self::of(Attack, Attack, Refuse), Self::of(Refuse, Attack, Attack)];
        let hooks = [Self::of(Flank, Attack, Refuse), Self::of(Refuse, Attack, Flank)];
        let stand = Self::of(Hold, Hold, Hold);
        match temperament {
            Temperament::Steady => vec![all_in, both_flanks, oblique[0], oblique[1]],
            Temperament::Bold => vec![all_in, Self { keeps_a_reserve: false, ..both_flanks }],
            Temperament::Cautious => vec![stand, oblique[0], oblique[1]],
            Temperament::Wily => vec![hooks[0], hooks[1], both_flanks],
        }
    }
}

/// Whether a side loses nothing by letting the enemy come.
pub(super) fn can_wait(field: Field, side: SideId) -> bool {
    !has_the_burden(field, side) && stakes(field, side).iter().all(|stake| stake.is_ours || stake.share < A_SIDESHOW)
}

/// For measuring across an army's front, and how wide that is.
fn army_frame(field: Field, side: SideId) -> (Rect, Length) {
    let army: Vec<_> = field.army(side).collect();
    let body = body_of(&army);
    (frame(body.at, body.facing), body.width)
}

/// How many times the enemy's strength it has on its left and on its right.
fn odds_on_the_wings(field: Field, side: SideId) -> [f64; 2] {
    let (frame, width) = army_frame(field, side);
    [-1, 1].map(|outward| {
        let is_on_the_wing = |piece: &&Piece| frame.local(piece.base.at).x * outward > width.0 / 6;
        let [ours, theirs] = [true, false].map(|is_ours| {
            might(field, field.pieces.iter().filter(|piece| (piece.side == side) == is_ours).filter(is_on_the_wing))
        });
        (ours + 0.5) / (theirs + 0.5)
    })
}

pub fn draw_up(field: Field, side: SideId, design: Design, routes: &mut Routes) -> Plan {
    let mut groupings = field.level.order_of_battle(side);
    let mut tasks: Vec<_> = groupings.iter().map(|grouping| task_for(field, grouping, &groupings, design)).collect();
    // A wing can be refused, or go round, only if somebody holds the enemy's attention.
    if !tasks.iter().any(|&(task, _)| task == Task::Attack) {
        for (task, _) in tasks.iter_mut().filter(|it| matches!(it, (Task::Refuse | Task::Flank, Authority::Computer))) {
            *task = Task::Attack;
        }
    }
    let is_a_pitched_battle = matches!(field.level.victory, Victory::MostKills | Victory::Points);
    if design.keeps_a_reserve
        && is_a_pitched_battle
        && tasks.iter().all(|&(task, _)| task != Task::Reserve)
        && let Some(reserve) = detach_a_reserve(field, side, &mut groupings, &tasks)
    {
        groupings.push(reserve);
        tasks.push((Task::Reserve, Authority::Computer));
    }
    let briefs = groupings.iter().zip(tasks);
    let briefs = briefs.map(|(it, (task, set_by))| Brief::new(field, &it.name, &it.units, task, set_by, routes));
    Plan { side, turn: field.clock().turn, briefs: briefs.collect() }
}

fn task_for(field: Field, grouping: &Grouping, all: &[Grouping], design: Design) -> (Task, Authority) {
    let listed = grouping.units.first().and_then(|&unit| field.muster(unit));
    if let Some(task) = listed.and_then(|muster| field.level.wing_of(muster)?.plan) {
        return (task, Authority::Level);
    }
    let Some(command) = Command::of(field, &grouping.units) else { return (Task::Attack, Authority::Computer) };
    let side = command.side;
    let others = all.iter().filter(|other| *other != grouping).filter_map(|other| Command::of(field, &other.units));
    let others: Vec<_> = others.collect();
    let (frame, width) = army_frame(field, side);
    let across = frame.local(command.middle()).x;
    let is_outermost = others.iter().all(|other| (across - frame.local(other.middle()).x) * across.signum() > 0);
    let place = if is_outermost && across.abs() > width.0 / 6 { 1 + across.signum() } else { 1 };
    let task = match (&field.level.victory, design.tasks[place as usize]) {
        (Victory::Survive { side: lasting }, _) if *lasting == side => Task::Hold,
        (Victory::Exit { side: leaving, .. }, _) if *leaving != side => Task::Screen,
        (Victory::Survive { .. } | Victory::Exit { .. }, _) => Task::Attack,
        _ if command.pieces.iter().all(|piece| is_a_shooter(field, piece)) => Task::Screen,
        _ if design.keeps_a_reserve && others.iter().any(|other| stands_behind(&command, other)) => Task::Reserve,
        (Victory::Hold { places }, _) if places.len() == 1 && !can_wait(field, side) => Task::Attack,
        (_, Task::Hold) if !can_wait(field, side) => Task::Attack,
        (_, task) => task,
    };
    (task, Authority::Computer)
}

/// Whether one command is a second line to another.
fn stands_behind(command: &Command, other: &Command) -> bool {
    let frame = other.body.rect();
    let is_covered = |piece: &&&Piece| other.pieces.iter().any(|ahead| is_before(&frame, ahead, piece));
    2 * command.pieces.iter().filter(is_covered).count() > command.pieces.len() && command.might() < other.might()
}

/// Takes the rearmost and most central fighters out of the commands that attack.
fn detach_a_reserve(
    field: Field,
    side: SideId,
    groupings: &mut [Grouping],
    tasks: &[(Task, Authority)],
) -> Option<Grouping> {
    let army: Vec<_> = field.army(side).collect();
    let (frame, _) = army_frame(field, side);
    let heart = frame.local(middle(army.iter().map(|piece| piece.base.at))?);
    let mut spare = Vec::new();
    for (grouping, _) in groupings.iter().zip(tasks).filter(|(_, it)| **it == (Task::Attack, Authority::Computer)) {
        let Some(command) = Command::of(field, &grouping.units) else { continue };
        let is_listed = |piece: &&Piece| grouping.units.contains(&piece.id) && field.level.led_by(piece.id).is_none();
        let mut fighters: Vec<_> = command.marchers().into_iter().filter(is_listed).collect();
        fighters.retain(|piece| !is_a_shooter(field, piece));
        let fitness = |piece: &Piece| {
            let at = frame.local(piece.base.at) - heart;
            3 * at.y + at.x.abs() - 2 * pace(field, piece).0
        };
        fighters.sort_by_key(|piece| fitness(piece));
        spare.extend(fighters.into_iter().take(command.pieces.len() / 2).map(|piece| (fitness(piece), piece.id)));
    }
    spare.sort_by_key(|&(fitness, _)| fitness);
    let units: Vec<_> = spare.into_iter().take(army.len() / ONE_IN).map(|(_, unit)| unit).collect();
    if army.len() < FEWEST_FOR_A_RESERVE || units.is_empty() {
        return None;
    }
    for grouping in groupings.iter_mut() {
        grouping.units.retain(|unit| !units.contains(unit));
    }
    let is_taken = groupings.iter().any(|grouping| grouping.name == "Reserve");
    Some(Grouping { name: if is_taken { "Second line" } else { "Reserve" }.to_owned(), units })
}
