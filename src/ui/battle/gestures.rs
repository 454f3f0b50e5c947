//! Giving orders on the table, by mouse, touch and keys.

use bevy_egui::egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui};

use super::hand::{Grip, Hand};
use super::labels::unit_at;
use super::overlay::handle_of;
use super::plan::Plan;
use super::steering::{Course, facing_toward, steer};
use crate::battle::{Order, Phase, Spell, UnitId};
use crate::players::Journey;
use crate::players::manoeuvre::wheel;
use crate::table::{Bearing, Point};
use crate::ui::canvas::Projector;
use crate::ui::dialogs::Dialog;
use crate::ui::input::{self, Drag, DragStage, key_pressed};
use crate::ui::{Command, Intent, Intents, Play, theme};
use crate::view::{Lens, Scene};

const KEY_TURN_DEGREES: i32 = 15;
const MOST_WHEEL_DEGREES: i32 = 90;

/// One frame of the pointer over the table.
struct Gesture<'a> {
    lens: &'a Lens,
    scene: &'a Scene,
    play: &'a mut Play,
    hand: &'a mut Hand,
    intents: &'a mut Intents,
    shift: bool,
    /// The keys are moving the pointer.
    is_keyed: bool,
}

/// What means the same in every book: Escape, F1, and a click that skips ahead.
pub fn read_common(ui: &Ui, table: &Response, scene: &Scene, hand: &mut Hand, intents: &mut Intents) {
    if key_pressed(ui, Key::Escape) {
        if hand.picker.take().is_some() || hand.is_pinned || hand.grip != Grip::Nothing || hand.armed.is_some() {
            hand.drop_plan();
        } else if hand.selected.is_empty() {
            intents.push(Intent::Open(Dialog::Menu));
        } else {
            hand.select([]);
        }
    }
    if key_pressed(ui, Key::F1) || key_pressed(ui, Key::Questionmark) {
        intents.push(Intent::Open(Dialog::Controls));
    }
    if scene.is_busy() && (table.clicked() || table.drag_started_by(PointerButton::Primary) && hand.is_live) {
        intents.push(Command::Skip.into());
    }
    if table.clicked() || table.drag_started() || table.drag_stopped() {
        ui.ctx().request_repaint();
    }
}

pub fn read(
    ui: &Ui,
    table: &Response,
    lens: &Lens,
    scene: &Scene,
    play: &mut Play,
    hand: &mut Hand,
    intents: &mut Intents,
) {
    let shift = ui.input(|input| input.modifiers.shift);
    let is_keyed = input::cursor::is_shown(ui.ctx());
    let mut gesture = Gesture { lens, scene, play, hand, intents, shift, is_keyed };
    gesture.read_keys(ui);
    let drag = Drag::of(table);
    if drag.is_some_and(|drag| drag.stage == DragStage::Abandoned) {
        return gesture.hand.abandon();
    }
    if table.secondary_clicked() && !gesture.hand.uses_touch {
        gesture.hand.select([]);
    }
    if let Some(Drag { from, stage: DragStage::Began, .. }) = drag {
        gesture.take_hold(from);
    }
    match drag.map(|drag| drag.to).or(table.interact_pointer_pos()).or(table.hover_pos()) {
        Some(pointer) if table.clicked() => {
            gesture.click(pointer);
            // By touch, the first tap only shows what the second would do. An attack's odds need time to be read.
            let is_attack = matches!(gesture.hand.plan, Some(Plan::Attack(..)));
            if gesture.hand.uses_touch && gesture.hand.is_pinned && !is_attack {
                input::invite_repeat(ui.ctx());
            }
        }
        Some(pointer) => gesture.follow(pointer),
        None if !gesture.hand.is_pinned => gesture.hand.plan = None,
        None => {}
    }
    if drag.is_some_and(|drag| drag.stage == DragStage::Dropped) {
        gesture.let_go();
    }
    if let Some(pointer) = table.hover_pos() {
        ui.ctx().set_cursor_icon(gesture.cursor(pointer));
    }
}

