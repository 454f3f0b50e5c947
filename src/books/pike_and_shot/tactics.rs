//! What a good player of Pike and Shot weighs up.

use super::PikeAndShot;
use super::orders::RELOAD;
use super::rules::guns::are_guns;
use super::troops::{Numbers, Troops, hits_left, kind};
use crate::battle::rules::shooting::targets;
use crate::battle::{Field, Odds, Order, Strike, UnitId};
use crate::players::{Effort, Leanings, Tactics, lines_an_obstacle};
use crate::table::{Base, Length};

/// Finishing a unit is worth this much beyond the hits that it takes, since a mauled one still fights in full.
const KILL: f64 = 0.45;
/// The volleys that a loaded unit never fires once it is in melee.
const SILENCED: f64 = 0.12;
const RELOADED: f64 = 0.3;
const GOOD_GROUND: f64 = 0.12;
/// What guns give up by moving when they have something to shoot at.
const A_CANNONADE: f64 = 0.25;

impl Tactics for PikeAndShot {
    fn worth(&self, field: Field, order: &Order, odds: Option<&Odds>) -> f64 {
        let whole = f64::from(field.resource::<Numbers>().hits_to_eliminate);
        let left = |unit| f64::from(hits_left(field, unit));
        match (order, odds) {
            (&Order::Shoot { target, .. }, Some(Odds { strikes, .. })) if left(target) > 0.0 => {
                // Hits count for more on a unit that is already hurt: fire is best massed.
                let worth =
                    |shot: &Strike| shot.mean_hits.min(left(target)) / whole * (1.5 - 0.5 * left(target) / whole);
                strikes.iter().map(|shot| worth(shot) + KILL * shot.eliminates).sum()
            }
            (&Order::Charge { unit, target }, Some(Odds { strikes, melee: Some((_, outcomes)), .. })) => {
                let mut ours = strikes.iter().filter(|strike| strike.unit == unit).map(|strike| strike.mean_hits);
                let opening = ours.next().unwrap_or_default();
                let later = ours.next().unwrap_or(opening).max(f64::EPSILON);
                let reply = strikes.iter().find(|strike| strike.unit == target).map_or(0.0, |strike| strike.mean_hits);
                let rounds =
                    ((left(target) - opening).max(0.0) / later + 0.5).min(left(unit) / reply.max(f64::EPSILON));
                let dealt = (opening + later * (rounds - 0.5).max(0.0)).min(left(target));
                let taken = (reply * rounds * (1.0 - strikes[0].eliminates)).min(left(unit));
                let could_shoot =
                    |unit| f64::from(field.book().range(field, unit).is_some() && field.check_unengaged(unit).is_ok());
                (dealt - taken) / whole
                    + KILL * (outcomes.win - outcomes.lose)
                    + SILENCED * (could_shoot(target) - could_shoot(unit))
            }
            _ if order.kind() == RELOAD => RELOADED,
            _ => 0.0,
        }
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        KILL + f64::from(hits_left(field, unit)) / f64::from(field.resource::<Numbers>().hits_to_eliminate)
    }

    fn effort(&self) -> Effort {
        Effort { steps: 8_000, turns: 3 }
    }

    fn leanings(&self) -> Leanings {
        Leanings {
            caution: 1.6,
            second_threat: 0.9,
            under_fire: 0.5,
            crossfire: 0.4,
            support: 0.0,
            diversion: 0.7,
            rescue: 0.6,
            shot: 1.9,
            massed_fire: 1.0,
            next_turn: 0.18,
            next_turn_on_the_pinned: 0.3,
            dash: 0.2,
            exposure: 0.65,
            numbers: 0.01,
            pinning: 0.9,
            eagerness: 0.85,
            covetousness: 0.6,
            menace: 0.06,
            open_flank: 0.05,
            dressing: 0.35,
            lead: 0.2,
            ..Leanings::ORDERLY
        }
    }

    fn why(&self, _: Field, _: &Order) -> String {
        "reload, as there is no better use for the turn".to_owned()
    }

    fn ground_worth(&self, field: Field, unit: UnitId, base: &Base) -> f64 {
        let is_good = field.table().has_at(base.at, |kind| kind.is_woods() || kind.is_town() || kind.is_hill());
        let loses_a_shot = *base != field.base(unit) && self.stands_to_shoot(field, unit);
        GOOD_GROUND * f64::from(is_good) + lines_an_obstacle(field, base) - A_CANNONADE * f64::from(loses_a_shot)
    }

    fn stands_to_shoot(&self, field: Field, unit: UnitId) -> bool {
        let has_a_target = |gun| {
            targets(field, gun).iter().any(|target| field.judge(&Order::Shoot { unit, target: target.id }).is_ok())
        };
        are_guns(field, unit) && field.piece(unit).is_ok_and(has_a_target)
    }

    fn is_a_skirmisher(&self, field: Field, unit: UnitId) -> bool {
        matches!(kind(field, unit), Troops::Dragoons | Troops::Artillery) && field.book().range(field, unit).is_some()
    }

    fn stand_off(&self, field: Field, unit: UnitId) -> Length {
        let book = field.book();
        book.range(field, unit).unwrap_or(book.allowance(field, unit, None).length)
    }
}
