//! A campaign as the JSON that the command line prints.

use serde_json::{Map, Value, json};

use super::{Engagement, War};

impl War {
    pub fn report(&self) -> Value {
        let battle = |battle: &Engagement| {
            json!({
                "title": self.title_of(battle),
                "stage": self.campaign.stages[battle.stage].id,
                "winner": battle.result.winner(),
                "degree": battle.result.degree(),
                "fates": battle.fates,
            })
        };
        let mut roster = Map::new();
        for seat in 0..2 {
            for (unit, regiment) in self.regiments(seat) {
                let about = json!({
                    "side": self.side(seat),
                    "name": self.roll().name_of(unit),
                    "posting": regiment.posting,
                    "left": regiment.left,
                    "whole": regiment.whole,
                    "experience": regiment.experience,
                    "rank": self.ladder().title(regiment.experience),
                    "honours": self.honours(unit),
                });
                roster.insert(unit.to_string(), about);
            }
        }
        json!({
            "title": self.roll().title,
            "winner": self.winner(),
            "stage": self.stage().id,
            "supplies": (0..2).map(|seat| (self.side(seat).to_string(), self.supplies(seat))).collect::<Value>(),
            "battles": self.battles().iter().map(battle).collect::<Value>(),
            "roster": roster,
        })
    }
}
