//! What a creature is worth, and why an order is worth giving.

use crate::battle::narrate::titled;
use crate::battle::{Field, Order, OrderKind, UnitId};
use crate::books::shield_wall::creature::{Health, Powers, Profile};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::{BREAK_RANKS, DASH, REGROUP, WallOrder};
use crate::books::shield_wall::rules::{fear, spells};
use crate::books::shield_wall::{odds, regroups};

/// The hit points of the "fresh unit" that worth is counted in.
const A_HERO: f64 = 40.0;

/// A creature fights in full until it falls, so half of its worth is in being on its feet.
pub fn value(field: Field, unit: UnitId) -> f64 {
    let profile = field.read::<Profile>(unit);
    let health = field.read::<Health>(unit);
    let powers = field.read::<Powers>(unit);
    let toughness = 12.0 / (26.0 - f64::from(profile.armour_class)).max(2.0);
    let standing = if health.hit_points > 0 { 2.0 * profile.damage.mean() } else { 0.0 };
    let stores =
        8 * u32::from(powers.heals + powers.second_winds) + 10 * u32::from(powers.cones) + 40 * u32::from(powers.balls);
    (toughness * f64::from(health.hit_points) + standing + f64::from(stores) * f64::from(health.hit_points.min(1)))
        / A_HERO
}

pub fn explain(field: Field, order: &Order) -> String {
    let name = |unit| field.level.name_of_any(unit);
    let unit = name(order.units().next());
    let target = name(order.target());
    let side = field.clock().side;
    let gist = || odds::of(field, order).and_then(|odds| odds.summary.into_iter().next()).unwrap_or_default();
    match *order {
        _ if let Some(WallOrder::Declare { units }) = order.own() => {
            format!(
                "Declare Battle Formation: whoever you hit must save against fear at {}.",
                fear::fear_save(units.len())
            )
        }
        _ if order.target().is_some() => {
            let left = order.target().map_or(0, |target| field.read::<Health>(target).hit_points);
            format!("{unit}: attack {target}, at {}. With {left} hit points, it is the threat soonest ended.", gist())
        }
        Order::Cast { spell: spells::HEAL, at, .. } => {
            format!("{unit}: heal {}, who is down or close to it.", name(spells::patient(field, at).map(|it| it.id)))
        }
        Order::Cast { spell, .. } => format!("{unit}: cast the {spell} there, for {}.", gist()),
        _ if let Some(&WallOrder::Act { action, .. }) = order.own() => {
            let why = match action {
                Feat::RAISE => "the chain cannot be frightened under it, and gains hit points each turn",
                Feat::STAND => "the prone are easy to hit, and cannot join a chain",
                Feat::SECOND_WIND => "none of the healing would be wasted",
                Feat::SECOND_ACTION => "a foe felled now never strikes back",
                Feat::DODGE => "the blows to come matter more than any that it could strike",
                Feat::DISENGAGE => "it can then back off and shoot",
                _ => "the fight is a long way off",
            };
            format!("{unit}: {}, since {why}.", titled(action.as_str()).to_lowercase())
        }
        Order::Move(_) => format!("{unit}: move as shown, to be where the next blow counts most and costs least."),
        _ if matches!(order.kind(), OrderKind::MoveGroup | DASH) => {
            "March the wall as shown: the enemy will not come to it.".to_owned()
        }
        _ if order.kind() == REGROUP => {
            let shape = regroups::of(field, side)
                .into_iter()
                .find(|it| it.order == *order)
                .map(|it| it.figure.shape)
                .unwrap_or_default();
            format!("Regroup as shown: {}.", shape.virtue())
        }
        _ if order.kind() == BREAK_RANKS => "Charge: speed is now worth more than the chain.".to_owned(),
        _ => "End here: anything more would cost more than it gained.".to_owned(),
    }
}
