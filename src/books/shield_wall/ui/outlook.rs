//! What a move would come to, drawn on the table before it is made: the ways, the feet left, and any warning.

use bevy_egui::egui::{self, Align2, Painter, Rect, Shape, Stroke};

use crate::battle::{Field, Order, OrderKind, Phase, UnitId};
use crate::books::shield_wall::creature::{Creature, creature, foes};
use crate::books::shield_wall::numbers::Numbers;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::paths::Going;
use crate::books::shield_wall::rules::movement::{self, Stride};
use crate::books::shield_wall::rules::{chain, manoeuvres};
use crate::books::shield_wall::shapes::{Pattern, is_chain};
use crate::books::shield_wall::squares::{Body, FEET};
use crate::ui::Projector;
use crate::ui::theme::{self, BRIGHT_GOLD, CREAM, NIGHT, veil};
use crate::ui::widgets::paint_tag;
use crate::view::Lens;

#[derive(Default)]
pub struct Outlook {
    strides: Vec<Stride>,
    /// Why it is refused, or what a player should know before making it.
    pub warnings: Vec<String>,
    shape: Option<&'static str>,
}

impl Outlook {
    pub fn of(field: Field, order: &Order) -> Self {
        let refusal = field.check(order).err().map(|refusal| refusal.explain(field.level));
        if refusal.is_some() || field.clock().phase == Phase::DEPLOY {
            return Self { warnings: refusal.into_iter().collect(), ..Self::default() };
        }
        let walk = match *order {
            Order::Move(march) => creature(field, march.unit).and_then(|it| movement::plan(field, &it, march.to)).ok(),
            Order::Charge { unit, target } => {
                creature(field, unit).and_then(|it| movement::plan_charge(field, &it, &creature(field, target)?)).ok()
            }
            _ => None,
        };
        let leaver = walk.as_ref().filter(|walk| walk.leaves_formation).map(|walk| walk.stride.unit);
        let strides = match order {
            Order::MoveGroup { moves } => manoeuvres::plan_march(field, moves).unwrap_or_default(),
            _ if let Some(WallOrder::Dash { unit, moves }) = order.own() => {
                manoeuvres::plan_dash(field, *unit, moves).unwrap_or_default()
            }
            _ if let Some(WallOrder::Regroup { moves }) = order.own() => {
                manoeuvres::plan_regroup(field, moves).unwrap_or_default()
            }
            _ => walk.into_iter().map(|walk| walk.stride).collect(),
        };
        let side = field.clock().side;
        let name = |unit: UnitId| field.level.name_of(unit);
        let mut members = chain::members(field, side);
        members.retain(|member| Some(member.id) != leaver);
        let places = manoeuvres::places(&members, &strides);
        let mut warnings = Vec::from_iter(leaver.map(|unit| format!("{} would leave the formation.", name(unit))));
        if !members.is_empty() && !is_chain(&places) {
            warnings.push("That breaks the chain!".to_owned());
        }
        let provoked =
            |stride: &Stride| creature(field, stride.unit).map(|it| movement::provocations(field, &it, &stride.path));
        let mut strikers: Vec<_> = strides.iter().flat_map(provoked).flatten().map(|(_, foe)| name(foe)).collect();
        strikers.sort_unstable();
        strikers.dedup();
        if !strikers.is_empty() {
            warnings.push(format!("Opportunity attack from {}.", strikers.join(", ")));
        }
        let enemies: Vec<_> = foes(field, side).map(|foe| foe.body).collect();
        let moves_a_member = strides.iter().any(|stride| members.iter().any(|member| member.id == stride.unit));
        Self {
            shape: (moves_a_member && is_chain(&places)).then(|| Pattern::of(&places, &enemies).shape.title()),
            strides,
            warnings,
        }
    }

    pub fn paint(&self, painter: &Painter, lens: &Lens, field: Field, order: &Order) {
        let body = |unit| Body::of(&field.base(unit));
        for Stride { unit, path } in &self.strides {
            let way: Vec<_> = path.squares.iter().map(|&square| lens.pos_of(body(*unit).on(square).centre())).collect();
            painter.extend([(5.0, NIGHT), (2.5, CREAM)].map(|stroke| Shape::line(way.clone(), stroke)));
        }
        let mut bounds = Rect::NOTHING;
        for march in order.marches() {
            let goal = square_rect(lens, Body::around(march.to, body(march.unit).size));
            painter.rect_stroke(
                goal.shrink(1.0),
                4,
                Stroke::new(2.0, if self.warnings.is_empty() { CREAM } else { BRIGHT_GOLD }),
                egui::StrokeKind::Inside,
            );
            let spent = self.strides.iter().find(|stride| stride.unit == march.unit).map(|stride| stride.path.feet());
            let left = creature(field, march.unit)
                .ok()
                .zip(spent)
                .map(|(it, spent)| allowance(field, &it, order).saturating_sub(spent));
            if let Some(left) = left {
                paint_feet(painter, goal, left);
            }
            bounds |= goal;
        }
        let text = self.warnings.iter().map(String::as_str).chain(self.shape).collect::<Vec<_>>().join("\n");
        if bounds.is_positive() && !text.is_empty() {
            let ink = if self.warnings.is_empty() { CREAM } else { BRIGHT_GOLD };
            paint_tag(painter, bounds.center_bottom() + egui::vec2(0.0, 26.0), Align2::CENTER_TOP, &text, ink);
        }
    }
}

/// The feet that an order of this kind may move a creature.
pub fn allowance(field: Field, it: &Creature, order: &Order) -> u16 {
    match order.own() {
        Some(&WallOrder::Dash { unit, .. }) if manoeuvres::is_left_behind(it, unit) => 0,
        Some(WallOrder::Dash { .. }) => field.resource::<Numbers>().formation_speed,
        Some(WallOrder::Regroup { .. }) => field.resource::<Numbers>().regroup_speed,
        None if order.kind() == OrderKind::MoveGroup => manoeuvres::march_left(field, it),
        _ => movement::budgets(it)[0],
    }
}

pub fn square_rect(lens: &Lens, body: Body) -> Rect {
    Rect::from_center_size(
        lens.pos_of(body.centre()),
        egui::Vec2::splat(body.size as f32 * f32::from(FEET) * lens.scale()),
    )
}

pub fn paint_feet(painter: &Painter, square: Rect, feet: u16) {
    let text = painter.layout_no_wrap(format!("{feet} ft"), theme::bold_font(11.0), theme::INK);
    let pill = Rect::from_center_size(square.center(), text.size() + egui::vec2(8.0, 2.0));
    painter.rect_filled(pill, 7, CREAM);
    painter.galley(pill.center() - text.size() / 2.0, text, theme::INK);
}

/// The squares that a creature can walk to. For a member, only those of his own step are bright.
pub fn paint_reach(painter: &Painter, lens: &Lens, field: Field, it: &Creature) {
    let ways = Going::of(field, it, &[]).within(movement::budgets(it)[0]);
    for &stop in ways.stops.iter().filter(|&&stop| stop != it.body.corner) {
        let is_free = !it.turn.is_member || ways.feet(stop) <= Some(movement::step_left(it));
        let square = square_rect(lens, Body::small(stop))
            .translate(egui::vec2(1.0, -1.0) * (it.body.size - 1) as f32 * 2.5 * lens.scale());
        painter.rect_filled(square.shrink(2.0), 4, veil(CREAM, if is_free { 0.17 } else { 0.035 }));
    }
}
