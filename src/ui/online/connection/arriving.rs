//! From the first call to sitting down at the table.

use bevy::prelude::*;

use super::{Connection, Line, UNSEATED};
use crate::online::Guest;
use crate::online::protocol::{Call, CampAsk, Reply, Welcome};
use crate::ui::dialogs::Dialog;
use crate::ui::navigation::Navigator;
use crate::ui::online::joining::Joining;
use crate::ui::online::{Dialler, Signal, Ticket, Visit};
use crate::ui::{Notes, Play};
use crate::view::Scene;

pub(super) fn arrive(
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
                joining.trouble = Some(format!("{}. Trying again…", connection.wire.trouble()));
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
        if self.is_in_camp {
            self.wire.send(&Call::Camp(CampAsk::Look));
        }
        self.arriving = None;
        Ok(())
    }
}

/// The list of seats, for a host who has others' links to send.
pub(super) fn inviting(visit: &Visit) -> Option<Dialog> {
    let guest = &visit.guest;
    let is_anothers = |id: &String| guest.seat().is_none_or(|seat| seat.id != *id);
    guest.company.invitations.keys().any(is_anothers).then_some(Dialog::Seats(None))
}
