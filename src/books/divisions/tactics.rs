//! What a good player of Divisions weighs up.

use super::Divisions;
use super::numbers::Numbers;
use super::orders::{DivisionOrder, EXCHANGE};
use super::rules::retreat::{LEAST_RETREAT, RETREAT};
use super::stands::{Stands, Troops, Weight};
use crate::battle::rules::charge::Charge;
use crate::battle::rules::march;
use crate::battle::{Field, Odds, Order, Phase, Piece, Row, UnitId};
use crate::players::{Effort, Leanings, Tactics, desperation, looks_away};
use crate::table::{Base, Bearing, Length};

/// The hits in the "fresh unit" that worth is counted in.
const DIVISION: f64 = 12.0;
/// What it is worth to drive an enemy back, toward its own edge and off whatever it held.
const GROUND_GAINED: f64 = 0.12;
/// What a charge on a light unit that will only run costs, in a place in the line.
const WILD_GOOSE: f64 = 0.05;
/// A light unit's hits cost it nothing, so they count for more than their number.
const HARASSMENT: f64 = 3.0;
/// What it costs a division to stand where falling back would take it off the table.
const BACK_TO_THE_EDGE: f64 = 0.08;

fn value(field: Field, unit: UnitId) -> f64 {
    f64::from(field.read::<Stands>(unit).hits_left()) / DIVISION
}

impl Tactics for Divisions {
    fn worth(&self, field: Field, order: &Order, odds: Option<&Odds>) -> f64 {
        match (order, odds) {
            (&Order::Shoot { target, .. }, Some(odds)) => {
                let finishes_a_stand = f64::from(field.read::<Stands>(target).hits);
                odds.strikes.iter().map(|shot| HARASSMENT * shot.mean_hits * (1.0 + finishes_a_stand) / DIVISION).sum()
            }
            (&Order::Charge { unit, target }, Some(Odds { melee: Some((_, outcomes)), strikes, warnings, .. })) => {
                let [ours, theirs] = &strikes[..] else { return outcomes.win * value(field, target) - WILD_GOOSE };
                let stake = |unit| {
                    let is_cornered = warnings.iter().any(|warning| warning.rule == RETREAT && warning.unit == unit);
                    if is_cornered { 0.7 * value(field, unit) } else { GROUND_GAINED }
                };
                (ours.mean_hits - theirs.mean_hits) / DIVISION + outcomes.win * stake(target)
                    - outcomes.lose * stake(unit)
                    + 0.2 * desperation(field, unit)
            }
            _ => 0.0,
        }
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        value(field, unit)
    }

    fn effort(&self) -> Effort {
        Effort { steps: 7_000, turns: 3 }
    }

    fn leanings(&self) -> Leanings {
        Leanings {
            caution: 1.2,
            under_fire: 0.1,
            diversion: 0.7,
            rescue: 0.5,
            shot: 0.4,
            blows: 1.3,
            next_turn: 0.25,
            next_turn_on_the_pinned: 0.55,
            exposure: 0.1,
            numbers: 0.04,
            eagerness: 0.5,
            covetousness: 1.7,
            open_flank: 0.015,
            masking: 0.05,
            facing: 0.03,
            dressing: 0.17,
            lead: 0.3,
            ..Leanings::ORDERLY
        }
    }

    fn why(&self, _: Field, order: &Order) -> String {
        let how = if order.kind() == EXCHANGE { "exchange ranks" } else { "put the heavies in front" };
        format!("{how}: the front rank rolls in both rounds, and takes the losses")
    }

    fn ground_worth(&self, field: Field, unit: UnitId, base: &Base) -> f64 {
        if field.read::<Troops>(unit).is_light() {
            return 0.0;
        }
        let behind = base.rect().world(Length::ZERO, -field.resource::<Numbers>().retreat);
        let is_cornered = !field.table().holds(&base.placed(behind, base.facing).rect());
        -(looks_away(field, unit, base) + BACK_TO_THE_EDGE * f64::from(is_cornered)) * value(field, unit)
    }

    /// Whether either would be lost by falling back, as far as a glance can tell.
    fn nicety(&self, field: Field, charge: &Charge) -> u8 {
        let away = charge.end.facing;
        let retreat = field.resource::<Numbers>().retreat;
        let perils = |unit, base: Base, away: Bearing| {
            let after = |distance| base.placed(base.at + away.direction().times(distance), base.facing);
            let is_blocked = march::check_room(field, unit, &after(LEAST_RETREAT)).is_err();
            u8::from(is_blocked) + 2 * u8::from(!field.table().holds(&after(retreat).rect()))
        };
        perils(charge.target, field.base(charge.target), away) + 4 * perils(charge.unit, charge.end, away.turned(180))
    }

    fn is_a_skirmisher(&self, field: Field, unit: UnitId) -> bool {
        field.read::<Troops>(unit).is_light()
    }

    fn rations_moves(&self) -> bool {
        true
    }

    fn stand_off(&self, field: Field, unit: UnitId) -> Length {
        let book = field.book();
        book.range(field, unit).unwrap_or(book.allowance(field, unit, None).length)
    }

    /// One lost melee throws a division out of anywhere, so it pays to wear the enemy down first.
    fn garrisons(&self) -> bool {
        false
    }

    /// Heavies in front win the melee at hand, which is the one that drives the enemy off the table.
    fn drill(&self, field: Field, piece: &Piece) -> Option<Order> {
        let unit = piece.id;
        let stands = field.read::<Stands>(piece.id);
        let heavies = |rank: &[Row<Weight>]| rank.iter().filter(|&&weight| weight == Weight::Heavy).count();
        let best = stands.led_by(Weight::Heavy);
        let is_deploying = field.clock().phase == Phase::DEPLOY;
        let order = if is_deploying && heavies(&best.front) > heavies(&stands.front) {
            let [front, rear] = best.names(field.level);
            Order::from(DivisionOrder::Arrange { unit, front, rear })
        } else if stands.rear.len() >= stands.front.len() && heavies(&stands.rear) > heavies(&stands.front) + 1 {
            Order::from(DivisionOrder::Exchange { unit })
        } else {
            return None;
        };
        let mut charges = field.enemies(piece.side).map(|enemy| Order::Charge { unit, target: enemy.id });
        (field.check(&order).is_ok() && !charges.any(|charge| field.check(&charge).is_ok())).then_some(order)
    }
}
