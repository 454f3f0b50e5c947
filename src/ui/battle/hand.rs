//! What the player has hold of: the selection, and the order that is taking shape.

use std::time::Duration;

use bevy::prelude::*;

use super::picker::Picker;
use super::steering::{self, Course};
use crate::battle::{Action, Clock, Field, March, Odds, Order, OrderKind, Phase, Refusal, Spell, UnitId};
use crate::table::{Base, Bearing, Point};
use crate::ui::adviser::Advice;
use crate::ui::{Command, Intent, Pace, Play};
use crate::view::{Offer, Pose, Scene};

/// How much of a frame goes on sampling the odds in view.
const SAMPLING_TIME: Duration = Duration::from_millis(5);

#[derive(Resource, Default)]
pub struct Hand {
    /// The first is the one whose card is shown.
    pub selected: Vec<UnitId>,
    pub(super) grip: Grip,
    pub plan: Option<Plan>,
    /// The plan stays until it is confirmed or dropped, rather than following the pointer.
    pub(super) is_pinned: bool,
    /// Why the plan is a good one, if the Hint button made it.
    pub reason: Option<String>,
    pub picker: Option<Picker>,
    /// It is put down whenever the plan is dropped.
    pub armed: Option<Armed>,
    /// The greyed order whose reason was last asked for.
    pub(super) asked_about: Option<String>,
    pub(super) uses_touch: bool,
    /// Units that the player has chosen to leave alone this phase.
    pub(super) holding: Vec<UnitId>,
    /// The deciding side's units that can still be given an order.
    pub(super) ready: Vec<UnitId>,
    /// The kinds of order, other than moves, that some unit could be given.
    pub(super) open_orders: Vec<OrderKind>,
    pub(super) prospect: Prospect,
    /// Whether orders can be given now: it is a person's decision, and the table has caught up with it.
    pub(super) is_live: bool,
    surveyed: Option<(u64, Vec<UnitId>)>,
    clock: Option<Clock>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Grip {
    #[default]
    Nothing,
    /// The ghost follows the pointer with no button held.
    Leading,
    /// A spell's area follows it.
    Aiming(Spell),
    /// A unit, held at an offset from its centre.
    Unit(UnitId, Point),
    Handle,
    Box(Point, Point),
    Table,
}

/// The first half of an order, which the next click completes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Armed {
    Spell(Spell),
    /// A rank of the selected unit, and a place in it.
    Place(usize, usize),
}

/// What the one selected unit could do.
#[derive(Default)]
pub(super) struct Prospect {
    /// The outline of where its centre can go.
    pub reach: Vec<Point>,
    pub attacks: Vec<(Order, Odds)>,
}

pub enum Plan {
    /// With the best shot that the unit would have from there.
    March(Course, Option<Odds>),
    Turn(UnitId, Base, Option<Refusal>),
    Attack(Order, Result<Odds, Refusal>),
    Form(Offer),
    /// An order from a book's own controls, which draw it themselves.
    Draft(Order, Option<Refusal>),
}

impl Plan {
    pub fn march(play: &mut Play, course: Course) -> Self {
        let field = play.field();
        let [march] = course.marches[..] else { return Self::March(course, None) };
        let unit = march.unit;
        let from = field.base(march.unit);
        let base = from.placed(march.to, march.facing.unwrap_or(from.facing));
        let mut enemies: Vec<_> =
            field.enemies(field.clock().side).filter(|_| field.clock().phase == Phase::MOVE).copied().collect();
        // Of equally good shots the last is kept, which is then the one most nearly dead ahead.
        enemies
            .sort_by_key(|enemy| Bearing::between(base.at, enemy.base.at).map(|way| -base.facing.turn_to(way).abs()));
        let shot = play.referee.previews().suppose(unit, base, |battle| {
            let shots = enemies
                .iter()
                .filter_map(|enemy| battle.weigh(&Order::Shoot { unit, target: enemy.id }).ok().flatten());
            shots.max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
        });
        Self::March(course, shot)
    }

    pub fn turn(field: Field, unit: UnitId, facing: Bearing) -> Self {
        let base = field.base(unit);
        let refusal = field.judge(&Order::march(unit, base.at, facing)).err();
        Self::Turn(unit, base.placed(base.at, facing), refusal)
    }

