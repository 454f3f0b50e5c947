//! Carrying out what is asked of a campaign.

use bevy::prelude::*;

use super::{Bidding, Campaigning, Entry, Episode, Home};
use crate::campaign::{Moment, War};
use crate::files::Record;
use crate::online::protocol::CampAsk;
use crate::players::{Player, Players};
use crate::ui::host::Host;
use crate::ui::navigation::Navigator;
use crate::ui::online::Wish;
use crate::ui::{Command, Intent, Notes, Play, Screen, UiSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(UiSystems::Obey));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut navigator: Navigator,
    mut in_hand: Option<ResMut<Campaigning>>,
    play: Option<Res<Play>>,
    host: Host,
) {
    for intent in intents.read() {
        let Intent::Campaign(bidding) = intent else { continue };
        if bidding.ends_the_battle() && !navigator.may_leave_the_battle() {
            continue;
        }
        let was_unsaved = in_hand.as_ref().is_some_and(|campaign| campaign.is_unsaved());
        if let Err(complaint) = navigator.do_bidding(bidding, in_hand.as_deref_mut(), play.as_deref()) {
            navigator.notice.say(complaint);
        }
        if let Some(campaign) = in_hand.as_ref().filter(|campaign| campaign.is_unsaved() != was_unsaved) {
            host.platform.guard_work(campaign.is_unsaved());
        }
    }
}

impl Navigator<'_, '_> {
    fn do_bidding(
        &mut self,
        bidding: &Bidding,
        mut in_hand: Option<&mut Campaigning>,
        play: Option<&Play>,
    ) -> Result<(), String> {
        let is_another = matches!(bidding, Bidding::Consider(_) | Bidding::TakeUp(_) | Bidding::Open { .. });
        let unsaved = in_hand.as_deref_mut().filter(|campaign| is_another && campaign.is_unsaved());
        if unsaved.is_some_and(|campaign| campaign.keep(&self.store).is_err()) {
            self.go(Screen::Campaign);
            return Err("This campaign could not be stored. Delete something to make room for it.".to_owned());
        }
        match (bidding, in_hand) {
            (Bidding::Consider(war), _) => self.show_campaign(Campaigning::new((**war).clone(), Home::Nowhere), play),
            (Bidding::TakeUp(war), _) => {
                let mut campaign = Campaigning::adopted(&self.store, (**war).clone());
                let kept = campaign.keep(&self.store);
                self.show_campaign(campaign, play).and(kept).map(drop)
            }
            (Bidding::Open { key, resumes }, _) => {
                let campaign = Campaigning::stored(self.library.0, &self.store, key)?;
                if *resumes && campaign.war.moment() == Moment::Battle {
                    self.commands.write_message(Intent::from(Bidding::Fight));
                }
                self.show_campaign(campaign, play)
            }
            (Bidding::Return, _) if play.is_some_and(|play| play.online.is_some()) => {
                self.wish(Wish::Camp(CampAsk::Look))
            }
            (Bidding::Heard(save), in_hand) => self.hear(save, in_hand, play),
            (_, Some(campaign)) if campaign.is_online() => self.bid_online(bidding, campaign),
            (_, Some(campaign)) => self.bid(bidding, campaign, play),
            (_, None) => Ok(()),
        }
    }

    fn show_campaign(&mut self, campaign: Campaigning, play: Option<&Play>) -> Result<(), String> {
        // A battle of the last one's must never be taken for one of this one's.
        if play.is_some_and(|play| play.episode.is_some()) {
            self.commands.remove_resource::<Play>();
        }
        self.commands.insert_resource(campaign);
        self.notice.clear();
        self.go(Screen::Campaign);
        Ok(())
    }

    fn wish(&mut self, wish: Wish) -> Result<(), String> {
        self.commands.write_message(Intent::from(wish));
        Ok(())
    }

