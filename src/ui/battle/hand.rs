//! What the player has hold of: the selection, and the order that is taking shape.

use std::time::Duration;

use bevy::prelude::*;

use super::labels::Naming;
use super::overlay::handle_of;
use super::picker::Picker;
use super::plan::{Plan, appeal};
use super::steering;
use crate::battle::{Action, Clock, Event, Field, March, Odds, Order, OrderKind, Phase, Spell, UnitId};
use crate::players::body_of;
use crate::players::manoeuvre::Manoeuvre;
use crate::table::{Base, Point};
use crate::ui::adviser::{Advice, Counsel};
use crate::ui::{Intent, Pace, Play, Projector};
use crate::view::{Lens, Offer, Pose, Scene, vec};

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
    pub counsel: Option<Counsel>,
    pub picker: Option<Picker>,
    /// It is put down whenever the plan is dropped.
    pub armed: Option<Armed>,
    /// The greyed order whose reason was last asked for.
    pub(super) asked_about: Option<String>,
    pub(super) uses_touch: bool,
    /// Those that the panel is pointing out in this frame.
    pub(super) pointed_at: Vec<UnitId>,
    /// The manoeuvre whose button was last pointed at, where it would take them, and whether it still is.
    preview: Option<(Manoeuvre, Vec<March>, bool)>,
    /// The command, by its place in the order of battle, that is being given to the computer.
    pub(super) handing_over: Option<usize>,
    /// The panel shows the order of battle, rather than the dice.
    pub(super) shows_the_army: bool,
    /// As the scene last counted them.
    events_seen: usize,
    /// Units that the player has chosen to leave alone this phase.
    pub(super) holding: Vec<UnitId>,
    /// The deciding side's units that can still be given an order.
    pub(super) ready: Vec<UnitId>,
    /// Its units that are led from other screens.
    led_elsewhere: Vec<UnitId>,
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
    /// So does the end of a march of several turns.
    Sending,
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

/// Where there is no facing to turn, there is no reach but the book's own.
fn moves_freely(field: Field) -> bool {
    field.book().surface().has_facings()
}

impl Hand {
    /// Works out afresh whatever a new position or selection has outdated.
    pub fn keep_up(&mut self, play: &mut Play, scene: &Scene) {
        let clock = play.field().clock();
        self.is_live = play.awaits_order() && scene.state.clock == clock;
        self.pointed_at.clear();
        if let Some((.., is_pointed_at)) = &mut self.preview {
            *is_pointed_at = false;
        }
        self.turn_to_the_dice(play, scene);
        let is_a_new_phase = self.clock.replace(clock) != Some(clock);
        if is_a_new_phase {
            self.armed = None;
            self.selected.clear();
            self.holding.clear();
            self.handing_over = None;
        }
        self.selected.retain(|&unit| scene.on_table().any(|(shown, _)| shown == unit));
        self.picker.take_if(|picker| !self.is_live || self.selected != [picker.unit]);
        if !self.is_live {
            (self.ready, self.open_orders, self.prospect, self.surveyed) = default();
            return self.drop_plan();
        }
        let surveyed_at = self.surveyed.as_ref().map(|&(revision, _)| revision);
        if surveyed_at != Some(play.revision) {
            self.survey(play);
        }
        if self.selected.len() > 1 {
            self.selected.retain(|unit| !self.led_elsewhere.contains(unit));
        }
        // Online, what others do must not knock an order out of the player's hand.
        let upset_at = if play.online.is_some() { play.commanded_at } else { play.revision };
        if is_a_new_phase || surveyed_at.is_none_or(|revision| revision < upset_at) {
            self.picker = None;
            self.drop_plan();
            // There is only one thing to do with a shooter, so the next is picked up for the player.
            if clock.phase == Phase::SHOOT {
                self.selected = self.next_unit().into_iter().collect();
            }
        }
        if let Some(Advice { order, counsel }) = play.adviser.advice.take() {
            self.select(order.units().next().filter(|_| order.units().count() == 1 && order.marches().is_empty()));
            let attack = order.is_attack().then(|| self.attack(play, order.clone())).flatten();
            self.pin(attack.unwrap_or(Plan::Draft(order, None)));
            self.counsel = Some(counsel);
        }
        let key = Some((play.revision, self.selected.clone()));
        if std::mem::replace(&mut self.surveyed, key.clone()) != key {
            self.preview = None;
            self.prospect = self
                .lone()
                .filter(|unit| moves_freely(play.field()) && !self.led_elsewhere.contains(unit))
                .map(|unit| Prospect::of(play, unit))
                .unwrap_or_default();
        }
    }

    fn survey(&mut self, play: &Play) {
        let field = play.field();
        let army = field.army(field.clock().side).map(|piece| piece.id);
        (self.ready, self.led_elsewhere) = army.partition(|&unit| play.leads(unit));
        self.ready.retain(|&unit| field.may_act(unit) && play.referee.task_handed_over(unit).is_none());
        self.open_orders = self.ready.iter().flat_map(|&unit| field.offers(unit)).map(|order| order.kind()).collect();
    }

