//! The line to the battle that is being played: opening it, passing on what the player asks, and closing it.

mod arriving;
mod hearing;

use bevy::prelude::*;

use self::arriving::{arrive, inviting};
use self::hearing::converse;
use super::joining::Joining;
use super::{Dialler, Ticket, Wire, Wish, wishes};
use crate::online::protocol::{Call, CampAsk};
use crate::ui::dialogs::Dialog;
use crate::ui::host::Host;
use crate::ui::navigation::Navigator;
use crate::ui::{Intent, Play, Screen, UiSystems};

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
    /// It asks for the campaign whenever the line opens, and shows each save that comes.
    is_in_camp: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Line>()
        .add_systems(Update, (obey, arrive).chain().in_set(UiSystems::Obey))
        .add_systems(OnExit(Screen::Campaign), leave_camp)
        .add_systems(Update, (converse, keep_the_ticket, leave).chain().in_set(UiSystems::Keep));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut line: NonSendMut<Line>,
    mut navigator: Navigator,
    mut play: Option<ResMut<Play>>,
    host: Host,
) {
    for wish in wishes(&mut intents) {
        let ticket = match wish {
            Wish::Accept(_) | Wish::Open(_) if !navigator.may_leave_the_battle() => continue,
            Wish::Accept(invitation) => Ticket::of_link(&navigator.store, invitation.clone()),
            Wish::Open(ticket) => ticket.clone(),
            Wish::Camp(_) if let Some(connection) = line.0.as_mut().filter(|it| it.arriving.is_some()) => {
                connection.is_in_camp = true;
                continue;
            }
            _ => {
                if let Some((connection, play)) = line.0.as_mut().zip(play.as_deref_mut()) {
                    connection.obey(wish, play, &mut navigator);
                }
                continue;
            }
        };
        let ticket = ticket.minding(host.platform.serving().as_ref());
        navigator.commands.insert_resource(Joining { site: ticket.site.clone(), trouble: None });
        navigator.notice.clear();
        navigator.go(Screen::Joining);
        let wire = Wire::to(ticket.site.clone());
        line.0 = Some(Connection {
            wire,
            arriving: Some(ticket),
            stored: None,
            name: None,
            wants_a_rematch: false,
            is_in_camp: false,
        });
    }
}

impl Connection {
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
            Wish::SetUp(_)
            | Wish::SetUpCampaign(..)
            | Wish::Create(..)
            | Wish::Accept(_)
            | Wish::Open(_)
            | Wish::Serve(_) => {}
            _ if !visit.guest.is_joined() => {
                navigator.notice.say("There is no connection, so that was not sent.".into())
            }
            Wish::Ask(ask) => visit.guest.post(ask.clone(), &play.referee),
            Wish::Say(text) => self.wire.send(&Call::Say(text.clone())),
            Wish::Point(at) => self.wire.send(&Call::Point(*at)),
            Wish::Rematch | Wish::FightOn => {
                self.wants_a_rematch = true;
                if visit.guest.lineup.rematch.is_none() {
                    self.wire.send(&if matches!(wish, Wish::Rematch) { Call::Rematch } else { Call::FightOn });
                }
            }
            Wish::Camp(ask) => {
                self.is_in_camp = true;
                self.wants_a_rematch |= matches!(ask, CampAsk::March(_));
                self.wire.send(&Call::Camp(ask.clone()));
            }
            Wish::Sit(token) => {
                visit.ticket.pass.tokens.truncate(1);
                visit.ticket.pass.tokens.push(token.clone());
                navigator.commands.write_message(Intent::from(Wish::Open(visit.ticket.clone())));
            }
        }
    }
}

fn leave_camp(mut line: NonSendMut<Line>) {
    if let Some(connection) = &mut line.0 {
        connection.is_in_camp = false;
    }
}

const UNSEATED: &str = "The host has handed your seat over, so you are watching.";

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
    let is_in_camp = **screen == Screen::Campaign && connection.is_in_camp;
    let is_wanted = match visit {
        _ if connection.arriving.is_some() => **screen == Screen::Joining,
        Some(visit) => {
            matches!(**screen, Screen::Battle | Screen::Result)
                || is_in_camp
                || visit.guest.unanswered().next().is_some()
        }
        None => false,
    };
    if !is_wanted {
        line.0 = None;
        dialler.host.platform.mark_battle(None);
    }
}
