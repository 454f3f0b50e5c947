//! The lines, wedges and Vs that a chain could regroup into. These only propose: the checks decide.

use super::creature::foes;
use super::numbers::Numbers;
use super::orders::WallOrder;
use super::paths::{Going, Ways};
use super::rules::chain;
use super::shapes::{Pattern, Shape};
use super::squares::{Body, Square, WAYS};
use crate::battle::{Field, March, Order, SideId};

/// How many places are tried for each shape and direction, best first, before it is given up.
const TRIES: usize = 3;

pub struct Regroup {
    pub figure: Pattern,
    /// Where each member ends, in level order.
    pub places: Vec<Body>,
    pub order: Order,
    pub provocations: u32,
    pub feet: u32,
}

/// Each way of standing: its steps from the line's end or the angle's point. Those of a group point the same way.
fn patterns(count: i32) -> impl Iterator<Item = Vec<Vec<Square>>> {
    let arm = |way: Square, length: i32| (1..=length).map(move |step| way * step);
    let lines = WAYS[..4].iter().map(move |&way| vec![arm(way, count - 1).chain([Square::default()]).collect()]);
    let angles = (0..8).map(move |turn| {
        let lefts = (count - 1) / 2..=count / 2;
        let angle = |left| arm(WAYS[turn], left).chain(arm(WAYS[(turn + 2) % 8], count - 1 - left));
        lefts.map(|left| angle(left).chain([Square::default()]).collect()).collect()
    });
    lines.chain(angles)
}

/// A place for each member that he can reach, as near his own as the others allow.
fn assign(ways: &[Ways], places: &[Square]) -> Option<Vec<Square>> {
    fn seat(member: usize, wishes: &[Vec<usize>], holders: &mut [Option<usize>], tried: &mut [bool]) -> bool {
        let free = wishes[member].iter().find(|&&place| holders[place].is_none()).copied();
        let place = free.or_else(|| {
            wishes[member].iter().copied().find(|&place| {
                !std::mem::replace(&mut tried[place], true)
                    && holders[place].is_some_and(|other| seat(other, wishes, holders, tried))
            })
        });
        place.map(|place| holders[place] = Some(member)).is_some()
    }
    let wishes = |ways: &Ways| {
        let mut wishes: Vec<_> = (0..places.len()).filter(|&place| ways.stops.contains(&places[place])).collect();
        wishes.sort_by_key(|&place| ways.feet(places[place]));
        Some(wishes).filter(|wishes| !wishes.is_empty())
    };
    let wishes = ways.iter().map(wishes).collect::<Option<Vec<_>>>()?;
    let mut holders = vec![None; places.len()];
    let mut members: Vec<_> = (0..ways.len()).collect();
    members.sort_by_key(|&member| ways[member].feet(places[wishes[member][0]]));
    if !members.into_iter().all(|member| seat(member, &wishes, &mut holders, &mut vec![false; places.len()])) {
        return None;
    }
    (0..ways.len()).map(|member| Some(places[holders.iter().position(|&holder| holder == Some(member))?])).collect()
}

/// For each direction, the best legal place for a line or an angle: round a foe, or else the safest and nearest.
pub fn of(field: Field, side: SideId) -> Vec<Regroup> {
    let members = chain::members(field, side);
    let limit = field.resource::<Numbers>().regroup_speed;
    let ids: Vec<_> = members.iter().map(|it| it.id).collect();
    let enemies: Vec<_> = foes(field, side).map(|foe| foe.body).collect();
    let goings: Vec<_> = members.iter().map(|member| Going::of(field, member, &ids)).collect();
    let ways: Vec<_> = goings.iter().map(|going| going.within(limit)).collect();
    let mut reachable: Vec<_> = ways.iter().flat_map(|ways| ways.stops.iter().copied()).collect();
    reachable.sort_unstable();
    reachable.dedup();

    let regroup = |pattern: &Vec<Square>, origin: Square| {
        let is_reachable = |step: &Square| reachable.binary_search(&(origin + *step)).is_ok();
        let squares: Vec<_> =
            pattern.iter().all(is_reachable).then(|| pattern.iter().map(|&step| origin + step).collect())?;
        let places: Vec<_> = assign(&ways, &squares)?.into_iter().map(Body::small).collect();
        let paths = || ways.iter().zip(&places).map(|(ways, place)| ways.path(place.corner));
        let movers = members.iter().zip(&places).filter(|(member, place)| member.body != **place);
        Some(Regroup {
            figure: Pattern::of(&places, &enemies),
            order: WallOrder::Regroup {
                moves: movers
                    .map(|(member, place)| March { unit: member.id, to: place.centre(), facing: None })
                    .collect(),
            }
            .into(),
            provocations: paths().zip(&goings).fold(0, |foes, (path, going)| foes | going.provoked(&path)).count_ones(),
            feet: paths().map(|path| u32::from(path.feet())).sum(),
            places,
        })
    };
    let best = |patterns: Vec<Vec<Square>>| {
        let placed =
            patterns.iter().flat_map(|pattern| reachable.iter().filter_map(|&origin| regroup(pattern, origin)));
        let mut placed: Vec<_> = placed.filter(|it| it.feet > 0).collect();
        placed.sort_by_key(|it| (!enemies.iter().any(|&foe| it.figure.encloses(foe)), it.provocations, it.feet));
        placed.into_iter().take(TRIES).find(|it| field.check(&it.order).is_ok())
    };
    let mut regroups: Vec<_> =
        patterns(members.len() as i32).filter(|_| !members.is_empty()).filter_map(best).collect();
    regroups.retain(|it| it.figure.shape != Shape::None);
    regroups.sort_by_key(|it| (it.figure.shape, it.provocations, it.feet));
    regroups
}
