//! The battle that follows this one for the same people: a rematch, the survivors' next, or a campaign's.

use super::{Venue, damaged};
use crate::battle::Game;
use crate::campaign::{self, War};
use crate::online::{Fault, FaultKind, Lineup, Source, Standing};
use crate::server::tokens::{self, Tokens};

pub(super) fn refused(cause: String) -> Fault {
    FaultKind::Refused.because(cause)
}

impl Venue {
    /// However many ask, there is one, and everyone's token is good for it. Returns its id.
    pub fn rematch(&mut self, offered: &[String]) -> Result<String, Fault> {
        if let Some(id) = self.sequel_already(offered)? {
            return Ok(id);
        }
        let level = self.bout.game().level();
        let (lineup, places) = self.bout.lineup().for_a_rematch(level);
        let game = Game::new(level.clone(), tokens::draw()?).map_err(damaged)?;
        self.open_sequel(game, lineup, places.into_iter().map(Some).collect(), None)
    }

    /// The same, but with the survivors on new ground, and everyone on the side that they had.
    pub fn fight_on(&mut self, offered: &[String]) -> Result<String, Fault> {
        if let Some(id) = self.sequel_already(offered)? {
            return Ok(id);
        }
        self.make_whole()?;
        let level = campaign::fight_on(self.fittings.shelf, self.bout.game(), tokens::draw()?).map_err(refused)?;
        self.follow_with(&level.source, None)
    }

    /// The one that somebody has asked for before, or else whether this caller may ask for one.
    fn sequel_already(&self, offered: &[String]) -> Result<Option<String>, Fault> {
        self.tokens.asker(offered, false)?;
        match self.bout.lineup() {
            Lineup { rematch: Some(id), .. } => Ok(Some(id.clone())),
            _ if self.bout.game().state().winner.is_none() => Err(FaultKind::Stale.because("This battle is not over.")),
            Lineup { campaign: Some(_), .. } => Err(FaultKind::Stale.because("A campaign goes on from its camp.")),
            _ => Ok(None),
        }
    }

    pub(super) fn follow_with(&mut self, level: &str, war: Option<&War>) -> Result<String, Fault> {
        let game = Source::Text { text: level.to_owned() }.game(self.fittings.shelf, tokens::draw()?)?;
        let (lineup, places) = self.bout.lineup().on_the_same_sides(self.bout.game().level(), game.level());
        self.open_sequel(game, lineup, places, war)
    }

    /// `places` has the old place of each seat's holder.
    fn open_sequel(
        &mut self,
        game: Game,
        lineup: Lineup,
        places: Vec<Option<usize>>,
        war: Option<&War>,
    ) -> Result<String, Fault> {
        let token =
            |place: Option<usize>| place.map_or_else(tokens::fresh_token, |old| Ok(self.tokens.seats[old].clone()));
        let seats = places.into_iter().map(token).collect::<Result<_, _>>()?;
        let standing = Standing::new(lineup, self.bout.standing().passing);
        let next = Self::open(&self.fittings, game, standing, Tokens { host: self.tokens.host.clone(), seats }, war)?;
        self.bout.note_rematch(next.id.clone());
        self.commit(None, None, None)?;
        Ok(next.id)
    }
}
