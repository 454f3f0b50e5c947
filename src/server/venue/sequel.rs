//! The battle that follows this one for the same people: a rematch, the survivors' next, or a campaign's.

use super::{Venue, damaged};
use crate::battle::Game;
use crate::campaign::{self, Moment, War};
use crate::online::protocol::{CampAsk, Reply};
use crate::online::{Asker, Fault, FaultKind, Lineup, Source, Standing};
use crate::players::{Player, Players};
use crate::server::tokens::{self, Tokens};

fn refused(cause: String) -> Fault {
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

    fn follow_with(&mut self, level: &str, war: Option<&War>) -> Result<String, Fault> {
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

    /// The save of the campaign that this battle is part of.
    pub fn campaign(&self) -> Result<String, Fault> {
        let stored = self.fittings.database.campaign(&self.id)?;
        stored.ok_or(FaultKind::NotFound.because("This battle is not part of a campaign."))
    }

    /// Returns the save. The first player to come to camp after the battle makes its result final.
    pub fn camp(&mut self, offered: &[String], ask: CampAsk) -> Result<String, Fault> {
        let stored = self.campaign()?;
        let is_between_battles = self.bout.game().state().winner.is_some() && self.bout.lineup().rematch.is_none();
        let asker = match self.tokens.asker(offered, false) {
            Ok(asker) if is_between_battles => asker,
            _ if ask == CampAsk::Look => return Ok(stored),
            Ok(_) => return Err(FaultKind::Stale.because("The armies are not in camp.")),
            Err(fault) => return Err(fault),
        };
        let mut war = War::read(self.fittings.shelf, "its campaign", &stored).map_err(damaged)?;
        let level = self.bout.game().level().clone();
        let seats = self.bout.lineup().seats.clone();
        let place_of = |seat: usize| level.seat(war.side(seat));
        let places = [place_of(0), place_of(1)];
        war.seat(Players(places.map(|place| seats[place].player)));
        if war.moment() == Moment::Battle {
            let record = self.record()?;
            war.end_battle(self.bout.game(), &record).map_err(damaged)?;
        }
        let own = places.iter().position(|&place| asker == Asker::Seat(place));
        let mut ready = self.bout.lineup().campaign.as_ref().map(|news| news.ready).unwrap_or_default();
        match (ask, own) {
            (CampAsk::Look, _) => {}
            (CampAsk::Road(road), Some(seat)) if seat == war.chooser() => war.take_road(road).map_err(refused)?,
            (CampAsk::March(orders), Some(seat)) => {
                war.order(seat, *orders).and_then(|()| war.check_ready(seat)).map_err(refused)?;
                ready[places[seat]] = true;
            }
            _ => return Err(FaultKind::Forbidden.because("That is for another to decide.")),
        }
        let save = war.write();
        if save != stored {
            self.fittings.database.store_campaign(&self.id, &save)?;
            self.audience.tell(&Reply::Campaign(save.clone()));
        }
        self.bout.note_camp(ready, war.winner().is_some());
        self.commit(None, None, None)?;
        let is_awaited = |place: usize| seats[place].player == Player::Human && !ready[place];
        if war.moment() == Moment::Camp && !places.into_iter().any(is_awaited) {
            let level = war.level().map_err(refused)?;
            war.march().map_err(refused)?;
            self.follow_with(&level.source, Some(&war))?;
        }
        Ok(save)
    }
}
