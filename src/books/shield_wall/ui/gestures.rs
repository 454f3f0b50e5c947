//! Giving orders on the squares: a click moves or attacks, and a drag moves a member or the whole wall.

use bevy_egui::egui::{self, Align2, CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, Ui};

use super::outlook::{Outlook, allowance, paint_feet, paint_reach, square_rect};
use super::regrouping::PointedAt;
use super::{recall, remember};
use crate::battle::{Field, March, Order, OrderKind, Phase, UnitId};
use crate::books::shield_wall::creature::{Creature, Kind, creature};
use crate::books::shield_wall::odds;
use crate::books::shield_wall::orders::{DASH, WallOrder};
use crate::books::shield_wall::rules::round::REGROUP;
use crate::books::shield_wall::rules::{chain, manoeuvres, movement, round, spells};
use crate::books::shield_wall::squares::{Body, Square};
use crate::ui::battle::{Armed, Desk};
use crate::ui::input::{self, Drag, DragStage};
use crate::ui::theme::{self, BRIGHT_GOLD, NIGHT};
use crate::ui::{Projector, probe};
use crate::view::Lens;

/// Those being dragged, the square that the drag began on, and the moves that were already pencilled.
#[derive(Clone)]
struct Carried {
    units: Vec<UnitId>,
    from: Square,
    earlier: Option<Order>,
}

pub fn table_ui(ui: &Ui, table: &Response, painter: &Painter, lens: &Lens, desk: &mut Desk) {
    let pointer = table.interact_pointer_pos().or(table.hover_pos());
    if let Some(question) = desk.pending.map(|pending| pending.question) {
        for unit in question.target.into_iter().chain([question.unit]) {
            let square = square_rect(lens, Body::of(&desk.field.base(unit)));
            painter.rect_stroke(square, 6, Stroke::new(3.0, BRIGHT_GOLD), egui::StrokeKind::Middle);
        }
    }
    if !desk.is_live() || desk.scene.is_busy() {
        let clicked = pointer.filter(|_| table.clicked() && !desk.scene.is_busy());
        if let Some(pointer) = clicked {
            desk.hand.select(spells::patient(desk.field, lens.under(pointer)).map(|it| it.id));
        }
        return;
    }
    let field = desk.field;
    let actor = round::actor(desk.field);
    if desk.draft().is_none()
        && let Some(it) = &actor
    {
        paint_reach(painter, lens, field, it);
    }
    let handle = handle_ui(ui, painter, lens, desk);
    let is_dragging = [Some(table), handle.as_ref()]
        .into_iter()
        .flatten()
        .any(|widget| drag(ui, widget, widget.id != table.id, lens, desk));
    let hovered = pointer
        .filter(|_| !is_dragging)
        .zip(actor)
        .and_then(|(pointer, it)| point(ui, table, lens, desk, &it, pointer));
    if pointer.is_none() {
        desk.stop_weighing();
    }
    if let Some(pointer) = pointer.filter(|_| table.clicked() && actor.is_none()) {
        desk.hand.select(spells::patient(field, lens.under(pointer)).map(|it| it.id));
    }
    let offered = recall::<PointedAt>(ui).filter(|_| field.clock().phase == REGROUP).map(|offer| offer.0);
    if let Some(order) = offered.or(desk.draft().cloned()).or(hovered) {
        Outlook::of(field, &order).paint(painter, lens, field, &order);
    }
}

/// The formation's order that moves would be part of just now, if the wall can be moved at all.
fn manoeuvre(field: Field, draft: Option<&Order>, moves: Vec<March>) -> Option<Order> {
    match draft.and_then(Order::own) {
        _ if field.clock().phase == REGROUP => {
            manoeuvres::check_regrouping(field, manoeuvres::REGROUP).ok().map(|_| WallOrder::Regroup { moves }.into())
        }
        Some(&WallOrder::Dash { unit, .. }) => Some(WallOrder::Dash { unit, moves }.into()),
        _ => round::actor(field).filter(|it| it.turn.is_member).map(|_| Order::MoveGroup { moves }),
    }
}

/// Beside the wall, where it hides nobody.
fn handle_place(field: Field, lens: &Lens, members: &[Creature], table: Rect) -> Option<Rect> {
    const SIZE: egui::Vec2 = egui::vec2(86.0, 24.0);
    let wall = members.iter().map(|member| square_rect(lens, member.body)).reduce(Rect::union)?;
    let ways = [egui::Vec2::DOWN, egui::Vec2::UP, egui::Vec2::LEFT, egui::Vec2::RIGHT];
    let gaps = (0..12_u8).map(|count| 5.0 + 16.0 * f32::from(count));
    let centres = gaps
        .flat_map(|gap| ways.map(|way| wall.center() + way * ((wall.size() + SIZE) / 2.0 + egui::Vec2::splat(gap))));
    let places = centres.map(|centre| crate::ui::widgets::kept_within(Rect::from_center_size(centre, SIZE), table));
    let hides = |place: &Rect| {
        field
            .pieces
            .iter()
            .filter(|piece| square_rect(lens, Body::of(&piece.base)).intersects(place.expand(4.0)))
            .count()
    };
    places.min_by_key(hides)
}

