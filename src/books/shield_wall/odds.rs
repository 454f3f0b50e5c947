//! Exact chances, from the same factors and dice that the rules roll.

use std::collections::BTreeMap;

use super::creature::{Creature, Health, Means, Turn, creature};
use super::orders::WallOrder;
use super::rules::attack::{ATTACK, CRITICAL};
use super::rules::d20::Lean;
use super::rules::reactions::{self, INTERCEPTION, LINE, OPPORTUNITY};
use super::rules::spells::{self, BALL, BALL_RADIUS, CONE_DEGREES, CONE_LENGTH, HEAL, SPELLS};
use super::rules::swing::{self, Aim, Damage, Luck, Swing};
use super::rules::{chain, fear, movement, prone};
use super::situation::Reaction;
use super::wording::phrase;
use crate::battle::narrate::percent;
use crate::battle::{Blast, Die, Effect, Factor, Field, Odds, Order, Piece, Pool, RuleId, Spell, Strike, UnitId};
use crate::table::{Bearing, Point};

/// The chance of each total.
type Spread = BTreeMap<u16, f64>;

pub fn of(field: Field, order: &Order) -> Option<Odds> {
    let it = |unit| creature(field, unit).ok();
    match *order {
        _ if let Some(&WallOrder::Attack { unit, target }) = order.own() => {
            Some(attack(field, &it(unit)?, &it(target)?, Means::Melee))
        }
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

fn strike(rule: RuleId, by: &Creature, target: &Creature, factors: Vec<Factor>, parts: &[(f64, Spread)]) -> Strike {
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

impl Damage for Spread {
    fn plus(self, more: Self) -> Self {
        combined(&self, &more, |a, b| a + b)
    }

    fn less(self, parried: Self) -> Self {
        combined(&self, &parried, u16::saturating_sub)
    }
}

/// The d20 falls one given way, and a reaction that a player would be asked about is taken.
struct Supposed<'a> {
    helper: &'a dyn Fn(Reaction) -> Option<UnitId>,
    aim: Aim,
    /// What the rules asked of the d20.
    needs: u8,
    factors: Vec<Factor>,
}

impl Luck for Supposed<'_> {
    type Damage = Spread;

    fn helper(&mut self, reaction: Reaction) -> Option<UnitId> {
        (self.helper)(reaction)
    }

    fn aim(&mut self, needs: u8, factors: Vec<Factor>) -> Aim {
        self.needs = needs;
        self.factors = factors;
        self.aim
    }

    fn roll(&mut self, _: RuleId, _: UnitId, pool: Pool) -> Spread {
        spread(pool)
    }
}

fn attack(field: Field, striker: &Creature, target: &Creature, means: Means) -> Odds {
    let helper = |reaction| reactions::helpers(field, target, striker, reaction).first().copied();
    let swing = Swing::of(field, striker, target, means);
    let mut luck = Supposed { helper: &helper, aim: Aim::Miss, needs: 0, factors: Vec::new() };
    let [on_a_miss, on_a_hit, on_a_critical] = [Aim::Miss, Aim::Hit, Aim::Critical].map(|aim| {
        luck.aim = aim;
        swing.play(&mut luck).unwrap_or(Spread::from([(0, 1.0)]))
    });
    let Supposed { needs, factors, .. } = luck;
    let [hit, critical] = [needs, CRITICAL].map(|needs| Lean::of(&factors).chance(needs));
    let parts = [(1.0 - hit, on_a_miss), (hit - critical, on_a_hit), (critical, on_a_critical)];
    let strike = strike(ATTACK, striker, target, factors.clone(), &parts);

    let pools: Vec<_> = swing.pools.iter().map(Pool::to_string).collect();
    let mut summary = vec![
        format!("{} to hit", percent(hit)),
        format!("{needs} or more: {}", factors.iter().map(phrase).collect::<Vec<_>>().join(", ")),
        format!("{} damage: {:.1} an attack, on average", pools.join(" and "), strike.mean_hits),
    ];
    if strike.eliminates > 0.0 {
        summary.push(format!("{} to bring it down", percent(strike.eliminates)));
    }
    let saves = [
        (prone::trip(field, striker, target), "knocks it prone"),
        (fear::fright(field, striker, target, means), "frightens it"),
    ];
    for (save, does) in saves.iter().filter_map(|(save, does)| Some((save.as_ref()?, does))) {
        summary.push(format!("A hit {does} {} of the time (save {})", percent(1.0 - save.chance()), save.difficulty));
    }
    let avenger = helper(Reaction::Riposte).filter(|_| swing::is_open(means));
    let answers = [(INTERCEPTION, helper(Reaction::Interception)), (LINE, avenger)].into_iter();
    let warnings =
        answers.filter_map(|(rule, unit)| Some(Factor { rule, unit: unit?, effect: Effect::Apply })).collect();
    Odds { exact: true, strikes: vec![strike], notes: factors, warnings, summary, ..Odds::default() }
}

/// The attack from where the charge ends, if nothing stops it on the way.
fn charge(field: Field, it: &Creature, target: &Creature) -> Option<Odds> {
    let walk = movement::plan_charge(field, it, target).ok()?;
    let path = &walk.stride.path;
    let base = it.body.on(walk.stride.path.end()).base();
    let moved = |piece: &Piece| if piece.id == it.id { piece.moved_to(base) } else { *piece };
    let pieces: Vec<_> = field.pieces.iter().map(moved).collect();
    let there = field.with_pieces(&pieces);
    let health = Health { prone: it.health.prone && path.feet() == 0, ..*it.health };
    let mut stayers = chain::members(there, it.side);
    stayers.retain(|member| member.id != it.id || !walk.leaves_formation);
    let breaks = it.turn.is_member && chain::holding(stayers).is_empty();
    let turn = Turn { is_member: it.turn.is_member && !walk.leaves_formation && !breaks, ..*it.turn };
    let charger = Creature { turn: &turn, health: &health, ..creature(there, it.id).ok()? };
    let mut odds = attack(there, &charger, target, Means::Melee);
    let provoked = movement::provocations(field, it, path).into_iter().map(|(_, foe)| (OPPORTUNITY, foe));
    let costs = [(walk.leaves_formation, chain::STEP), (breaks, chain::BROKEN)].into_iter().filter(|it| it.0);
    let costs = costs.map(|(_, rule)| (rule, it.id)).chain(provoked);
    odds.warnings.splice(..0, costs.map(|(rule, unit)| Factor { rule, unit, effect: Effect::Apply }));
    Some(odds)
}

fn cast(field: Field, caster: &Creature, spell: Spell, at: Point) -> Odds {
    let pool = spells::pool(spell);
    let from = caster.body.centre();
    if spell == HEAL {
        return Odds {
            exact: true,
            summary: vec![format!("Heals {pool}: {:.1} on average", pool.mean())],
            ..Odds::default()
        };
    }
    let caught = spells::caught(field, spell, caster, at);
    let full = spread(pool);
    let halved = combined(&full, &Spread::from([(2, 1.0)]), |total, parts| total / parts);
    let mut odds = Odds { exact: true, summary: vec![format!("{pool} on {}", caught.len())], ..Odds::default() };
    for victim in &caught {
        let save = spells::save(field, victim);
        let parts = [(save.chance(), halved.clone()), (1.0 - save.chance(), full.clone())];
        let strike = strike(SPELLS, caster, victim, save.factors(), &parts);
        let name = field.level.name_of(victim.id);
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