    /// An army starts on its order of battle, but no blow is ever hidden behind that.
    fn turn_to_the_dice(&mut self, play: &Play, scene: &Scene) {
        if self.clock.is_none() {
            self.shows_the_army = scene.level.order_of_battle(scene.state.clock.side).len() > 1;
        }
        let seen_before = std::mem::replace(&mut self.events_seen, scene.events_seen);
        if self.shows_the_army && seen_before < scene.events_seen {
            let mut news = play.game().events().take(scene.events_seen).skip(seen_before);
            self.shows_the_army = !news.any(|event| matches!(event, Event::Roll(roll) if roll.hits.is_some()));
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

    /// Shows for this frame where a manoeuvre would take the selected units.
    pub(super) fn preview(&mut self, field: Field, manoeuvre: Manoeuvre) {
        let known = self.preview.take().filter(|(known, ..)| *known == manoeuvre).map(|(_, marches, _)| marches);
        let marches = known.unwrap_or_else(|| match manoeuvre.plan(field, &self.selected) {
            (_, Some(journey)) => journey.goals,
            (leg, None) => leg.marches,
        });
        self.preview = Some((manoeuvre, marches, true));
    }

    /// Whom the table must name.
    pub(super) fn naming(&self, play: &Play, lens: &Lens) -> Naming {
        let target = self.plan.as_ref().and_then(|plan| plan.order()?.target());
        let throwing = play.game().battle().pending().map(|pending| pending.question.unit);
        let insisted = self.selected.iter().chain(&self.pointed_at).copied().chain(target).chain(throwing).collect();
        let handle = self.handle_base(play).map(|base| {
            let at = vec(lens.under(handle_of(lens, &base)));
            Pose { at, angle: 0.0, size: Vec2::splat(24.0 / lens.scale()) }
        });
        let ghosts = self.ghosts(play.field()).into_iter().map(|(_, pose)| pose);
        Naming { labels: None, insisted, kept_clear: ghosts.chain(handle).collect() }
    }

    /// The formation that is chosen or pointed at in the picker.
    pub(super) fn formation_in_view(&self) -> Option<&Offer> {
        let chosen = if let Some(Plan::Form(offer)) = &self.plan { Some(offer) } else { None };
        self.picker.as_ref()?.pointed_at.as_ref().or(chosen)
    }

    /// The first that is selected, or else the only one that could be given an order.
    pub(super) fn subject(&self) -> Option<UnitId> {
        self.selected.first().or(self.ready.first().filter(|_| self.ready.len() == 1)).copied()
    }

    /// The selected unit, if there is just one.
    pub(super) fn lone(&self) -> Option<UnitId> {
        if let [unit] = self.selected[..] { Some(unit) } else { None }
    }

    /// The selected unit, if it is one that the player commands at this moment.
    pub(super) fn commanded(&self, field: Field) -> Option<UnitId> {
        self.lone().filter(|&unit| self.commands(field, unit))
    }

    pub(super) fn commands(&self, field: Field, unit: UnitId) -> bool {
        let is_of_the_side = field.piece(unit).is_ok_and(|piece| piece.side == field.clock().side);
        self.is_live && is_of_the_side && !self.led_elsewhere.contains(&unit)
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
        self.counsel = None;
    }

    pub(super) fn drop_plan(&mut self) {
        self.plan = None;
        self.is_pinned = false;
        self.counsel = None;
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

    pub(super) fn confirm(&mut self, field: Field) -> Option<Intent> {
        let intent = self.plan.as_ref().and_then(|plan| plan.intent(field));
        if let Some(Plan::Journey(_)) = self.plan {
            self.selected.clear();
        }
        self.drop_plan();
        intent
    }

    /// The bases that the plan would give.
    pub(super) fn planned_bases(&self, field: Field) -> Vec<(UnitId, Base)> {
        let placed = |march: &March| (march.unit, march.end(field));
        match &self.plan {
            _ if let Some((_, marches, true)) = &self.preview => marches.iter().map(placed).collect(),
            Some(Plan::March(course, _)) => course.marches.iter().map(placed).collect(),
            Some(Plan::Journey(journey)) => journey.goals.iter().map(placed).collect(),
            Some(Plan::Turn(unit, base, _)) => vec![(*unit, *base)],
            Some(Plan::Draft(order, _)) => order.marches().iter().map(placed).collect(),
            Some(Plan::Attack(order, Ok(_))) if let Ok(Action::Charge(charge)) = field.check(order) => {
                vec![(charge.unit, charge.end)]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn ghosts(&self, field: Field) -> Vec<(UnitId, Pose)> {
        self.planned_bases(field).iter().map(|(unit, base)| (*unit, Pose::of(base))).collect()
    }

    /// The ground that the selected units cover, if they are several and could be wheeled together.
    pub(super) fn body(&self, field: Field) -> Option<Base> {
        let can_wheel =
            self.is_live && self.selected.len() > 1 && field.clock().phase == Phase::MOVE && moves_freely(field);
        let movable =
            self.selected.iter().map(|&unit| field.piece(unit).ok().filter(|_| can_wheel && field.may_move(unit)));
        movable.collect::<Option<Vec<_>>>().filter(|_| can_wheel).map(|pieces| body_of(&pieces))
    }

    /// The base that the round handle stands ahead of: a group's, or one unit's.
    pub(super) fn handle_base(&self, play: &Play) -> Option<Base> {
        self.body(play.field()).or_else(|| self.handled(play).map(|(_, base)| base))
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
