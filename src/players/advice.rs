//! Why an order is worth giving, in a line.

use super::appraisal::Appraisal;
use super::route::Routes;
use super::{Captain, Tactics, errand, nearest_enemy, way_out};
use crate::battle::narrate::{percent, titled};
use crate::battle::{Action, Battle, Odds, Order, UnitId, Victory};
use crate::table::{Base, Face};

/// How much better off a move must leave a unit in some respect, for that to be its reason.
const TELLING: f64 = 0.03;

pub fn explain(battle: &mut Battle, order: &Order) -> String {
    let field = battle.field();
    let level = battle.level().clone();
    if let Some(captain) = field.provided::<dyn Captain>() {
        return captain.explain(field, order);
    }
    let Some(unit) = order.units().next() else { return why_stop(battle) };
    let name = level.name_of(unit);
    let target = level.name_of_any(order.target());
    let advice = match (order, field.judge(order)) {
        (_, Ok(Action::March(marches))) if let Some(march) = marches.first().copied() => {
            if march.exits {
                if level.victory == Victory::Points {
                    "march off the table, which scores"
                } else {
                    "march off the table, which is how you win"
                }
                .to_owned()
            } else {
                why_there(battle, unit, march.end)
            }
        }
        (Order::TurnToFace { .. }, _) => "turn to face, so that the flank is no longer open".to_owned(),
        _ if order.is_attack() => why_attack(order, &target, battle.odds(order).ok().flatten().unwrap_or_default()),
        _ => field.provided::<dyn Tactics>().map(|tactics| tactics.why(field, order)).unwrap_or_default(),
    };
    format!("{name}: {advice}.")
}

/// The worst that could come of an order, if it is one that takes a unit anywhere.
pub fn risk(battle: &mut Battle, order: &Order) -> Option<String> {
    let field = battle.field();
    field.provided::<dyn Tactics>()?;
    let level = battle.level().clone();
    let (unit, end, target) = match field.judge(order).ok()? {
        Action::March(marches) => marches.first().filter(|it| !it.exits).map(|it| (it.unit, it.end, None))?,
        Action::Charge(charge) => (charge.unit, charge.end, Some(charge.target)),
        _ => return None,
    };
    let enemies = field.enemies(field.piece(unit).ok()?.side).filter(|enemy| Some(enemy.id) != target);
    let enemies: Vec<_> = enemies.map(|enemy| enemy.id).collect();
    let defeat = target.and_then(|_| Some(battle.odds(order).ok()??.melee?.1.lose));
    let danger = battle.suppose(unit, end, |battle| {
        let charge = |&enemy: &UnitId| {
            let (face, outcomes) = battle.odds(&Order::Charge { unit: enemy, target: unit }).ok()??.melee?;
            // The front of a unit that has charged is taken.
            (target.is_none() || face != Face::Front).then_some((outcomes.win, face, enemy))
        };
        if let Some((wins, face, enemy)) = enemies.iter().filter_map(charge).max_by(|a, b| a.0.total_cmp(&b.0)) {
            let name = level.name_of(enemy);
            return Some(format!(
                "{name} could then charge its {}, and win {} of the time.",
                face.name(),
                percent(wins)
            ));
        }
        let shot = |&enemy: &UnitId| {
            let odds = battle.odds(&Order::Shoot { unit: enemy, target: unit }).ok()??;
            Some((odds.strikes.first()?.mean_hits, enemy))
        };
        let shots = enemies.iter().filter(|_| target.is_none()).filter_map(shot);
        let (hits, shooter) = shots.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(format!("{} could shoot at it there, for {hits:.1} hits on average.", level.name_of(shooter)))
    });
    Some(match (danger, defeat) {
        (Some(danger), _) => danger,
        (None, Some(defeat)) => format!("It loses {} of the time, but nobody can reach its flanks.", percent(defeat)),
        (None, None) => "No enemy can charge it there, or shoot at it from where he stands.".to_owned(),
    })
}

/// A charge that is passed up is what a player will ask about.
fn why_stop(battle: &mut Battle) -> String {
    let field = battle.field();
    let level = battle.level().clone();
    let offers: Vec<_> = field.army(field.clock().side).flat_map(|piece| field.offers(piece.id)).collect();
    let charges = offers.iter().filter_map(|order| match *order {
        Order::Charge { unit, target } => Some((unit, target, battle.odds(order).ok()??.melee?.1)),
        _ => None,
    });
    match charges.max_by(|a, b| a.2.win.total_cmp(&b.2.win)) {
        Some((unit, target, outcomes)) => format!(
            "End the phase. {} could charge {}, winning {} of the time and losing {}, but waiting promises more.",
            level.name_of(unit),
            level.name_of(target),
            percent(outcomes.win),
            percent(outcomes.lose)
        ),
        None => "End the phase: nobody who is left to act would be better off for it.".to_owned(),
    }
}