    fn bid(&mut self, bidding: &Bidding, campaign: &mut Campaigning, play: Option<&Play>) -> Result<(), String> {
        let mistakable = campaign.mistakable.take();
        let war = &mut campaign.war;
        match *bidding {
            Bidding::Seat(players) => war.seat(players),
            Bidding::Order(seat, ref orders) => war.order(seat, orders.clone())?,
            // A second press finds the road taken.
            Bidding::TakeRoad(_) if war.moment() != Moment::Crossroads => return Ok(()),
            Bidding::TakeRoad(road) => {
                war.take_road(road)?;
                campaign.turn_to_the_news();
            }
            Bidding::Brief => {
                let level = war.level()?;
                return self.brief_for(&level, war.players_in(&level));
            }
            Bidding::Fight => {
                let record = war.battle()?;
                war.march()?;
                self.play_episode(record, Episode::Present)?;
            }
            Bidding::BeginEntry => {
                campaign.entry = Some(Entry { dispatch: war.blank_dispatch(), has_a_result: false });
                self.go(Screen::Campaign);
                return Ok(());
            }
            Bidding::Enter(_) if campaign.entry.is_none() => campaign.mistakable = mistakable,
            Bidding::Enter(ref dispatch) => {
                let before = war.clone();
                war.enter_result(dispatch)?;
                campaign.turn_to_the_news();
                campaign.mistakable = Some((before, dispatch.clone()));
            }
            Bidding::Correct => {
                let Some((before, dispatch)) = mistakable else { return Ok(()) };
                *war = before;
                campaign.turn_to_the_news();
                campaign.entry = Some(Entry { dispatch, has_a_result: true });
            }
            Bidding::Return => self.come_back(campaign, play)?,
            Bidding::Replay(number) => return self.replay(war, number),
            Bidding::Consider(_) | Bidding::TakeUp(_) | Bidding::Open { .. } | Bidding::Heard(_) => return Ok(()),
        }
        let news = campaign.keep(&self.store)?;
        news.map_or(Ok(()), Err)
    }

    fn come_back(&mut self, campaign: &mut Campaigning, play: Option<&Play>) -> Result<(), String> {
        let present = play.filter(|play| play.episode == Some(Episode::Present));
        if let Some(play) = present.filter(|_| campaign.war.moment() == Moment::Battle) {
            campaign.war.keep(&play.record())?;
            if play.game().state().winner.is_some() {
                campaign.war.end_battle(play.game(), &play.record())?;
                campaign.turn_to_the_news();
            }
        }
        self.put_the_battle_away();
        self.go(Screen::Campaign);
        Ok(())
    }

    fn play_episode(&mut self, Record { game, players, notes, .. }: Record, episode: Episode) -> Result<(), String> {
        let notes = Notes { is_spare: episode == Episode::Past, ..Notes::read(&notes) };
        let mut play = Play::new(game, Players::recorded(&players)).noted(notes);
        play.episode = Some(episode);
        self.take_up(play)
    }

    fn replay(&mut self, war: &War, number: usize) -> Result<(), String> {
        let battle = war.battles().get(number).ok_or("There is no such battle.")?;
        self.play_episode(war.record_of(battle)?, Episode::Past)?;
        self.commands.write_message(Intent::from(Command::Review(0)));
        self.commands.write_message(Intent::from(Command::Roll(true)));
        Ok(())
    }

    /// Only a side's orders are made here. The rest is asked of the server.
    fn bid_online(&mut self, bidding: &Bidding, campaign: &mut Campaigning) -> Result<(), String> {
        let Home::Server(ticket, own) = &campaign.home else { return Ok(()) };
        match (bidding, *own) {
            (Bidding::Order(seat, orders), _) => campaign.war.order(*seat, orders.clone()),
            (&Bidding::TakeRoad(road), _) => self.wish(Wish::Camp(CampAsk::Road(road))),
            (Bidding::Fight, Some(seat)) => {
                self.wish(Wish::Camp(CampAsk::March(campaign.war.orders(seat).clone().into())))
            }
            (&Bidding::Replay(number), _) => self.replay(&campaign.war, number),
            (Bidding::Return, _) => self.wish(Wish::Open((**ticket).clone())).and(self.wish(Wish::Camp(CampAsk::Look))),
            _ => Ok(()),
        }
    }

    fn hear(&mut self, save: &str, in_hand: Option<&mut Campaigning>, play: Option<&Play>) -> Result<(), String> {
        let Some((play, visit)) = play.and_then(|play| Some((play, play.online.as_ref()?))) else { return Ok(()) };
        let mut war = War::read(self.library.0, "The campaign", save).map_err(|error| error.to_string())?;
        let own = visit.side(play.game().level()).map(|side| war.roll().seat(side));
        let is_the_same = |campaign: &&mut Campaigning| {
            let is_of_this_battle =
                matches!(&campaign.home, Home::Server(it, _) if it.pass.battle == visit.ticket.pass.battle);
            is_of_this_battle && (campaign.war.place(), campaign.war.moment()) == (war.place(), war.moment())
        };
        let home = Home::Server(visit.ticket.clone().into(), own);
        match in_hand.filter(is_the_same) {
            // The other side's news must not undo orders that are half made.
            Some(campaign) => {
                if let Some(seat) = own.filter(|&seat| war.players().0[seat] == Player::Human) {
                    _ = war.order(seat, campaign.war.orders(seat).clone());
                }
                campaign.war = war;
                campaign.home = home;
            }
            None => self.commands.insert_resource(Campaigning::new(war, home)),
        }
        // From anywhere else, the player is there already or is on the way to the next battle.
        if matches!(**self.screen, Screen::Battle | Screen::Result) {
            self.go(Screen::Campaign);
        }
        Ok(())
    }
}
