//! How close and how wide a line may stand, and changing it.

use bevy_ecs::prelude::*;

use crate::battle::rules::deploy;
use crate::battle::rules::march::check_free;
use crate::battle::{
    Acted, Action, Event, Events, Field, Order, Ordered, Phase, Reason, Refusal, RuleId, Status, UnitId, UnitWorld,
    Units,
};
use crate::books::battle_lines::events::LineEvent;
use crate::books::battle_lines::line::{Creature, Line, Training};
use crate::books::battle_lines::orders::{End, LineOrder};
use crate::table::{Base, Length};

pub const CLOSEST: RuleId = RuleId::new("line.closest");
pub const STRETCH: RuleId = RuleId::new("line.stretch");
pub const SPACE: RuleId = RuleId::new("line.space");
pub const TRAINING: RuleId = RuleId::new("line.training");

/// The limit of the `spacing` key.
const WIDEST_SPACING: Length = Length::whole(500);

pub fn propose(field: Field, unit: UnitId) -> Vec<Order> {
    let creature = field.read::<Creature>(unit);
    let ranks = field.read::<Line>(unit).ranks();
    let spacings = [creature.closest(), creature.height, creature.widest()].map(|spacing| (Some(spacing), None));
    let depths = [ranks - 1, ranks + 1].map(|ranks| (None, Some(ranks)));
    spacings
        .into_iter()
        .chain(depths)
        .map(|(spacing, ranks)| LineOrder::Space { unit, spacing, ranks, anchor: None }.into())
        .collect()
}

/// The line that a `space` order asks for.
pub fn redrawn(line: &Line, spacing: Option<Length>, ranks: Option<u16>) -> Line {
    let spacing = spacing.unwrap_or(line.spacing);
    match ranks.filter(|&ranks| ranks != line.ranks()) {
        Some(ranks) => Line::new(line.figures, ranks, spacing),
        None => Line { spacing, cramped: None, ..*line },
    }
}

/// The base that `line` takes, with the middle of its front or one end of it where that of `old` is.
pub fn rebased(line: &Line, creature: &Creature, old: &Base, anchor: Option<End>) -> Base {
    let base = line.on(creature, old);
    let Some(end) = anchor else { return base };
    base.placed(base.rect().world((old.width - base.width) / 2 * end.sign(), Length::ZERO), base.facing)
}

/// `line.closest`
pub fn check_closest(unit: UnitId, creature: &Creature, wanted: Length) -> Result<(), Refusal> {
    let reason = Reason::Limit { unit, predicate: "can stand no closer than", limit: creature.closest(), wanted };
    Refusal { rule: CLOSEST, reason }.when(wanted < creature.closest())
}

/// `line.space` and `line.training`
pub fn check(
    field: Field,
    unit: UnitId,
    spacing: Option<Length>,
    ranks: Option<u16>,
    anchor: Option<End>,
) -> Result<(), Refusal> {
    let piece = field.piece(unit)?;
    let creature = field.read::<Creature>(unit);
    let old = field.read::<Line>(unit);
    let new = redrawn(&old, spacing, ranks);
    let limit = |rule, predicate, limit| Refusal {
        rule,
        reason: Reason::Limit { unit, predicate, limit, wanted: new.spacing },
    };
    Refusal::new(SPACE, unit, "cannot change its spacing in a melee").when(piece.engaged)?;
    check_closest(unit, &creature, new.spacing)?;
    limit(SPACE, "can stand no wider than", WIDEST_SPACING).when(new.spacing > WIDEST_SPACING)?;
    limit(TRAINING, "is untrained, and can take only its natural spacing of", creature.height)
        .when(creature.training == Training::Untrained && ![old.spacing, creature.height].contains(&new.spacing))?;
    Refusal::new(SPACE, unit, "needs at least one rank").when(ranks == Some(0))?;
    Refusal::new(SPACE, unit, "may not take more ranks than files")
        .when(ranks.is_some_and(|ranks| ranks != old.ranks() && ranks > new.files))?;
    Refusal::new(SPACE, unit, "already stands so").when(new == old)?;
    Refusal::new(SPACE, unit, "would be wider than the table")
        .when(new.frontage() > field.table().width + field.table().depth)?;
    let base = rebased(&new, &creature, &piece.base, anchor);
    match field.clock().phase {
        Phase::DEPLOY => deploy::check_place(field, piece, &base),
        _ => check_free(field, unit, &base),
    }
}

/// `line.space`: it takes the place of a move.
pub(super) fn change(world: &mut World) {
    let Some(&LineOrder::Space { unit, spacing, ranks, anchor }) = world.resource::<Ordered>().own() else { return };
    let field = Field::new(world);
    let line = redrawn(&field.read(unit), spacing, ranks);
    let acted = Acted { moved: field.clock().phase != Phase::DEPLOY, ..field.read(unit) };
    let base = rebased(&line, &field.read(unit), &field.base(unit), anchor);
    world.enlist(unit).insert((line, acted));
    world.stand(unit, base);
    world.tell(LineEvent::Space { rule: SPACE, unit, spacing: line.spacing, ranks: line.ranks() });
    if anchor.is_some() {
        world.tell(Event::Dress { rule: SPACE, unit, to: base.at, facing: base.facing });
    }
}

pub fn is_overstretched(creature: &Creature, line: &Line) -> bool {
    line.spacing > creature.widest()
}

/// `line.stretch`
pub(super) fn break_the_overstretched(
    ordered: Res<Ordered>,
    mut units: Units<(&Creature, &Line, &mut Status)>,
    mut events: ResMut<Events>,
) {
    let Action::Charge(charge) = ordered.0 else { return };
    for unit in [charge.target, charge.unit] {
        if let Some((creature, line, mut status)) = units.get_mut(unit)
            && is_overstretched(creature, line)
        {
            *status = Status::Eliminated;
            events.push(Event::Eliminate { rule: STRETCH, unit });
        }
    }
}