/// The wall's handle, which also shows each member's feet.
fn handle_ui(ui: &Ui, painter: &Painter, lens: &Lens, desk: &Desk) -> Option<Response> {
    let field = desk.field;
    let order = manoeuvre(desk.field, desk.draft(), Vec::new())?;
    let members = chain::members(field, field.clock().side);
    let rect = handle_place(field, lens, &members, painter.clip_rect())?;
    let response = ui
        .interact(rect.expand(4.0), ui.id().with("wall"), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::Grab);
    probe::mark(ui.ctx(), "Whole wall", rect.center());
    painter.rect(rect, 12, BRIGHT_GOLD, Stroke::new(2.0, NIGHT), egui::StrokeKind::Middle);
    painter.text(rect.center(), Align2::CENTER_CENTER, "Whole wall", theme::bold_font(12.5), theme::INK);
    let is_moved = |unit| desk.draft().is_some_and(|draft| draft.marches().iter().any(|march| march.unit == unit));
    for member in members.iter().filter(|it| (response.hovered() || desk.draft().is_some()) && !is_moved(it.id)) {
        paint_feet(painter, square_rect(lens, member.body), allowance(field, member, &order));
    }
    Some(response)
}

/// Where a creature stands, or is pencilled to.
fn pencilled(draft: Option<&Order>, it: &Creature) -> Body {
    let march = draft.into_iter().flat_map(Order::marches).find(|march| march.unit == it.id);
    march.map_or(it.body, |march| Body::around(march.to, it.body.size))
}

fn pick_up(desk: &Desk, from: Square, is_whole_wall: bool) -> Option<Carried> {
    let field = desk.field;
    let draft = desk.draft().filter(|order| !matches!(order, Order::Move(_)));
    let side = field.clock().side;
    let manoeuvre = manoeuvre(field, draft, Vec::new());
    let is_movable = |it: &Creature| match &manoeuvre {
        _ if field.clock().phase == Phase::DEPLOY => true,
        Some(order) if it.turn.is_member && allowance(field, it, order) > 0 => true,
        _ => !is_whole_wall && draft.is_none() && round::actor(field).is_some_and(|actor| actor.id == it.id),
    };
    let is_held = |it: &Creature| is_whole_wall || pencilled(draft, it).steps_to(Body::small(from)) == 0;
    let ours =
        field.army(side).filter_map(|piece| creature(field, piece.id).ok()).filter(|it| is_held(it) && is_movable(it));
    let units: Vec<_> = ours.map(|it| it.id).take(if is_whole_wall { usize::MAX } else { 1 }).collect();
    (!units.is_empty()).then(|| Carried { units, from, earlier: draft.cloned() })
}

/// A creature's way to a square by itself: a member's own step, or else the wall's feet, or else leaving it.
fn lone_move(field: Field, it: &Creature, to: Body) -> Order {
    let march = March { unit: it.id, to: to.centre(), facing: None };
    let own = Order::Move(march);
    let marched = Order::MoveGroup { moves: vec![march] };
    let is_a_step = movement::plan(field, it, march.to).is_ok_and(|walk| !walk.leaves_formation);
    if it.turn.is_member && !is_a_step && field.check(&marched).is_ok() { marched } else { own }
}

/// The order that carrying them to `to` comes to, unless it is no order at all.
fn carried_to(field: Field, carried: &Carried, to: Square) -> Option<Order> {
    let earlier = carried.earlier.as_ref();
    let shift = to - carried.from;
    let place = |it: &Creature| {
        it.body
            .on(pencilled(earlier, it).corner + if carried.units.contains(&it.id) { shift } else { Square::default() })
    };
    let is_its_own = |it: &Creature| {
        field.clock().phase == Phase::DEPLOY || round::actor(field).is_some_and(|actor| actor.id == it.id)
    };
    if let ([unit], None) = (&carried.units[..], earlier)
        && let Some(it) = creature(field, *unit).ok().filter(is_its_own)
    {
        return (place(&it) != it.body).then(|| lone_move(field, &it, place(&it)));
    }
    let members = chain::members(field, field.clock().side);
    let moves = members.iter().filter(|it| place(it) != it.body).map(|it| March {
        unit: it.id,
        to: place(it).centre(),
        facing: None,
    });
    manoeuvre(field, earlier, moves.collect()).filter(|order| !order.marches().is_empty() || order.kind() == DASH)
}

