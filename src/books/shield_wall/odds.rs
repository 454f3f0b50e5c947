//! Exact chances, from the same factors and dice that the rules roll.

use std::collections::BTreeMap;

use super::creature::{Creature, Turn, creature};
use super::rules::attack::{self, ATTACK, CRITICAL, Means};
use super::rules::d20::Lean;
use super::rules::reactions::{self, INTERCEPTION, LINE, OPPORTUNITY, PARRY, PROTECTION};
use super::rules::spells::{self, BALL, BALL_RADIUS, CONE_DEGREES, CONE_LENGTH, HEAL, SPELLS};
use super::rules::{chain, movement};
use super::shapes::is_chain;
use super::wording::phrase;
use crate::battle::narrate::percent;
use crate::battle::{Blast, Die, Effect, Factor, Field, Odds, Order, Piece, Pool, Reaction, Spell, Strike};
use crate::table::{Bearing, Point};

/// The chance of each total.
type Spread = BTreeMap<u16, f64>;

pub fn of(field: Field, order: &Order) -> Option<Odds> {
    let it = |unit| creature(field, unit).ok();
    match *order {
        Order::Attack { unit, target } => Some(attack(field, &it(unit)?, &it(target)?, Means::Melee)),
        Order::Shoot { unit, target } => Some(attack(field, &it(unit)?, &it(target)?, Means::Bow)),
        Order::Charge { unit, target } => charge(field, &it(unit)?, &it(target)?),
        Order::Cast { unit, spell, at } => Some(cast(field, &it(unit)?, spell, at)),
        _ => None,
    }
}

fn combined(ours: &Spread, theirs: &Spread, total: impl Fn(u16, u16) -> u16) -> Spread {
    let mut spread = Spread::new();
    for ((&a, one), (&b, other)) in ours.iter().flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs))) {
        *spread.entry(total(a, b)).or_default() += one * other;
    }
    spread
}

fn spread(pool: Pool) -> Spread {
    let die: Spread = pool.die.faces().iter().map(|&face| (face.into(), 1.0 / pool.die.faces().len() as f64)).collect();
    let sure = Spread::from([(0, 1.0)]);
    let dice = (0..pool.count).fold(sure.clone(), |sum, _| combined(&sum, &die, |a, b| a + b));
    combined(&dice, &sure, |total, _| total.saturating_add_signed(pool.plus.into()))
}

fn strike(
    rule: crate::battle::RuleId,
    by: &Creature,
    target: &Creature,
    factors: Vec<Factor>,
    parts: &[(f64, Spread)],
) -> Strike {
    let mut damage = Spread::new();
    for (chance, (&total, share)) in
        parts.iter().flat_map(|(chance, spread)| spread.iter().map(move |each| (chance, each)))
    {
        *damage.entry(total).or_default() += chance * share;
    }
    let left = target.health.hit_points.saturating_add(target.health.temporary_hit_points);
    Strike {
        rule,
        unit: by.id,
        target: target.id,
        die: Die::D20,
        factors,
        mean_hits: damage.iter().map(|(&total, chance)| f64::from(total) * chance).sum(),
        eliminates: damage.range(left..).map(|(_, chance)| chance).sum::<f64>() + 0.0,
        hits: damage.into_iter().filter(|&(_, chance)| chance > 0.0).collect(),
        blows: None,
        handful: None,
    }
}

/// A reaction that its player would be asked about is taken to be made.
fn attack(field: Field, striker: &Creature, target: &Creature, means: Means) -> Odds {
    let helper = |reaction| reactions::helpers(field, target, striker, reaction).first().copied();
    let mut factors = attack::factors(field, striker, target, means);
    let protector = helper(Reaction::Protection).filter(|_| reactions::is_worth_protecting(&factors));
    factors.extend(protector.map(|unit| Factor { rule: PROTECTION, unit, effect: Effect::Disadvantage }));
    let (lean, needs, interceptor) =
        (Lean::of(&factors), attack::needs(striker, target), helper(Reaction::Interception));
    let damage = |is_critical| {
        let pools = attack::pools(field, striker, target, is_critical).into_iter().map(spread);
        let dealt = pools.reduce(|all, one| combined(&all, &one, |a, b| a + b)).unwrap_or_default();
        if interceptor.is_some() { combined(&dealt, &spread(PARRY), u16::saturating_sub) } else { dealt }
    };
    let [hit, critical] = [needs, CRITICAL].map(|needs| lean.chance(needs));
    let parts = [(1.0 - hit, Spread::from([(0, 1.0)])), (hit - critical, damage(false)), (critical, damage(true))];
    let strike = strike(ATTACK, striker, target, factors.clone(), &parts);

    let pools: Vec<_> = attack::pools(field, striker, target, false).iter().map(Pool::to_string).collect();
    let mut summary = vec![
        format!("{} to hit", percent(hit)),
        format!("{needs} or more: {}", factors.iter().map(phrase).collect::<Vec<_>>().join(", ")),
        format!("{} damage: {:.1} an attack, on average", pools.join(" and "), strike.mean_hits),
    ];
    summary.extend((strike.eliminates > 0.0).then(|| format!("{} to bring it down", percent(strike.eliminates))));
    let saves = [
        (attack::trip(field, striker, target), "knocks it prone"),
        (chain::fright(field, striker, target, means), "frightens it"),
    ];
    for (save, does) in saves.iter().filter_map(|(save, does)| Some((save.as_ref()?, does))) {
        summary.push(format!("A hit {does} {} of the time (save {})", percent(1.0 - save.chance()), save.difficulty));
    }
    let avenger = helper(Reaction::Riposte).filter(|_| means == Means::Melee);
    let answers = [(INTERCEPTION, interceptor), (LINE, avenger)].into_iter();
    let warnings =
        answers.filter_map(|(rule, unit)| Some(Factor { rule, unit: unit?, effect: Effect::Apply })).collect();
    Odds { exact: true, strikes: vec![strike], notes: factors, warnings, summary, ..Odds::default() }
}

