//! Keeping the line to the battle that is being played, and the table in step with what comes down it.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::joining::Joining;
use super::{Alarm, Dialler, Signal, Ticket, Visit, Wire, Wish, milliseconds, unreachable, wishes};
use crate::online::protocol::{Ask, Call, Pass, Reply, Welcome};
use crate::online::{FaultKind, Guest, Heard, Receipt};
use crate::ui::dialogs::Dialog;
use crate::ui::navigation::Navigator;
use crate::ui::{Intent, Notes, Play, Screen, UiSystems};
use crate::view::Scene;

/// After a longer absence the table goes straight to the latest turn.
const MOST_STEPS_SHOWN: usize = 80;

/// A page's socket cannot leave its thread.
#[derive(Default)]
struct Line(Option<Connection>);

struct Connection {
    wire: Wire,
    /// The one that it is joining with, until it is welcomed.
    arriving: Option<Ticket>,
    /// As it was last stored.
    stored: Option<Ticket>,
    /// It is sent whenever the line opens, until the seat has it.
    name: Option<String>,
    wants_a_rematch: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Line>()
        .add_systems(Update, (obey, arrive).chain().in_set(UiSystems::Obey))
        .add_systems(Update, (converse, keep_the_ticket, leave).chain().in_set(UiSystems::Keep));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut line: NonSendMut<Line>,
    mut navigator: Navigator,
    mut play: Option<ResMut<Play>>,
) {
    for wish in wishes(&mut intents) {
        let ticket = match wish {
            Wish::Accept(_) | Wish::Open(_) if !navigator.may_leave_the_battle() => continue,
            Wish::Accept(invitation) => Ticket::of_link(&navigator.store, invitation.clone()),
            Wish::Open(ticket) => ticket.clone(),
            _ => {
                if let Some((connection, play)) = line.0.as_mut().zip(play.as_deref_mut()) {
                    connection.obey(wish, play, &mut navigator);
                }
                continue;
            }
        };
        navigator.commands.insert_resource(Joining { site: ticket.site.clone(), trouble: None });
        navigator.notice.clear();
        navigator.go(Screen::Joining);
        let wire = Wire::to(ticket.site.clone());
        line.0 = Some(Connection { wire, arriving: Some(ticket), stored: None, name: None, wants_a_rematch: false });
    }
}

fn arrive(
    mut line: NonSendMut<Line>,
    mut dialler: Dialler,
    mut navigator: Navigator,
    joining: Option<ResMut<Joining>>,
) {
    let Some((connection, mut joining)) = line.0.as_mut().zip(joining) else { return };
    let Some(ticket) = connection.arriving.clone() else { return };
    while let Some(signal) = connection.wire.poll(&mut dialler) {
        let outcome = match signal {
            Signal::Opened => {
                connection.wire.send(&Call::Join { pass: ticket.pass.clone(), since: None });
                continue;
            }
            Signal::Dropped => {
                joining.trouble = Some(format!("{}. Trying again…", unreachable(&ticket.site)));
                continue;
            }
            Signal::Reply(reply) => match *reply {
                Reply::Welcome(welcome) => connection.sit_down(ticket, welcome, &mut navigator),
                Reply::Farewell(words) => Err(words),
                Reply::Failed(fault) => Err(fault.message),
                _ => continue,
            },
        };
        if let Err(trouble) = outcome {
            joining.trouble = Some(trouble);
            line.0 = None;
        }
        return;
    }
}

impl Connection {
    fn sit_down(&mut self, ticket: Ticket, welcome: Welcome, navigator: &mut Navigator) -> Result<(), String> {
        let (guest, referee) = Guest::arrive(navigator.library.0, welcome)?;
        let is_host = guest.company.is_host;
        let is_unseated = guest.seat().is_none() && ticket.pass.tokens.len() > usize::from(is_host);
        let is_nameless = guest.seat().is_some_and(|seat| seat.holders_name().is_none());
        let game = referee.game();
        let has_missed_a_turn = guest.is_awaited() && !game.is_mid_turn() && !is_nameless;
        let earlier = has_missed_a_turn.then(|| Scene::new(game, game.steps_before_last_turn())).flatten();
        let notes = Notes::read(&ticket.notes);
        let visit = Visit::new(guest, ticket, game.level());
        let name = navigator.settings.name.clone();
        let dialog = match is_nameless {
            true if is_host && !name.is_empty() => {
                self.give_name(name);
                inviting(&visit)
            }
            true => Some(Dialog::Join(name)),
            false => inviting(&visit),
        };
        navigator.take_up(Play::online(referee, visit, notes))?;
        if let Some(scene) = earlier {
            navigator.commands.insert_resource(scene);
        }
        if let Some(dialog) = dialog {
            navigator.open(dialog);
        }
        if is_unseated {
            navigator.notice.say(UNSEATED.to_owned());
        }
        self.arriving = None;
        Ok(())
    }

