//! `normal`: each creature plays to its type, and a party keeps its chain.

use super::{declaration, errands, formation, keeps_its_distance, legal, melee, nearest_foe, schemes, walk};
use crate::battle::{Field, Order, SideId, Status, Victory};
use crate::books::shield_wall::creature::{Creature, Kind, Means, beside, foes, those};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::paths::Going;
use crate::books::shield_wall::rules::attack::{self};
use crate::books::shield_wall::rules::round::{DECLARE, REGROUP};
use crate::books::shield_wall::rules::spells::{self, BALL, CONE, HEAL};
use crate::books::shield_wall::rules::{chain, feats, movement, round};
use crate::books::shield_wall::squares::{Body, Square};
use crate::players::Scheme;
use crate::table::Segment;

/// A shaman's fire is kept for so many foes, or for all that there are.
const WORTH_A_BALL: f64 = 3.0;
const WORTH_A_CONE: f64 = 2.0;

pub fn order(field: Field, scheme: Scheme) -> Option<Order> {
    let side = field.clock().side;
    match field.clock().phase {
        DECLARE => declaration(field).filter(|_| !is_a_chase(field, side)),
        REGROUP if is_a_chase(field, side) => legal(field, WallOrder::BreakRanks.into()),
        REGROUP => formation::regroups(field, side).into_iter().next(),
        _ => turn(field, &round::actor(field).filter(Creature::is_conscious)?, scheme),
    }
}

/// With nothing left to face but bows, or a race to the edge, speed is worth more than the chain.
fn is_a_chase(field: Field, side: SideId) -> bool {
    let is_coming = |unit| field.get(unit) != Some(&side) && field.read::<Status>(unit) == Status::Reserve;
    let is_at_hand = |foe: &Creature| beside(field, side, foe.body).next().is_some();
    let is_a_skulker = |foe: Creature| keeps_its_distance(&foe) && foe.powers.balls == 0 && !is_at_hand(&foe);
    match field.level.victory {
        Victory::Survive { side: lasting } if lasting == side => false,
        Victory::Exit { side: leaving, .. } if leaving == side => !foes(field, side).any(|foe| is_at_hand(&foe)),
        _ => !field.ids().any(is_coming) && foes(field, side).all(is_a_skulker),
    }
}

fn turn(field: Field, it: &Creature, scheme: Scheme) -> Option<Order> {
    let act = |action: Feat| legal(field, WallOrder::Act { unit: it.id, action }.into());
    let is_hurt = f64::from(it.profile.most_hit_points.saturating_sub(it.health.hit_points)) > feats::WIND.mean() + 2.0;
    let is_engaged = foes(field, it.side).any(|foe| foe.body.is_beside(it.body));
    let upkeep = act(Feat::STAND).or_else(|| act(Feat::RAISE)).or_else(|| act(Feat::SECOND_WIND).filter(|_| is_hurt));
    if upkeep.is_some() {
        return upkeep;
    }
    if it.turn.actions == 0 {
        return act(Feat::SECOND_ACTION)
            .filter(|_| is_engaged && it.is_armed())
            .or_else(|| errands::escape(field, it))
            .or_else(|| close(field, it, scheme).filter(|_| it.turn.dashed > it.turn.walked / 2));
    }
    let is_threatened = || nearest_foe(field, it).is_some_and(|foe| foe.body.feet_to(it.body) <= 90);
    heal(field, it)
        .or_else(|| errands::escape(field, it))
        .or_else(|| errands::run_for_it(field, it).filter(|_| !is_engaged && scheme != Scheme::Stand))
        .or_else(|| burn(field, it))
        .or_else(|| act(Feat::DODGE).filter(|_| schemes::holds_back(field, it, scheme)))
        .or_else(|| shoot(field, it, is_engaged))
        .or_else(|| {
            melee::attacks(field, it).into_iter().next().filter(|_| !lurks(it) || is_engaged)?.next_order(field, it)
        })
        .or_else(|| close(field, it, scheme))
        .or_else(|| {
            let is_hurrying = || {
                errands::way(field, it).is_some_and(|way| errands::is_worth_a_dash(field, it, &way, is_threatened()))
            };
            let is_marching = it.turn.walked >= it.profile.speed && !is_threatened();
            act(Feat::DASH).filter(|_| {
                !it.turn.is_member && scheme != Scheme::Stand && (is_marching || !is_engaged && is_hurrying())
            })
        })
        .or_else(|| act(Feat::DODGE).filter(|_| is_threatened()))
}