/// The attack from where the charge ends, if nothing stops it on the way.
fn charge(field: Field, it: &Creature, target: &Creature) -> Option<Odds> {
    let walk = movement::plan_charge(field, it, target).ok()?;
    let (path, base) = (&walk.stride.path, it.body.on(walk.stride.path.end()).base());
    let moved = |piece: &Piece| if piece.id == it.id { Piece { base, rect: base.rect(), ..*piece } } else { *piece };
    let pieces: Vec<_> = field.pieces.iter().map(moved).collect();
    let there = field.with_pieces(&pieces);
    let mut stayers = chain::members(there, it.side);
    stayers.retain(|member| member.id != it.id || !walk.leaves_formation);
    let breaks = it.turn.is_member && !is_chain(&chain::bodies(&stayers));

    let turn = Turn { is_member: it.turn.is_member && !walk.leaves_formation && !breaks, ..*it.turn };
    let health = super::creature::Health { prone: it.health.prone && path.feet() == 0, ..*it.health };
    let mut odds =
        attack(there, &Creature { turn: &turn, health: &health, ..creature(there, it.id).ok()? }, target, Means::Melee);
    let provoked = movement::provocations(field, it, path).into_iter().map(|(_, foe)| (OPPORTUNITY, foe));
    let costs = [(walk.leaves_formation, movement::STEP), (breaks, chain::BROKEN)].into_iter().filter(|it| it.0);
    let costs = costs.map(|(_, rule)| (rule, it.id)).chain(provoked);
    odds.warnings.splice(..0, costs.map(|(rule, unit)| Factor { rule, unit, effect: Effect::Apply }));
    Some(odds)
}

fn cast(field: Field, caster: &Creature, spell: Spell, at: Point) -> Odds {
    let (pool, from) = (spells::pool(spell), caster.body.centre());
    if spell == HEAL {
        return Odds {
            exact: true,
            summary: vec![format!("Heals {pool}: {:.1} on average", pool.mean())],
            ..Odds::default()
        };
    }
    let (caught, full) = (spells::caught(field, spell, caster, at), spread(pool));
    let halved = combined(&full, &Spread::from([(2, 1.0)]), |total, parts| total / parts);
    let mut odds = Odds { exact: true, summary: vec![format!("{pool} on {}", caught.len())], ..Odds::default() };
    for victim in &caught {
        let save = spells::save(field, victim);
        let parts = [(save.chance(), halved.clone()), (1.0 - save.chance(), full.clone())];
        let (strike, name) = (strike(SPELLS, caster, victim, save.factors(), &parts), field.level.name_of(victim.id));
        let shelter = if save.advantage.is_some() { " in the wedge" } else { "" };
        odds.summary.push(format!("{name}: saves {}{shelter}, takes {:.0}", percent(save.chance()), strike.mean_hits));
        odds.strikes.push(strike);
    }
    let rim = |centre: Point, radius, degrees: std::ops::RangeInclusive<i32>| {
        degrees.step_by(10).map(move |degrees| centre + Bearing::new(degrees).direction().times(radius))
    };
    let aim = Bearing::between(from, at).unwrap_or_default().degrees();
    let outline = match spell {
        BALL => rim(at, BALL_RADIUS, 0..=359).collect(),
        _ => rim(from, CONE_LENGTH, aim - CONE_DEGREES..=aim + CONE_DEGREES).chain([from]).collect(),
    };
    Odds { blast: Some(Blast { outline, men: caught.iter().map(|it| it.body.centre()).collect() }), ..odds }
}
