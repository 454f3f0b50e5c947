//! `line.crowded` and `line.isolated`: what becomes of an untrained line that meets the enemy at the wrong spacing.

use std::cmp::Ordering;

use bevy_ecs::prelude::*;

use super::spacing::{STRETCH, is_overstretched};
use crate::battle::rules::march::{check_keeps_off, check_room};
use crate::battle::rules::{Survey, dress};
use crate::battle::{
    Acted, Action, Contact, Contacts, Event, Field, Ordered, Piece, RuleId, RunRules, SideId, Status, UnitId, UnitWorld,
};
use crate::books::battle_lines::events::{Detachment, LineEvent};
use crate::books::battle_lines::line::{Creature, Line, Toll, Training};
use crate::table::{Base, Length, TOUCHING};

pub const CROWDED: RuleId = RuleId::new("line.crowded");
pub const ISOLATED: RuleId = RuleId::new("line.isolated");

const FILES_TO_A_BUNCH: u16 = 10;

/// The rule that will undo a line as soon as it is in melee, if one will.
pub fn undoing(creature: &Creature, line: &Line) -> Option<RuleId> {
    match line.spacing.cmp(&creature.height) {
        _ if is_overstretched(creature, line) => Some(STRETCH),
        _ if creature.training != Training::Untrained => None,
        Ordering::Less => Some(CROWDED),
        Ordering::Equal => None,
        Ordering::Greater => Some(ISOLATED),
    }
}

pub(super) fn lose_their_spacing(world: &mut World) {
    let Action::Charge(charge) = world.resource::<Ordered>().0 else { return };
    for unit in [charge.target, charge.unit] {
        world.run_rules(Survey);
        let field = Field::new(world);
        let Some(piece) = field.piece(unit).ok().filter(|piece| piece.engaged) else { continue };
        let creature = field.read(unit);
        let line = field.read(unit);
        let (rule, lines) = match undoing(&creature, &line) {
            Some(CROWDED) => (CROWDED, spill(field, piece, &creature, &line)),
            Some(ISOLATED) => (ISOLATED, bunch(&piece.base, &creature, &line)),
            _ => continue,
        };
        let ids = scatter(world, rule, unit, &lines);
        if rule == ISOLATED {
            face_the_bunches(world, unit, &ids);
        }
        world.run_rules(Survey);
        dress::close_in(world);
    }
}

/// `line.crowded`: the line that stays, and then each that steps back.
fn spill(field: Field, piece: &Piece, creature: &Creature, old: &Line) -> Vec<(Line, Base)> {
    let files = (old.frontage().0 / creature.height.0).clamp(1, old.files.into()) as u16;
    let fits = |base: &Base| check_room(field, piece.id, base).is_ok();
    let line_of = |figures: u16| Line { figures, files: files.min(figures), spacing: creature.height, cramped: None };
    let a_line = files.saturating_mul(old.ranks());
    let mut lines = vec![(line_of(a_line.min(old.figures)), piece.base)];
    let mut left = old.figures - lines[0].0.figures;
    while let Some(&(_, ahead)) = lines.last().filter(|_| left > 0) {
        let line = line_of(a_line.min(left));
        let base = line.on(creature, &ahead.placed(ahead.rect().world(Length::ZERO, -ahead.depth), ahead.facing));
        if !fits(&base) || check_keeps_off(field, piece.id, &base).is_err() {
            break;
        }
        left -= line.figures;
        lines.push((line, base));
    }
    // Those with no room to step back pack in behind the first line, on the ground that it already has.
    let (first, base) = &mut lines[0];
    first.figures += left;
    first.cramped = (left > 0).then_some(base.depth);
    if !fits(&first.on(creature, base)) {
        first.spacing = old.frontage() / files.into();
    }
    *base = first.on(creature, base);
    lines
}

/// `line.isolated`: the bunches, from left to right.
fn bunch(base: &Base, creature: &Creature, old: &Line) -> Vec<(Line, Base)> {
    let count = u32::from((old.files / FILES_TO_A_BUNCH).max(2).min(old.files));
    let files = u32::from(old.files);
    let figures = u32::from(old.figures);
    let bunch = |index: u32| {
        let [from, to] = [index, index + 1].map(|index| (files * index).div_ceil(count));
        let soldiers = figures * to / files - figures * from / files;
        let line = Line { figures: soldiers as u16, files: (to - from) as u16, spacing: creature.height, ..*old };
        let middle = old.spacing * (from + to).into() / 2 - base.width / 2;
        (line, line.on(creature, &base.placed(base.rect().world(middle, Length::ZERO), base.facing)))
    };
    (0..count).map(bunch).collect()
}

/// Makes a unit of each line. The first keeps the old id, and with it the old unit's melees and losses.
fn scatter(world: &mut World, rule: RuleId, unit: UnitId, lines: &[(Line, Base)]) -> Vec<UnitId> {
    let mut made = Vec::new();
    for &(line, base) in lines {
        let field = Field::new(world);
        let id = if made.is_empty() { unit } else { field.next_id(unit) };
        if let Some(&side) = field.get::<SideId>(unit).filter(|_| id != unit) {
            let alike = (side, field.read::<Creature>(unit), field.read::<Acted>(unit));
            world.enlist(id).insert((alike, Status::Active, Contacts::default(), Toll::default()));
        }
        world.enlist(id).insert(line);
        world.stand(id, base);
        made.push(Detachment { unit: id, front: base.front(), figures: line.figures, files: line.files });
    }
    let ids = made.iter().map(|line| line.unit).collect();
    world.tell(LineEvent::Scatter { rule, unit, lines: made });
    ids
}

/// Each enemy of the old line fights the bunches that it still touches, and is free if it touches none.
fn face_the_bunches(world: &mut World, unit: UnitId, bunches: &[UnitId]) {
    let old = world.unit_mut::<Contacts>(unit).map(|mut contacts| std::mem::take(&mut *contacts)).unwrap_or_default();
    for Contact { enemy, face } in old.engaged {
        let field = Field::new(world);
        let theirs = field.base(enemy);
        let their_face = field.read::<Contacts>(enemy).face_of(unit).unwrap_or_default();
        let is_met = |&bunch: &UnitId| {
            let ours = field.base(bunch);
            ours.rect().touches(&theirs.rect()) && ours.overlap(face, &theirs) > TOUCHING
        };
        let met: Vec<_> = bunches.iter().copied().filter(is_met).collect();
        for &bunch in &met {
            if let Some(mut own) = world.unit_mut::<Contacts>(bunch) {
                own.engaged.push(Contact { enemy, face });
            }
        }
        let Some(mut contacts) = world.unit_mut::<Contacts>(enemy) else { continue };
        contacts.engaged.retain(|contact| contact.enemy != unit);
        contacts.engaged.extend(met.iter().map(|&bunch| Contact { enemy: bunch, face: their_face }));
        if contacts.engaged.is_empty() {
            *contacts = Contacts::default();
            world.tell(Event::Release { rule: ISOLATED, unit: enemy });
        }
    }
}
