//! What a creature is worth, and why an order is worth giving.

use crate::battle::narrate::titled;
use crate::battle::{Field, Order, UnitId};
use crate::books::shield_wall::creature::{Health, Powers, Profile};
use crate::books::shield_wall::odds;
use crate::books::shield_wall::regroups;
use crate::books::shield_wall::rules::{banner, chain, feats, spells};

/// The hit points of the "fresh unit" that worth is counted in.
const A_HERO: f64 = 40.0;

/// A creature fights in full until it falls, so half of its worth is in being on its feet.
pub fn value(field: Field, unit: UnitId) -> f64 {
    let (profile, health, powers) =
        (field.read::<Profile>(unit), field.read::<Health>(unit), field.read::<Powers>(unit));
    let toughness = 12.0 / (26.0 - f64::from(profile.armour_class)).max(2.0);
    let standing = if health.hit_points > 0 { 2.0 * profile.damage.mean() } else { 0.0 };
    let stores =
        8 * u32::from(powers.heals + powers.second_winds) + 10 * u32::from(powers.cones) + 40 * u32::from(powers.balls);
    (toughness * f64::from(health.hit_points) + standing + f64::from(stores) * f64::from(health.hit_points.min(1)))
        / A_HERO
}

pub fn explain(field: Field, order: &Order) -> String {
    let name = |unit: Option<UnitId>| unit.map_or("", |unit| field.level.name_of(unit));
    let (unit, target, side) = (name(order.units().next()), name(order.target()), field.clock().side);
    let gist = || odds::of(field, order).and_then(|odds| odds.summary.into_iter().next()).unwrap_or_default();
    match *order {
        Order::Declare { ref units } => {
            format!(
                "Declare Battle Formation: whoever you hit must save against fear at {}.",
                chain::fear_save(units.len())
            )
        }
        Order::Attack { .. } | Order::Charge { .. } | Order::Shoot { .. } => {
            let left = order.target().map_or(0, |target| field.read::<Health>(target).hit_points);
            format!("{unit}: attack {target}, at {}. With {left} hit points, it is the threat soonest ended.", gist())
        }
        Order::Cast { spell: spells::HEAL, at, .. } => {
            format!("{unit}: heal {}, who is down or close to it.", name(spells::patient(field, at).map(|it| it.id)))
        }
        Order::Cast { spell, .. } => format!("{unit}: cast the {spell} there, for {}.", gist()),
        Order::Act { action, .. } => {
            let why = match action {
                banner::RAISE => "the chain cannot be frightened under it, and gains hit points each turn",
                feats::STAND => "the prone are easy to hit, and cannot join a chain",
                feats::SECOND_WIND => "none of the healing would be wasted",
                feats::SECOND_ACTION => "a foe felled now never strikes back",
                feats::DODGE => "the blows to come matter more than any that it could strike",
                feats::DISENGAGE => "it can then back off and shoot",
                _ => "the fight is a long way off",
            };
            format!("{unit}: {}, since {why}.", titled(action.0).to_lowercase())
        }
        Order::Move(_) => format!("{unit}: move as shown, to be where the next blow counts most and costs least."),
        Order::MoveGroup { .. } | Order::Dash { .. } => {
            "March the wall as shown: the enemy will not come to it.".to_owned()
        }
        Order::Regroup { .. } => {
            let shape = regroups::of(field, side)
                .into_iter()
                .find(|it| it.order == *order)
                .map(|it| it.figure.shape)
                .unwrap_or_default();
            format!("Regroup as shown: {}.", shape.virtue())
        }
        Order::BreakRanks => "Charge: speed is now worth more than the chain.".to_owned(),
        _ => "End here: anything more would cost more than it gained.".to_owned(),
    }
}
