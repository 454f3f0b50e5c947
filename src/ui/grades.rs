//! How well each bundled battle has been played, and which to play next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::narrate::titled;
use crate::battle::rules::points::Degree;
use crate::players::{Player, Temperament};

/// A result against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub result: Attainment,
    pub opponent: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attainment {
    Lost,
    Drawn,
    #[serde(untagged)]
    Won(Degree),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For beating a player who is not trying to win.
    Tin,
    Bronze,
    Silver,
    Gold,
}

/// The best of each battle, by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grades(BTreeMap<String, Grade>);

/// What to play next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// Its place among those that were offered.
    pub place: usize,
    pub opponent: Player,
    pub reason: String,
}

impl Medal {
    fn for_beating(opponent: Player) -> Self {
        match opponent {
            Player::Human | Player::Idle | Player::Random => Self::Tin,
            Player::Rush | Player::Easy | Player::Swarm => Self::Bronze,
            Player::Normal(_) => Self::Silver,
            Player::Hard(_) => Self::Gold,
        }
    }
}

fn name(player: Player) -> String {
    titled(player.tempered(Temperament::Steady).name())
}

impl Grade {
    pub fn medal(self) -> Option<Medal> {
        matches!(self.result, Attainment::Won(_)).then(|| Medal::for_beating(self.opponent))
    }

    /// Any win is better than none, and then the opponent counts for more than the degree.
    fn merit(self) -> impl Ord {
        (self.medal(), self.result, Medal::for_beating(self.opponent))
    }

    /// "★★ Clear win against Normal".
    pub fn describe(self) -> String {
        let opponent = name(self.opponent);
        match self.result {
            Attainment::Lost => format!("Lost to {opponent}"),
            Attainment::Drawn => format!("Drew with {opponent}"),
            Attainment::Won(degree) => {
                format!("{} {} win against {opponent}", "★".repeat(degree as usize + 1), titled(degree.into()))
            }
        }
    }
}

impl Grades {
    pub fn of(&self, battle: &str) -> Option<Grade> {
        self.0.get(battle).copied()
    }

    pub fn note(&mut self, battle: &str, grade: Grade) {
        if self.of(battle).is_none_or(|best| grade.merit() > best.merit()) {
            self.0.insert(battle.to_owned(), grade);
        }
    }

    pub fn merge(&mut self, others: &Self) {
        for (battle, &grade) in &others.0 {
            self.note(battle, grade);
        }
    }

    /// Of some battles in the order that they teach in, each with whether it is won. Once all are, the worst played.
    pub fn suggest(&self, battles: &[(&str, bool)]) -> Option<Suggestion> {
        let suggestion = |place, opponent, reason| Some(Suggestion { place, opponent, reason });
        let grade = |place: usize| self.of(battles[place].0);
        if let Some(place) = battles.iter().position(|&(_, is_won)| !is_won) {
            let last_medal = place.checked_sub(1).and_then(grade).and_then(Grade::medal);
            return match grade(place) {
                Some(Grade { result: Attainment::Lost, opponent: Player::Hard(_) }) => {
                    suggestion(place, Player::NORMAL, "Hard beat you here. Try it against Normal.".to_owned())
                }
                Some(Grade { result: Attainment::Lost, .. }) => {
                    suggestion(place, Player::Easy, "You have lost this one. Try it against Easy.".to_owned())
                }
                Some(Grade { opponent, .. }) => suggestion(place, opponent, "You drew it. Finish the job.".to_owned()),
                None if place == 0 => suggestion(place, Player::NORMAL, "The place to start.".to_owned()),
                None if last_medal == Some(Medal::Gold) => {
                    suggestion(place, Player::HARD, "The next that you have not won, against Hard again.".to_owned())
                }
                None => suggestion(place, Player::NORMAL, "The next that you have not won.".to_owned()),
            };
        }
        let place = (0..battles.len()).min_by_key(|&place| grade(place).map(Grade::merit))?;
        match grade(place).map(|best| (best.medal(), best.result)) {
            Some((Some(Medal::Gold), Attainment::Won(Degree::Decisive))) => None,
            Some((Some(Medal::Gold), _)) => {
                suggestion(place, Player::HARD, "You have beaten Hard here. Make it decisive.".to_owned())
            }
            Some((Some(Medal::Silver), _)) => {
                suggestion(place, Player::HARD, "You have won them all. Now beat Hard, for gold.".to_owned())
            }
            _ => {
                suggestion(place, Player::NORMAL, "You have won them all. Now beat Normal here, for silver.".to_owned())
            }
        }
    }
}
