//! The book's dice in words.

use super::events::ShotEvent;
use super::rules::losses::unrounded;
use super::rules::{AMMO, COVER, DEFENDED, FLANK, HORSE, PIKES, VOLLEY};
use crate::battle::narrate::{Line, counted, says};
use crate::battle::{Effect, Event, Factor, Level, Roll};

pub fn narrate(level: &Level, event: &Event) -> Option<Line> {
    if let Event::Roll(roll) = event {
        return Some(dice(level, roll));
    }
    let ShotEvent::Reload { unit, .. } = *event.own()?;
    Some(Line::new(says(level, unit, "reload"), String::new()))
}

fn dice(level: &Level, roll: &Roll) -> Line {
    let unit = level.name_of(roll.unit);
    let face = roll.total();
    if roll.rule == AMMO {
        let news = if roll.passed() { "keep their powder" } else { "are out of ammunition" };
        let detail = match roll.needs.unwrap_or_default() {
            ..=1 => format!("{face}: here the powder never runs out"),
            7.. => format!("{face}: here there is powder for one volley"),
            needs => format!("{face} on the die; {needs} or more keeps it"),
        };
        return Line::new(format!("{unit} {news}"), detail);
    }
    let verb = if roll.rule == VOLLEY { "shoot" } else { "strike" };
    let target = level.name_of_any(roll.target);
    let (whole, parts) = unrounded(face, &roll.factors);
    let mut steps = vec![if roll.factors.is_empty() { format!("{face} on the die") } else { face.to_string() }];
    steps.extend(roll.factors.iter().map(phrase));
    if whole % parts != 0 {
        steps.push("rounded up".to_owned());
    }
    let detail = format!("{} = {}", steps.join(", "), counted(roll.hits.unwrap_or_default(), "hit"));
    Line::new(format!("{unit} {verb} {target}"), detail)
}

pub fn phrase(factor: &Factor) -> String {
    let words = match (factor.rule, factor.effect) {
        (VOLLEY, Effect::Add(bonus)) => return format!("{bonus:+} shooting"),
        (_, Effect::Add(bonus)) => return format!("{bonus:+} in melee"),
        (PIKES, _) => "halved by pikes",
        (HORSE, _) => "halved against horse",
        (COVER, _) => "halved by cover",
        (DEFENDED, _) => "halved by the ground",
        (FLANK, _) => "doubled on flank or rear",
        (rule, effect) => return format!("× {} by {rule}", effect.value()),
    };
    words.to_owned()
}