impl Gesture<'_> {
    fn read_keys(&mut self, ui: &Ui) {
        for (key, degrees) in [(Key::Q, -KEY_TURN_DEGREES), (Key::E, KEY_TURN_DEGREES)] {
            if key_pressed(ui, key)
                && let Some((unit, base)) = self.hand.handled(self.play)
            {
                self.intents.push(Command::Reface(unit, base.facing.turned(degrees)).into());
            }
        }
    }

    /// The unit under the pointer. A small base is given a margin, so that a finger can find it.
    fn unit_at(&self, pointer: Pos2) -> Option<UnitId> {
        unit_at(self.lens, self.scene, pointer, if self.hand.uses_touch { 8.0 } else { 2.0 })
    }

    fn enemy_at(&self, pointer: Pos2) -> Option<UnitId> {
        let field = self.play.field();
        let is_enemy = |unit: &UnitId| field.piece(*unit).is_ok_and(|piece| piece.side != field.clock().side);
        self.unit_at(pointer).filter(is_enemy).filter(|_| field.clock().phase != Phase::DEPLOY)
    }

    fn is_on_handle(&self, pointer: Pos2) -> bool {
        let grasp = if self.hand.uses_touch { theme::TOUCH / 2.0 } else { 14.0 };
        self.hand.handle_base(self.play).is_some_and(|base| handle_of(self.lens, &base).distance(pointer) <= grasp)
    }

    fn is_on_ghost(&self, pointer: Pos2) -> bool {
        let is_under = |base: &crate::table::Base| {
            base.rect().distance_to(self.lens.under(pointer)).units() as f32 * self.lens.scale() <= 8.0
        };
        self.hand.is_pinned && self.hand.planned_bases(self.play.field()).iter().any(|(_, base)| is_under(base))
    }

    fn can_march(&self) -> bool {
        self.hand.selected.first().is_some_and(|&unit| self.may_move(unit))
    }

    fn may_move(&self, unit: UnitId) -> bool {
        self.hand.commands(self.play.field(), unit) && self.play.field().may_move(unit)
    }

    fn take_hold(&mut self, origin: Pos2) {
        let at = self.lens.under(origin);
        let field = self.play.field();
        let is_ours = |&unit: &UnitId| self.hand.commands(field, unit);
        self.hand.grip = if self.is_on_handle(origin) {
            Grip::Handle
        } else if let Some((unit, base)) = self.hand.planned_bases(field).first().filter(|_| self.is_on_ghost(origin)) {
            Grip::Unit(*unit, at - base.at)
        } else if let Some(unit) = self.unit_at(origin).filter(is_ours) {
            // The unit in hand leads whatever group it belongs to.
            let others =
                self.hand.selected.iter().copied().filter(|&other| other != unit && self.hand.selected.contains(&unit));
            let group: Vec<_> = std::iter::once(unit).chain(others).collect();
            self.hand.select(group);
            Grip::Unit(unit, at - field.base(unit).at)
        } else if self.hand.uses_touch || !self.hand.is_live {
            Grip::Table
        } else {
            Grip::Box(at, at)
        };
    }

    /// Brings the plan into line with the pointer.
    fn follow(&mut self, pointer: Pos2) {
        let at = self.lens.under(pointer);
        let field = self.play.field();
        let attack =
            self.hand.commanded(field).filter(|unit| self.hand.ready.contains(unit)).zip(self.enemy_at(pointer));
        match (self.hand.grip, attack) {
            (Grip::Table, _) => {}
            (Grip::Box(from, _), _) => self.hand.grip = Grip::Box(from, at),
            (Grip::Handle, _) => self.turn_handle(at),
            (Grip::Sending, _) => self.hand.plan = Some(self.journey_to(at)),
            (Grip::Aiming(spell), _) => self.hand.plan = self.cast(spell, at),
            (Grip::Nothing, _) if self.hand.is_pinned || self.hand.uses_touch => {}
            (Grip::Nothing, None) => self.hand.plan = None,
            (Grip::Unit(_, offset), Some((unit, target))) => {
                // Dragging onto an enemy is a charge if it can be, and otherwise a move toward it.
                let attack = self
                    .attack(unit, target)
                    .filter(|plan| matches!(plan, Plan::Attack(_, Ok(_))) || !self.can_march());
                self.hand.plan = attack.or_else(|| Some(self.march_to(at - offset)));
            }
            (_, Some((unit, target))) => self.hand.plan = self.attack(unit, target),
            (Grip::Unit(_, offset), None) => self.hand.plan = Some(self.march_to(at - offset)),
            (Grip::Leading, None) => self.hand.plan = Some(self.march_to(at)),
        }
    }

    /// A charge, a shot, or from a wizard his first spell.
    fn attack(&mut self, unit: UnitId, target: UnitId) -> Option<Plan> {
        let field = self.play.field();
        let order = match self.scene.look.spells(field, unit).first() {
            _ if field.clock().phase != Phase::SHOOT => Order::Charge { unit, target },
            Some(&(spell, _)) => Order::Cast { unit, spell, at: field.base(target).at },
            None => Order::Shoot { unit, target },
        };
        self.hand.attack(self.play, order)
    }

    fn cast(&mut self, spell: Spell, at: Point) -> Option<Plan> {
        self.hand.attack(self.play, Order::Cast { unit: self.hand.lone()?, spell, at })
    }

    fn march_to(&mut self, wanted: Point) -> Plan {
        let course = steer(self.play.field(), &self.hand.selected, wanted, self.shift);
        Plan::march(self.play, course)
    }

    fn journey_to(&self, wanted: Point) -> Plan {
        Plan::Journey(Journey::in_step(self.play.field(), &self.hand.selected, wanted))
    }

    fn turn_handle(&mut self, pointer: Point) {
        let field = self.play.field();
        if let Some(body) = self.hand.body(field) {
            let turn = Bearing::between(body.at, pointer).map_or(0, |way| body.facing.turn_to(way));
            let leg = wheel(field, &self.hand.selected, turn.clamp(-MOST_WHEEL_DEGREES, MOST_WHEEL_DEGREES));
            self.hand.plan = Some(Plan::March(Course { marches: leg.marches, obstacle: leg.hindrance }, None));
            return;
        }
        let Some((unit, base)) = self.hand.handled(self.play) else { return };
        let Some(facing) = facing_toward(field, unit, base.at, pointer) else { return };
        match &self.hand.plan {
            Some(Plan::March(course, _)) if self.hand.is_pinned => {
                let mut course = course.clone();
                course.obstacle = field.check(&Order::march(unit, base.at, facing)).err();
                if course.obstacle.is_none() {
                    for march in course.marches.iter_mut() {
                        march.facing = Some(facing);
                    }
                }
                self.hand.plan = Some(Plan::march(self.play, course));
            }
            _ => self.hand.plan = Some(Plan::turn(field, unit, facing)),
        }
    }

    fn let_go(&mut self) {
        match std::mem::take(&mut self.hand.grip) {
            Grip::Box(from, to) => {
                let field = self.play.field();
                let within = Rect::from_two_pos(self.lens.pos_of(from), self.lens.pos_of(to));
                let boxed = field
                    .pieces
                    .iter()
                    .filter(|piece| within.contains(self.lens.pos_of(piece.base.at)) && field.may_move(piece.id));
                self.hand.select(boxed.map(|piece| piece.id));
            }
            // A pinned ghost is only being adjusted.
            Grip::Unit(..) | Grip::Handle if !self.hand.is_pinned => self.confirm(),
            _ => {}
        }
    }

    fn confirm(&mut self) {
        // With nowhere to go, the order is sent as it was wanted, so that the refusal is shown with its rule.
        let stuck = match (&self.hand.plan, self.hand.selected.first()) {
            (Some(Plan::March(course, _)), Some(&unit)) if course.marches.is_empty() && !self.can_march() => {
                let base = self.play.field().base(unit);
                Some(Order::march(unit, base.at, base.facing).into())
            }
            _ => None,
        };
        self.intents.extend(self.hand.confirm(self.play.field()).or(stuck));
    }

    fn click(&mut self, pointer: Pos2) {
        let field = self.play.field();
        if let Grip::Aiming(spell) = self.hand.grip {
            if let Some(plan) = self.cast(spell, self.lens.under(pointer)) {
                self.hand.pin(plan);
            }
            if self.hand.uses_touch || matches!(self.hand.plan, Some(Plan::Attack(_, Err(_)))) {
                self.hand.grip = Grip::Aiming(spell)
            } else {
                self.confirm()
            }
        } else if self.hand.grip == Grip::Sending {
            self.hand.pin(self.journey_to(self.lens.under(pointer)));
            if !self.hand.uses_touch {
                self.confirm();
            }
        } else if let Some((unit, target)) = self.hand.commanded(field).zip(self.enemy_at(pointer)) {
            let pinned = self.hand.plan.as_ref().filter(|_| self.hand.is_pinned).and_then(Plan::order).cloned();
            let Some(plan) = self.attack(unit, target) else { return };
            let is_second_tap = pinned.as_ref() == plan.order();
            if matches!(plan, Plan::Attack(_, Err(_))) && (is_second_tap || !self.hand.ready.contains(&unit)) {
                return self.hand.select([target]);
            }
            self.hand.pin(plan);
            if is_second_tap || !self.hand.uses_touch {
                self.confirm();
            }
        } else if self.is_on_ghost(pointer) {
            self.confirm();
        } else if let Some(unit) = self.unit_at(pointer).filter(|_| self.hand.grip != Grip::Leading) {
            self.pick(unit);
        } else if self.can_march() && (self.hand.uses_touch || self.is_keyed || self.hand.grip == Grip::Leading) {
            let was_previewed = self.hand.grip == Grip::Leading && !self.hand.uses_touch;
            let plan = self.march_to(self.lens.under(pointer));
            self.hand.pin(plan);
            if was_previewed {
                self.confirm();
            }
        } else if !self.is_on_handle(pointer) && !self.scene.is_busy() {
            self.hand.select([]);
        }
    }

    fn pick(&mut self, unit: UnitId) {
        let mut group = self.hand.selected.clone();
        if self.shift && self.can_march() && self.play.field().may_move(unit) {
            if group.contains(&unit) { group.retain(|&other| other != unit) } else { group.push(unit) }
        } else {
            // A finger has no Escape key, so tapping the selected unit puts it down.
            group = if self.hand.uses_touch && group == [unit] && self.can_march() { vec![] } else { vec![unit] };
        }
        self.hand.select(group);
    }

    fn cursor(&self, pointer: Pos2) -> CursorIcon {
        match (self.hand.grip, &self.hand.plan) {
            (Grip::Unit(..) | Grip::Handle | Grip::Table, _) => CursorIcon::Grabbing,
            (Grip::Aiming(_) | Grip::Sending, _) => CursorIcon::Crosshair,
            (_, Some(Plan::Attack(_, Ok(_)))) if self.enemy_at(pointer).is_some() => CursorIcon::Crosshair,
            _ if self.is_on_handle(pointer) || self.unit_at(pointer).is_some_and(|unit| self.may_move(unit)) => {
                CursorIcon::Grab
            }
            _ => CursorIcon::Default,
        }
    }
}