/// A shaman stays out of the melee while he has fire left.
fn lurks(it: &Creature) -> bool {
    it.powers.balls + it.powers.cones > 0
}

/// The fallen first, and then whoever is nearest to falling.
fn heal(field: Field, it: &Creature) -> Option<Order> {
    let is_in_need = |friend: &Creature| {
        5 * friend.health.hit_points < 2 * friend.profile.most_hit_points && friend.profile.kind.is_hero()
    };
    let mut patients: Vec<_> =
        those(field, |side, _| side == it.side && it.powers.heals > 0).filter(is_in_need).collect();
    patients.sort_by_key(|friend| friend.health.hit_points);
    patients.into_iter().find_map(|friend| {
        legal(field, Order::Cast { unit: it.id, spell: HEAL, at: friend.body.centre() }).or_else(|| {
            let budget = if it.turn.is_member { 0 } else { movement::budgets(it)[0] };
            walk(field, it, Going::of(field, it, &[]).to_reach(friend.body, budget)?.end())
        })
    })
}

/// The shaman aims for the most members, and steps up if that lets a cone catch more.
fn burn(field: Field, it: &Creature) -> Option<Order> {
    let enemies: Vec<_> = foes(field, it.side).filter(|_| lurks(it)).collect();
    let toll = |spell, caster: &Creature, at| -> f64 {
        let value = |hit: &Creature| if hit.side == it.side { -1.0 } else { 1.0 + 0.1 * f64::from(hit.turn.is_member) };
        spells::caught(field, spell, caster, at).iter().map(value).sum()
    };
    let aims = |around: Body, spread: i32| {
        Body { corner: around.corner - Square::new(spread, spread), size: 2 * spread + 1 }.squares()
    };
    let mut casts = Vec::new();
    for at in enemies.iter().filter(|_| it.powers.balls > 0).flat_map(|foe| aims(foe.body, 3)).map(Square::centre) {
        casts.push((toll(BALL, it, at) * 2.5, WORTH_A_BALL * 2.5, it.body.corner, BALL, at));
    }
    let going = Going::of(field, it, &[]);
    let ways = going.within(if it.powers.cones > 0 && !enemies.is_empty() { movement::budgets(it)[0] } else { 0 });
    for (&stop, there) in ways
        .stops
        .iter()
        .filter(|_| it.powers.cones > 0)
        .map(|stop| (stop, Creature { body: it.body.on(*stop), ..*it }))
    {
        let exposure = enemies.iter().filter(|foe| foe.body.is_beside(there.body)).count() as f64;
        let cost = 0.1 * exposure
            + 0.5 * f64::from(going.provoked(&ways.path(stop)).count_ones())
            + 0.001 * f64::from(ways.feet(stop).unwrap_or(0));
        let near = || enemies.iter().filter(|foe| foe.body.steps_to(there.body) <= 3).map(|foe| foe.body.centre());
        let between = near().flat_map(|one| near().map(move |other| Segment::new(one, other).middle()));
        casts.extend(between.map(|at| (toll(CONE, &there, at) - cost, WORTH_A_CONE - 0.4, stop, CONE, at)));
    }
    casts.retain(|&(toll, wanted, ..)| toll >= wanted.min(enemies.len() as f64 - 0.5));
    casts.sort_by(|a, b| b.0.total_cmp(&a.0));
    casts.into_iter().find_map(|(.., stop, spell, at)| {
        if stop == it.body.corner {
            legal(field, Order::Cast { unit: it.id, spell, at })
        } else {
            walk(field, it, stop)
        }
    })
}

