//! What comes from outside the frame: a file that was picked or dropped, or word that one was saved.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::host::Host;
use super::{Intent, UiSystems};
use crate::view::Loading;

/// Posts an intent from a dialog's thread or the page's script, and wakes the window for it.
#[derive(Resource, Clone)]
pub struct Postbox {
    sender: Sender<Intent>,
    waker: Arc<EventLoopProxy<WinitUserEvent>>,
}

#[derive(Resource)]
struct Inbox(Mutex<Receiver<Intent>>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, (put_up, |host: Host| host.listen()).chain())
        .add_systems(Update, collect.run_if(in_state(Loading::Done)).before(UiSystems::Obey));
}

impl Postbox {
    pub fn post(&self, intent: Intent) {
        // Either fails only when the window has closed.
        _ = self.sender.send(intent);
        _ = self.waker.send_event(WinitUserEvent::WakeUp);
    }
}

fn put_up(mut commands: Commands, proxy: Res<EventLoopProxyWrapper>) {
    let (sender, receiver) = mpsc::channel();
    commands.insert_resource(Postbox { sender, waker: Arc::new(proxy.clone()) });
    commands.insert_resource(Inbox(Mutex::new(receiver)));
}

fn collect(
    inbox: Res<Inbox>,
    host: Host,
    mut drops: MessageReader<FileDragAndDrop>,
    mut intents: MessageWriter<Intent>,
) {
    drops.read().for_each(|drop| host.take(drop));
    if let Ok(receiver) = inbox.0.lock() {
        intents.write_batch(receiver.try_iter());
    }
}