    /// The order, if it is an attack.
    pub fn order(&self) -> Option<&Order> {
        if let Self::Attack(order, _) = self { Some(order) } else { None }
    }

    /// What confirming it asks for. A refused attack is sent too, so that its rule is cited.
    pub fn intent(&self) -> Option<Intent> {
        match self {
            Self::March(course, _) => course.order().map(Intent::from),
            Self::Turn(unit, base, _) => Some(Command::Reface(*unit, base.facing).into()),
            Self::Attack(order, _) | Self::Form(Offer { order, .. }) | Self::Draft(order, _) => {
                Some(order.clone().into())
            }
        }
    }
}

/// Where there is no facing to turn, there is no reach but the book's own.
fn moves_freely(field: Field) -> bool {
    field.book().surface().has_facings()
}

/// What ranks one attack above another when the game must suggest one.
pub(super) fn appeal(odds: &Odds) -> f64 {
    let first_blow = odds.strikes.first().map_or(0.0, |strike| strike.mean_hits + 10.0 * strike.eliminates);
    odds.melee.filter(|_| odds.exact).map_or(first_blow, |(_, outcomes)| outcomes.win)
}

impl Hand {
    /// Works out afresh whatever a new position or selection has outdated.
    pub fn keep_up(&mut self, play: &mut Play, scene: &Scene) {
        let clock = play.field().clock();
        self.is_live = play.awaits_order() && scene.state.clock == clock;
        if self.clock.replace(clock) != Some(clock) {
            self.armed = None;
            self.selected.clear();
            self.holding.clear();
        }
        self.selected.retain(|&unit| scene.on_table().any(|(shown, _)| shown == unit));
        self.picker.take_if(|picker| !self.is_live || self.selected != [picker.unit]);
        if !self.is_live {
            (self.ready, self.open_orders, self.prospect, self.surveyed) = default();
            return self.drop_plan();
        }
        if self.surveyed.as_ref().is_none_or(|(revision, _)| *revision != play.revision) {
            let field = play.field();
            self.ready = field.army(clock.side).map(|piece| piece.id).filter(|&unit| field.may_act(unit)).collect();
            self.open_orders =
                self.ready.iter().flat_map(|&unit| field.offers(unit)).map(|order| order.kind()).collect();
            self.picker = None;
            self.drop_plan();
            // There is only one thing to do with a shooter, so the next is picked up for the player.
            if clock.phase == Phase::SHOOT {
                self.selected = self.next_unit().into_iter().collect();
            }
        }
        if let Some(Advice { order, reason }) = play.adviser.advice.take() {
            self.select(order.units().next().filter(|_| order.units().count() == 1 && order.marches().is_empty()));
            let attack = order.is_attack().then(|| self.attack(play, order.clone())).flatten();
            self.pin(attack.unwrap_or(Plan::Draft(order, None)));
            self.reason = Some(reason);
        }
        let key = Some((play.revision, self.selected.clone()));
        if std::mem::replace(&mut self.surveyed, key.clone()) != key {
            self.prospect = self
                .lone()
                .filter(|_| moves_freely(play.field()))
                .map(|unit| Prospect::of(play, unit))
                .unwrap_or_default();
        }
    }

    /// The plan to give an attack, keeping whatever has been sampled of it if it is the plan already.
    pub(super) fn attack(&mut self, play: &mut Play, order: Order) -> Option<Plan> {
        if matches!(&self.plan, Some(Plan::Attack(planned, _)) if *planned == order) {
            return self.plan.take();
        }
        let odds = play.field().check(&order).and_then(|_| play.referee.previews().weigh(&order));
        odds.transpose().map(|odds| Plan::Attack(order, odds))
    }

    /// Adds a few trials to the odds in view, so that no frame waits for them all. True if there were any to add.
    pub fn sharpen_odds(&mut self, play: &mut Play, pace: Pace) -> bool {
        let Some(Plan::Attack(order, Ok(odds))) = &mut self.plan else { return false };
        let before = odds.sample.trials;
        let mut slice = pace.slice(SAMPLING_TIME);
        while !odds.is_settled() && slice.allows_a_step() {
            play.referee.previews().sample(order, odds, 2);
        }
        odds.sample.trials > before
    }