/// A goblin would rather shoot than stand, and slips out of reach to do it.
fn shoot(field: Field, it: &Creature, is_engaged: bool) -> Option<Order> {
    if it.profile.kind != Kind::Goblin || it.turn.is_member && is_engaged {
        return None;
    }
    if is_engaged && it.turn.bonus_action && it.turn.walked == 0 {
        return legal(field, WallOrder::Act { unit: it.id, action: Feat::DISENGAGE }.into());
    }
    let enemies: Vec<_> = foes(field, it.side).collect();
    let gap = |body: Body| enemies.iter().map(|foe| foe.body.steps_to(body)).min().unwrap_or(0);
    let budget = if it.turn.is_member || is_engaged && !it.turn.disengaged || it.turn.walked > 0 {
        0
    } else {
        movement::budgets(it)[0]
    };
    let mut stops = Going::of(field, it, &[]).within(budget).stops;
    stops.sort_by_key(|&stop| (gap(it.body.on(stop)) - 8).abs().max(1));
    stops.into_iter().filter(|&stop| gap(it.body.on(stop)) > 1).find_map(|stop| {
        let there = Creature { body: it.body.on(stop), ..*it };
        let seen = enemies.iter().filter(|foe| attack::check(field, &there, foe, Means::Bow).is_ok());
        let target = seen
            .map(|foe| (melee::worth(field, &there, foe, Means::Bow), foe.id))
            .max_by(|a, b| a.0.total_cmp(&b.0))?
            .1;
        walk(field, it, stop).or_else(|| legal(field, Order::Shoot { unit: it.id, target }))
    })
}

/// Toward the objective or the enemy; or back to its friends, for a shield that has none beside it.
fn close(field: Field, it: &Creature, scheme: Scheme) -> Option<Order> {
    if scheme == Scheme::Stand {
        return None;
    }
    let foe = nearest_foe(field, it);
    let is_near_enough =
        foe.is_some_and(|foe| foe.body.is_beside(it.body) || lurks(it) && foe.body.steps_to(it.body) <= 6);
    if let Some(way) = errands::way(field, it) {
        return errands::follow(field, it, &way, is_near_enough);
    }
    let has_shooters = foes(field, it.side).any(|foe| keeps_its_distance(&foe));
    let is_pressed = foes(field, it.side).any(|foe| !keeps_its_distance(&foe));
    // Fire is not waited for.
    let caster = foes(field, it.side).find(|foe| foe.powers.balls > 0).map(|foe| foe.body);
    let (goal, is_urgent) = match &field.level.victory {
        Victory::Survive { side } if *side == it.side => (None, false),
        Victory::Survive { .. } => (foe.map(|foe| foe.body), true),
        _ if it.turn.is_member && caster.is_some() => (caster, true),
        _ => (
            foe.map(|foe| foe.body),
            scheme == Scheme::Press
                || has_shooters && !is_pressed
                || 2 * field.clock().turn > field.level.turns
                || chain::members(field, field.level.enemy_of(it.side).id).len() > 2 && !it.profile.kind.is_hero(),
        ),
    };
    if it.turn.is_member {
        return goal.filter(|_| is_urgent).and_then(|goal| formation::close_on(field, it.side, goal));
    }
    if is_near_enough {
        return None;
    }
    let is_a_fellow = |friend: &Creature| friend.id != it.id && friend.profile.shield && friend.is_conscious();
    let fellows: Vec<_> = those(field, |side, _| side == it.side).filter(is_a_fellow).collect();
    let is_a_defender = matches!(*it.profile.kind, Kind::Guard) || it.profile.kind.is_hero();
    let rallies = is_a_defender && !is_urgent && fellows.len() >= 2 && (is_pressed || foe.is_none());
    let heart =
        fellows.iter().max_by_key(|friend| beside(field, it.side, friend.body).count()).map(|friend| friend.body);
    let goal =
        if rallies { heart.filter(|_| !fellows.iter().any(|friend| friend.body.is_beside(it.body))) } else { goal };
    walk(field, it, Going::of(field, it, &[]).toward(goal?, movement::budgets(it)[usize::from(!rallies)]))
}