    fn give_name(&mut self, name: String) {
        self.wire.send(&Call::Name(name.clone()));
        self.name = Some(name);
    }

    fn obey(&mut self, wish: &Wish, play: &mut Play, navigator: &mut Navigator) {
        let Some(visit) = play.online.as_mut().filter(|_| self.arriving.is_none()) else { return };
        match wish {
            Wish::Name(name) => {
                self.give_name(name.clone());
                navigator.dialog.0 = inviting(visit);
            }
            Wish::SetUp(_) | Wish::Create(..) | Wish::Accept(_) | Wish::Open(_) | Wish::Serve(_) => {}
            _ if !visit.guest.is_joined() => {
                navigator.notice.say("There is no connection, so that was not sent.".into())
            }
            Wish::Ask(ask) => visit.guest.post(ask.clone(), &play.referee),
            Wish::Say(text) => self.wire.send(&Call::Say(text.clone())),
            Wish::Point(at) => self.wire.send(&Call::Point(*at)),
            Wish::Rematch => {
                self.wants_a_rematch = true;
                if visit.guest.lineup.rematch.is_none() {
                    self.wire.send(&Call::Rematch);
                }
            }
            Wish::Sit(token) => {
                visit.ticket.pass.tokens.truncate(1);
                visit.ticket.pass.tokens.push(token.clone());
                navigator.commands.write_message(Intent::from(Wish::Open(visit.ticket.clone())));
            }
        }
    }

    fn hear(&mut self, reply: Reply, play: &mut Play, scene: &mut Scene, navigator: &mut Navigator) {
        let Some(visit) = &mut play.online else { return };
        let had_a_seat = visit.guest.company.seat.is_some();
        let tells_the_time = matches!(reply, Reply::Beat(_) | Reply::Update(_) | Reply::Welcome(_));
        match &reply {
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
        if had_a_seat && visit.guest.company.seat.is_none() {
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
        play.revision += 1;
        match heard {
            Heard::Nothing => {}
            Heard::Steps { .. } if !matches!(**navigator.screen, Screen::Battle | Screen::Result) => {}
            Heard::Steps { kept } => catch_up(play, scene, kept),
            Heard::Lost => _ = self.wire.hang_up(),
        }
    }
}

const UNSEATED: &str = "The host has given your seat to another, so you are watching.";

/// The list of seats, for a host who has others' links to send.
fn inviting(visit: &Visit) -> Option<Dialog> {
    let guest = &visit.guest;
    let is_anothers = |id: &String| guest.seat().is_none_or(|seat| seat.id != *id);
    guest.company.invitations.keys().any(is_anothers).then_some(Dialog::Seats(None))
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

fn converse(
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

fn keep_the_ticket(mut line: NonSendMut<Line>, mut play: If<ResMut<Play>>, mut navigator: Navigator, dialler: Dialler) {
    let play = &mut **play;
    let Some((connection, visit)) = line.0.as_mut().filter(|it| it.arriving.is_none()).zip(play.online.as_mut()) else {
        return;
    };
    visit.ticket.notes = play.notes.write();
    if matches!(navigator.dialog.0, Some(Dialog::Chat(_))) {
        visit.ticket.last_read = visit.guest.chat.last().cloned();
    }
    if connection.stored.as_ref() == Some(&visit.ticket) {
        return;
    }
    connection.stored = Some(visit.ticket.clone());
    match visit.ticket.save(&navigator.store) {
        Ok(()) => dialler.host.platform.mark_battle(Some((&visit.ticket.site, &visit.ticket.bookmark()))),
        Err(_) => navigator.notice.add("This device cannot remember your seat, so keep its link, under Seats."),
    }
}

/// Away from the battle the line is closed, but not before the last order has had its answer.
fn leave(mut line: NonSendMut<Line>, play: Option<Res<Play>>, screen: Res<State<Screen>>, dialler: Dialler) {
    let Some(connection) = &line.0 else { return };
    let visit = play.as_ref().and_then(|play| play.online.as_ref());
    let is_wanted = match visit {
        _ if connection.arriving.is_some() => **screen == Screen::Joining,
        Some(visit) => matches!(**screen, Screen::Battle | Screen::Result) || visit.guest.unanswered().next().is_some(),
        None => false,
    };
    if !is_wanted {
        line.0 = None;
        dialler.host.platform.mark_battle(None);
    }
}