/// True while something is being carried. A move with nothing to warn of is made as it is put down.
fn drag(ui: &Ui, widget: &Response, is_whole_wall: bool, lens: &Lens, desk: &mut Desk) -> bool {
    let square = |pointer: Pos2| Square::holding(lens.under(pointer));
    let Some(Drag { from, to, stage }) = Drag::of(widget) else { return false };
    if stage == DragStage::Began {
        let carried = pick_up(desk, square(from), is_whole_wall);
        desk.pan_by_drag(carried.is_none());
        remember(ui, carried);
    }
    if matches!(stage, DragStage::Dropped | DragStage::Abandoned) {
        desk.pan_by_drag(false);
    }
    let Some(carried) = recall::<Carried>(ui) else { return false };
    if stage == DragStage::Abandoned {
        match carried.earlier {
            Some(order) => desk.pencil(order),
            None => desk.rub_out(),
        }
        return true;
    }
    let is_whole = carried.earlier.is_none() && (is_whole_wall || desk.field.clock().phase != REGROUP);
    match carried_to(desk.field, &carried, square(to)) {
        Some(order)
            if stage == DragStage::Dropped && is_whole && Outlook::of(desk.field, &order).warnings.is_empty() =>
        {
            desk.give(order)
        }
        Some(order) => desk.pencil(order),
        None => desk.rub_out(),
    }
    true
}

/// What pointing at a square means to the creature whose turn it is.
fn meaning(desk: &Desk, it: &Creature, at: crate::table::Point) -> Option<Order> {
    let field = desk.field;
    let unit = it.id;
    if let Some(Armed::Spell(spell)) = desk.hand.armed {
        return Some(Order::Cast { unit, spell, at: Square::holding(at).centre() });
    }
    if desk.draft().is_some_and(|order| order.kind() == DASH) {
        let units = chain::members(field, it.side).iter().map(|member| member.id).collect();
        let wall =
            Carried { units, from: it.body.corner, earlier: Some(WallOrder::Dash { unit, moves: Vec::new() }.into()) };
        return carried_to(field, &wall, Square::holding(at));
    }
    match spells::patient(field, at).filter(|other| other.id != unit || it.body.size == 1) {
        Some(other) if other.side == it.side => None,
        Some(foe) if foe.body.is_beside(it.body) => Some(WallOrder::Attack { unit, target: foe.id }.into()),
        Some(foe) if it.profile.kind == Kind::Goblin => Some(Order::Shoot { unit, target: foe.id }),
        Some(foe) => Some(Order::Charge { unit, target: foe.id }),
        None => Some(lone_move(field, it, Body::around(at, it.body.size))).filter(|order| field.check(order).is_ok()),
    }
}

/// Shows what a click would do, and does it. Whatever has a warning takes a second click, as everything does by touch.
fn point(ui: &Ui, table: &Response, lens: &Lens, desk: &mut Desk, it: &Creature, pointer: Pos2) -> Option<Order> {
    let field = desk.field;
    let at = lens.under(pointer);
    if table.secondary_clicked() {
        desk.rub_out();
    }
    let order = meaning(desk, it, at);
    let weighed = |order: &Order| field.check(order).map(|_| odds::of(field, order).unwrap_or_default());
    if !table.clicked() {
        match order.as_ref().filter(|order| order.is_attack() && !desk.uses_touch()) {
            Some(attack) => desk.weigh(attack.clone(), weighed(attack), false),
            None => desk.stop_weighing(),
        }
        return order.filter(|_| !desk.uses_touch());
    }
    let Some(order) =
        order.filter(|order| field.check(order).is_ok() || matches!(order.kind(), OrderKind::Cast | DASH))
    else {
        desk.hand.select(spells::patient(field, at).map(|other| other.id));
        return None;
    };
    let is_plain = order.kind() != DASH && Outlook::of(field, &order).warnings.is_empty();
    if desk.pinned() == Some(&order) || !desk.uses_touch() && is_plain {
        desk.hand.select([]);
        desk.give(order);
    } else if order.is_attack() {
        desk.weigh(order.clone(), weighed(&order), true);
    } else {
        desk.pencil(order);
    }
    if desk.uses_touch() && desk.pinned().is_some_and(|order| matches!(order, Order::Move { .. })) {
        input::invite_repeat(ui.ctx());
    }
    None
}
