//! "Fight on until something changes": passing over the turns of a melee in which there is nothing to decide.

use crate::battle::{Field, Game, News, Order, SideId};

pub struct Grind {
    side: SideId,
    /// How many of the game's steps have been looked through for news.
    steps_seen: usize,
    /// What the player could have done when they chose to fight on.
    declined: Vec<Order>,
}

/// A side's chances to attack, or to turn on an attacker.
fn openings(field: Field, side: SideId) -> impl Iterator<Item = Order> {
    let offers = field.army(side).flat_map(move |piece| field.offers(piece.id));
    offers.filter(|order| order.is_attack() || matches!(order, Order::TurnToFace { .. }))
}

impl Grind {
    pub fn new(game: &Game) -> Self {
        let field = game.battle().field();
        let side = game.battle().clock().side;
        Self { side, steps_seen: game.steps().len(), declined: openings(field, side).collect() }
    }

    /// Whether anything but the trading of blows has happened since it was last asked.
    pub fn has_news(&mut self, game: &Game) -> bool {
        let field = game.battle().field();
        // An enemy's march matters only to a player who has someone free to answer it.
        let can_answer = field.pieces.iter().any(|piece| piece.side == self.side && !piece.engaged);
        let unseen = game.steps().get(self.steps_seen..).unwrap_or_default();
        self.steps_seen = game.steps().len();
        unseen.iter().flat_map(|step| &step.events).any(|event| match event.news() {
            News::Routine => false,
            News::Manoeuvre => can_answer,
            News::Notable => true,
        })
    }

    /// Whether the deciding player has a chance that they have not already let go.
    pub fn has_opening(&self, field: Field) -> bool {
        openings(field, field.clock().side).any(|order| !self.declined.contains(&order))
    }
}