    /// The formation that is chosen or pointed at in the picker.
    pub(super) fn formation_in_view(&self) -> Option<&Offer> {
        let chosen = if let Some(Plan::Form(offer)) = &self.plan { Some(offer) } else { None };
        self.picker.as_ref()?.pointed_at.as_ref().or(chosen)
    }

    /// The selected unit, if there is just one.
    pub(super) fn lone(&self) -> Option<UnitId> {
        if let [unit] = self.selected[..] { Some(unit) } else { None }
    }

    /// The selected unit, if it is one that the player commands at this moment.
    pub(super) fn commanded(&self, field: Field) -> Option<UnitId> {
        self.lone()
            .filter(|&unit| self.is_live && field.piece(unit).is_ok_and(|piece| piece.side == field.clock().side))
    }

    /// The next unit after the selected one that is waiting for an order.
    pub(super) fn next_unit(&self) -> Option<UnitId> {
        let after = self.ready.iter().position(|unit| self.selected.first() == Some(unit)).map_or(0, |index| index + 1);
        self.ready.iter().cycle().skip(after).take(self.ready.len()).find(|unit| !self.holding.contains(unit)).copied()
    }

    pub fn select(&mut self, units: impl IntoIterator<Item = UnitId>) {
        self.selected = units.into_iter().collect();
        self.asked_about = None;
        self.drop_plan();
    }

    pub(super) fn pin(&mut self, plan: Plan) {
        self.plan = Some(plan);
        self.is_pinned = true;
        self.grip = Grip::Nothing;
        self.reason = None;
    }

    pub(super) fn drop_plan(&mut self) {
        self.plan = None;
        self.is_pinned = false;
        self.reason = None;
        self.armed = None;
        if self.grip != Grip::Table {
            self.grip = Grip::Nothing;
        }
    }

    /// Lets go of a drag, with no order given.
    pub(super) fn abandon(&mut self) {
        if std::mem::take(&mut self.grip) != Grip::Table {
            self.drop_plan();
        }
    }

    pub(super) fn confirm(&mut self) -> Option<Intent> {
        let intent = self.plan.as_ref().and_then(Plan::intent);
        self.drop_plan();
        intent
    }

    /// The bases that the plan would give.
    pub(super) fn planned_bases(&self, field: Field) -> Vec<(UnitId, Base)> {
        match &self.plan {
            Some(Plan::March(course, _)) => course.bases(field).collect(),
            Some(Plan::Turn(unit, base, _)) => vec![(*unit, *base)],
            Some(Plan::Draft(order, _)) => {
                let placed = |march: &March| {
                    let base = field.base(march.unit);
                    (march.unit, base.placed(march.to, march.facing.unwrap_or(base.facing)))
                };
                order.marches().iter().map(placed).collect()
            }
            Some(Plan::Attack(order, Ok(_))) if let Ok(Action::Charge(charge)) = field.check(order) => {
                vec![(charge.unit, charge.end)]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn ghosts(&self, field: Field) -> Vec<(UnitId, Pose)> {
        self.planned_bases(field).iter().map(|(unit, base)| (*unit, Pose::of(base))).collect()
    }

    /// The base that the facing handle belongs to, if there is one to turn.
    pub(super) fn handled(&self, play: &Play) -> Option<(UnitId, Base)> {
        let field = play.field();
        let unit = self
            .commanded(field)
            .filter(|_| moves_freely(field))
            .filter(|&unit| field.may_move(unit) || play.game().move_of(unit).is_some())?;
        match self.plan {
            _ if self.picker.is_some() => None,
            Some(Plan::Attack(..) | Plan::Draft(..)) if self.is_pinned => None,
            Some(Plan::March(..) | Plan::Turn(..)) => self.planned_bases(field).first().copied(),
            _ => Some((unit, field.base(unit))),
        }
    }
}

impl Prospect {
    fn of(play: &mut Play, unit: UnitId) -> Self {
        let offers = play.field().offers(unit);
        let mut attacks: Vec<_> = offers
            .into_iter()
            .filter_map(|order| Some((order.clone(), play.referee.previews().weigh(&order).ok()??)))
            .collect();
        attacks.sort_by(|a, b| appeal(&b.1).total_cmp(&appeal(&a.1)));
        Self { reach: steering::reach(play.field(), unit), attacks }
    }
}