fn why_attack(order: &Order, target: &str, odds: Odds) -> String {
    match (order, odds.melee, odds.strikes.first()) {
        (_, Some((_, outcomes)), None) if outcomes.win > 0.5 => {
            format!("charge {target}, who cannot stand or get away")
        }
        (_, Some(_), None) => format!("charge {target}, to drive them off"),
        (_, Some((face, outcomes)), _) if outcomes.win >= outcomes.lose => {
            let [wins, loses] = [outcomes.win, outcomes.lose].map(percent);
            format!("charge {target} in the {}, which wins {wins} of the time and loses {loses}", face.name())
        }
        (_, Some((_, outcomes)), _) => {
            format!(
                "charge {target}. Alone that wins only {}, but it pins them and wears them down",
                percent(outcomes.win)
            )
        }
        (Order::Cast { spell, .. }, ..) => {
            format!("{} there, where it catches the most", titled(spell.as_str()).to_lowercase())
        }
        (.., shot) => format!(
            "shoot at {target}, where {:.1} hits on average will tell most",
            shot.map_or(0.0, |shot| shot.mean_hits)
        ),
    }
}

/// The best that a unit at `base` could do with an order, or have done to it, and to or by whom.
fn keenest(battle: &mut Battle, unit: UnitId, base: Base, order: fn(UnitId, UnitId) -> Order) -> Option<(f64, UnitId)> {
    let field = battle.field();
    let mut appraisal = Appraisal::default();
    let enemies: Vec<_> = field.enemies(field.piece(unit).ok()?.side).map(|enemy| enemy.id).collect();
    battle.suppose(unit, base, |battle| {
        enemies
            .into_iter()
            .map(|enemy| (appraisal.worth(battle, &order(unit, enemy)).max(0.0), enemy))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    })
}

fn why_there(battle: &mut Battle, unit: UnitId, end: Base) -> String {
    let level = battle.level().clone();
    let start = battle.field().base(unit);
    let prospects: [(fn(UnitId, UnitId) -> Order, [Base; 2], [&str; 2]); 4] = [
        (|target, unit| Order::Charge { unit, target }, [end, start], ["take the sting out of a charge by", ""]),
        (|unit, target| Order::Shoot { unit, target }, [start, end], ["bring", " under fire"]),
        (|unit, target| Order::Charge { unit, target }, [start, end], ["threaten", " with a charge"]),
        (|target, unit| Order::Shoot { unit, target }, [end, start], ["get out of the fire of", ""]),
    ];
    let gains = prospects.into_iter().filter_map(|(order, bases, words)| {
        let [less, more] = bases.map(|base| keenest(battle, unit, base, order));
        Some((more?.0 - less?.0, more?.1, words))
    });
    let best = gains.filter(|gain| gain.0 > TELLING).max_by(|a, b| a.0.total_cmp(&b.0));
    let field = battle.field();
    let is_leaving =
        field.piece(unit).is_ok_and(|piece| errand::escape(field, piece, &mut Routes::default()).is_some());
    let enemy = field.piece(unit).ok().and_then(|piece| nearest_enemy(field, piece));
    let place = level.places().min_by_key(|(_, place)| place.shape.heart().distance(end.at));
    let purpose = match (best, place, enemy) {
        (Some((_, enemy, [verb, rest])), Some((name, place)), _) if place.shape.contains(end.at) => {
            format!("hold {name} and {verb} {}{rest}", level.name_of(enemy))
        }
        (Some((_, enemy, [verb, rest])), ..) => format!("{verb} {}{rest}", level.name_of(enemy)),
        _ if let Some((edge, _)) = way_out(field, unit).filter(|_| is_leaving) => format!("get nearer the {edge} edge"),
        (.., Some((name, place)), _) if place.shape.contains(end.at) => format!("hold {name}"),
        (.., Some((name, place)), _)
            if place.shape.heart().distance(end.at) < place.shape.heart().distance(start.at) =>
        {
            format!("make for {name}")
        }
        (.., Some(enemy)) if end.at == start.at => format!("face {}", level.name_of(enemy.id)),
        (.., Some(enemy)) if enemy.rect.distance_to(end.at) < enemy.rect.distance_to(start.at) => {
            format!("close on {}", level.name_of(enemy.id))
        }
        _ => "be better placed when the enemy comes".to_owned(),
    };
    format!("{}, to {purpose}", if end.at == start.at { "turn" } else { "move as shown" })
}
