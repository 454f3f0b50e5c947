//! Keeping the table in step with what comes down the line.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Connection, Line, UNSEATED};
use crate::online::protocol::{Ask, Call, CampAsk, Pass, Reply};
use crate::online::{FaultKind, Heard, Receipt};
use crate::ui::campaign::Bidding;
use crate::ui::navigation::Navigator;
use crate::ui::online::{Alarm, Dialler, Signal, Ticket, Wish, milliseconds};
use crate::ui::{Intent, Play, Screen};
use crate::view::Scene;

/// After a longer absence the table goes straight to the latest turn.
const MOST_STEPS_SHOWN: usize = 80;

pub(super) fn converse(
    mut line: NonSendMut<Line>,
    mut dialler: Dialler,
    mut navigator: Navigator,
    (mut play, mut scene): (If<ResMut<Play>>, If<ResMut<Scene>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(connection) = line.0.as_mut().filter(|connection| connection.arriving.is_none()) else { return };
    let play = &mut **play;
    while let Some(visit) = play.online.as_mut().filter(|visit| visit.farewell.is_none())
        && let Some(signal) = connection.wire.poll(&mut dialler)
    {
        match signal {
            Signal::Opened => connection.wire.send(&visit.guest.rejoin(visit.ticket.pass.clone(), &play.referee)),
            Signal::Dropped => visit.guest.note_line_dropped(),
            Signal::Reply(reply) => connection.hear(*reply, play, &mut scene, &mut navigator),
        }
        redraw.write(RequestRedraw);
    }
    let Some(visit) = &mut play.online else { return };
    if let Some(call) = visit.guest.next_call(&play.referee) {
        connection.wire.send(&call);
        connection.wire.expect_an_answer();
        dialler.alarm.at_least(Alarm::EachSecond);
    }
    if visit.age() {
        dialler.alarm.at_least(Alarm::EachSecond);
    }
    if let Some(battle) = visit.guest.lineup.rematch.clone().filter(|_| connection.wants_a_rematch) {
        connection.wants_a_rematch = false;
        let pass = Pass { battle, tokens: visit.ticket.pass.tokens.clone() };
        navigator.commands.write_message(Intent::from(Wish::Open(Ticket::new(visit.ticket.site.clone(), pass))));
    }
    // An umpire may take back the roll that ended it.
    if **navigator.screen == Screen::Result && play.referee.game().state().winner.is_none() {
        navigator.go(Screen::Battle);
    }
}

impl Connection {
    fn hear(&mut self, reply: Reply, play: &mut Play, scene: &mut Scene, navigator: &mut Navigator) {
        let Some(visit) = &mut play.online else { return };
        let seat = visit.guest.company.seat;
        let bears_on_play = matches!(reply, Reply::Welcome(_) | Reply::Update(_) | Reply::Taken | Reply::NotTaken(_));
        let tells_the_time = matches!(reply, Reply::Beat(_) | Reply::Update(_) | Reply::Welcome(_));
        if self.is_in_camp && matches!(reply, Reply::Welcome(_)) {
            self.wire.send(&Call::Camp(CampAsk::Look));
        }
        match &reply {
            Reply::Campaign(save) if self.is_in_camp => {
                navigator.commands.write_message(Intent::from(Bidding::Heard(save.clone())));
            }
            Reply::Farewell(words) => visit.farewell = Some(words.clone()),
            Reply::Failed(fault) if visit.guest.is_joined() => navigator.notice.say(fault.message.clone()),
            Reply::Failed(fault) if fault.kind == FaultKind::NotFound => visit.farewell = Some(fault.message.clone()),
            Reply::Failed(_) => _ = self.wire.hang_up(),
            Reply::Said(remark) => visit.show(remark.clone(), None),
            Reply::Pointed(remark, at) => visit.show(remark.clone(), Some(*at)),
            Reply::Welcome(_) if let Some(name) = self.name.clone() => self.give_name(name),
            _ => {}
        }
        let heard = visit.guest.hear(navigator.library.0, reply, &mut play.referee);
        visit.take_stock(play.referee.game().level());
        if tells_the_time {
            visit.set_the_clock();
        }
        self.name.take_if(|_| visit.guest.seat().is_none_or(|seat| seat.holders_name().is_some()));
        if seat.is_some() && visit.guest.company.seat.is_none() {
            navigator.notice.say(UNSEATED.to_owned());
        }
        match visit.guest.receipt.take() {
            Some(Receipt::Taken) => visit.taken_at = Some(milliseconds()),
            Some(Receipt::NotTaken(ask, fault)) => {
                visit.taken_at = None;
                navigator.notice.cite(format!("Not taken. {}", fault.message), fault.rule);
                if let Ask::Order(order) = ask {
                    play.notes.marches.release(order.units());
                }
            }
            None => {}
        }
        play.revision += u64::from(bears_on_play || seat != visit.guest.company.seat);
        match heard {
            Heard::Nothing => {}
            Heard::Steps { .. }
                if !matches!(**navigator.screen, Screen::Battle | Screen::Result | Screen::Campaign) => {}
            Heard::Steps { kept } => catch_up(play, scene, kept),
            Heard::Lost => _ = self.wire.hang_up(),
        }
    }
}

/// New steps are played out in their own time. What has been undone must go from the table at once.
fn catch_up(play: &mut Play, scene: &mut Scene, kept: usize) {
    let game = play.referee.game();
    let steps = game.steps().len();
    if scene.steps_queued > kept {
        scene.show(game, if play.review.is_some() { kept } else { steps });
    } else if play.review.is_none() && steps - scene.steps_queued > MOST_STEPS_SHOWN {
        scene.show(game, game.steps_before_last_turn().max(scene.steps_queued));
    }
    play.result_shown &= game.state().winner.is_some();
}
