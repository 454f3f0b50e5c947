//! The presenter's line to the room's server.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Show;
use super::evening::{Evening, Link, RoomPrompt};
use crate::online::protocol::{Call, Reply};
use crate::online::room::Slate;
use crate::online::{Site, Terms};
use crate::ui::dialogs::Dialog;
use crate::ui::navigation::Navigator;
use crate::ui::online::{Alarm, Dialler, Signal, Ticket, Wire, Wish, milliseconds, usual_server};
use crate::ui::{Intent, Screen, UiSystems};

/// Time for the phones to be told that the room has closed, in milliseconds.
const GOODBYE: i64 = 700;

#[derive(Default)]
struct Lectern {
    wire: Option<Wire>,
    /// What the phones were last sent.
    posted: Option<Slate>,
    /// The title of the lesson that is being dealt out.
    dealing: Option<String>,
    /// The server inside this program was started for the room, and goes with it.
    owns_the_server: bool,
    closing_at: Option<i64>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Lectern>()
        .add_systems(Update, obey.in_set(UiSystems::Obey))
        .add_systems(Update, converse.after(super::evening::follow_the_show).in_set(UiSystems::Keep));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut lectern: NonSendMut<Lectern>,
    mut evening: ResMut<Evening>,
    mut navigator: Navigator,
    mut show: Option<ResMut<Show>>,
    dialler: Dialler,
) {
    let platform = &dialler.host.platform;
    for intent in intents.read() {
        let Intent::Room(prompt) = intent else { continue };
        if let Some(show) = &mut show {
            show.has_menu = false;
        }
        let site = match prompt {
            RoomPrompt::Door if evening.link != Link::Closed => {
                evening.shows_the_door ^= true;
                continue;
            }
            RoomPrompt::Door if platform.can_serve() && platform.serving().is_none() => {
                navigator.open(Dialog::Hosting { is_for_the_room: true });
                continue;
            }
            RoomPrompt::Door => usual_server(&navigator.settings, &dialler.host).ok_or(NO_SERVER.to_owned()),
            RoomPrompt::Open(Some(site)) => Ok(site.clone()),
            RoomPrompt::Open(None) => platform.serve(navigator.library.0).inspect(|_| lectern.owns_the_server = true),
            RoomPrompt::Close => {
                lectern.close(&mut evening);
                continue;
            }
            RoomPrompt::Deal => {
                lectern.deal(&evening, show.as_deref(), &mut navigator);
                continue;
            }
            RoomPrompt::Hands | RoomPrompt::Hand(..) => continue,
        };
        match site {
            Ok(site) => {
                evening.kept.site = Some(site.clone()).filter(|site| platform.serving().as_ref() != Some(site));
                evening.shows_the_door = true;
                lectern.open(site, &mut evening);
            }
            Err(complaint) => navigator.notice.say(format!("{complaint} At a question, H counts a show of hands.")),
        }
    }
}

const NO_SERVER: &str = "A room needs a server: name one under Play online.";

impl Lectern {
    fn open(&mut self, site: Site, evening: &mut Evening) {
        evening.link = Link::Calling(site.clone());
        self.wire = Some(Wire::to(site));
        self.closing_at = None;
    }

    fn close(&mut self, evening: &mut Evening) {
        if let Some(wire) = &mut self.wire {
            wire.send(&Call::CloseRoom);
        }
        self.closing_at = Some(milliseconds() + GOODBYE);
        // A battle that was dealt out still needs it.
        self.owns_the_server &= evening.kept.dealt.is_none();
        *evening = Evening::default();
    }

    /// A second press goes back to the battle that the first made.
    fn deal(&mut self, evening: &Evening, show: Option<&Show>, navigator: &mut Navigator) {
        let Some(level) = show.map(|show| &show.rehearsal.lesson.level) else { return };
        match (&evening.kept.dealt, &mut self.wire) {
            (Some((title, ticket)), _) if *title == level.title => {
                navigator.commands.write_message(Intent::from(Wish::Open(ticket.clone())));
            }
            _ if self.dealing.is_some() => {}
            (_, Some(wire)) if matches!(evening.link, Link::Open(_)) => {
                wire.send(&Call::Deal(Terms::usual(level, true)));
                self.dealing = Some(level.title.clone());
            }
            _ => navigator.notice.say("Open the room first, with R, so that there is someone to deal to.".to_owned()),
        }
    }

    fn hear(&mut self, reply: Reply, site: Site, evening: &mut Evening, navigator: &mut Navigator) {
        match reply {
            Reply::RoomOpen(key) => {
                evening.kept.key = Some(key);
                evening.link = Link::Open(site);
                self.posted = None;
            }
            Reply::Count(count) => {
                evening.kept.phones.extend(count.votes.clone());
                evening.count = count;
            }
            Reply::Created(created) => {
                let ticket = Ticket::of_host(site, created, None);
                evening.kept.dealt = self.dealing.take().map(|title| (title, ticket.clone()));
                navigator.commands.write_message(Intent::from(Wish::Open(ticket)));
            }
            Reply::Failed(fault) if matches!(evening.link, Link::Open(_)) => {
                self.dealing = None;
                navigator.notice.say(fault.message);
            }
            Reply::Failed(crate::online::Fault { message, .. }) | Reply::Farewell(message) => {
                evening.link = Link::Trouble(message);
                self.wire = None;
            }
            _ => {}
        }
    }
}

fn converse(
    mut lectern: NonSendMut<Lectern>,
    mut evening: ResMut<Evening>,
    mut navigator: Navigator,
    mut dialler: Dialler,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if let Some(time) = lectern.closing_at {
        dialler.alarm.at_least(Alarm::EachSecond);
        if milliseconds() >= time && std::mem::take(&mut *lectern).owns_the_server {
            dialler.host.platform.stop_serving();
        }
        return;
    }
    let is_presenting = matches!(**navigator.screen, Screen::Club | Screen::Show);
    if let Some(site) = evening.kept.site.clone().filter(|_| is_presenting && evening.link == Link::Closed) {
        lectern.open(site, &mut evening);
    }
    while let Some(wire) = &mut lectern.wire
        && let Some(signal) = wire.poll(&mut dialler)
    {
        let site = wire.site.clone();
        match signal {
            Signal::Opened => wire.send(&Call::Present(evening.kept.key.clone())),
            Signal::Reply(reply) => lectern.hear(*reply, site, &mut evening, &mut navigator),
            Signal::Dropped => {
                evening.link = Link::Trouble(wire.trouble());
                lectern.dealing = None;
            }
        }
        redraw.write(RequestRedraw);
    }
    if matches!(evening.link, Link::Open(_)) && lectern.posted != evening.slate {
        lectern.posted.clone_from(&evening.slate);
        if let Some(wire) = &mut lectern.wire {
            wire.send(&Call::Post(evening.slate.clone().unwrap_or_default()));
            wire.expect_an_answer();
        }
    }
}
