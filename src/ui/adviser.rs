//! The Hint button: what `hard` would do in the player's place.

use crate::battle::Order;
use crate::players::{self, Computer, Player, Players, Thought};
use crate::referee::Referee;

pub struct Advice {
    pub order: Order,
    pub reason: String,
}

#[derive(Default)]
pub struct Adviser {
    /// Kept for as long as its advice is followed, so that one hint after another makes one plan.
    computer: Option<Computer>,
    /// What it last advised, and after how many of the game's steps.
    last: Option<(usize, Order)>,
    is_asked: bool,
    /// Waiting to be shown.
    pub advice: Option<Advice>,
}

impl Adviser {
    pub fn ask(&mut self, referee: &mut Referee) {
        match self.last.take() {
            Some((steps, order)) if steps == referee.game().steps().len() => return self.advise(referee, order),
            Some((steps, order))
                if referee.game().steps().get(steps..).is_some_and(|it| it.len() == 1 && it[0].order == order) => {}
            _ => self.computer = None,
        }
        self.is_asked = true;
    }

    pub fn is_thinking(&self) -> bool {
        self.is_asked
    }

    /// The player has gone ahead without waiting.
    pub fn interrupt(&mut self) {
        self.is_asked = false;
        self.advice = None;
    }

    /// Thinks for a moment, if it has been asked to.
    pub fn think(&mut self, referee: &mut Referee) {
        let computer =
            self.computer.get_or_insert_with(|| Computer::new(Players([Player::Hard; 2]), referee.game().seed()));
        match computer.think(referee.previews()) {
            Thought::Order(order) => self.advise(referee, order),
            Thought::Unfinished => {}
            Thought::Nothing => self.is_asked = false,
        }
    }

    fn advise(&mut self, referee: &mut Referee, order: Order) {
        self.advice = Some(Advice { reason: players::explain(referee.previews(), &order), order: order.clone() });
        self.last = Some((referee.game().steps().len(), order));
        self.is_asked = false;
    }
}
