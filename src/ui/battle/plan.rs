//! An order that is taking shape.

use super::steering::Course;
use crate::battle::{Field, Odds, Order, Phase, Refusal, UnitId};
use crate::players::Journey;
use crate::table::{Base, Bearing};
use crate::ui::{Command, Intent, Play};
use crate::view::Offer;

pub enum Plan {
    /// With the best shot that the unit would have from there.
    March(Course, Option<Odds>),
    /// A march that may take several turns.
    Journey(Journey),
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

    /// Whether it is worth confirming.
    pub fn is_legal(&self) -> bool {
        match self {
            Self::March(course, _) => !course.marches.is_empty(),
            Self::Attack(_, odds) => odds.is_ok(),
            Self::Draft(_, refusal) => refusal.is_none(),
            Self::Journey(_) | Self::Turn(..) | Self::Form(_) => true,
        }
    }

    /// What confirming it asks for. A refused attack is sent too, so that its rule is cited.
    pub fn intent(&self, field: Field) -> Option<Intent> {
        match self {
            Self::Journey(journey) => Some(Command::March(journey.leg(field), Some(journey.clone())).into()),
            Self::March(course, _) => course.order().map(Intent::from),
            Self::Turn(unit, base, _) => Some(Command::Reface(*unit, base.facing).into()),
            Self::Attack(order, _) | Self::Form(Offer { order, .. }) | Self::Draft(order, _) => {
                Some(order.clone().into())
            }
        }
    }
}

/// What ranks one attack above another when the game must suggest one.
pub(super) fn appeal(odds: &Odds) -> f64 {
    let first_blow = odds.strikes.first().map_or(0.0, |strike| strike.mean_hits + 10.0 * strike.eliminates);
    odds.melee.filter(|_| odds.exact).map_or(first_blow, |(_, outcomes)| outcomes.win)
}
