//! What comes from outside the frame: a file that was picked or dropped, or word that one was saved.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::host::Host;
use super::{Intent, UiSystems};
use crate::view::Loading;

/// Posts an intent from a dialog's thread or the page's script, and wakes the window for it.
#[derive(Resource, Clone)]
pub struct Postbox {
    sender: Sender<Intent>,
    /// None where there is no window to wake.
    waker: Option<Arc<EventLoopProxy<WinitUserEvent>>>,
}

#[derive(Resource)]
struct Inbox(Mutex<Receiver<Intent>>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, (put_up, |host: Host| host.platform.listen(&host.postbox)).chain())
        .add_systems(Update, collect.run_if(not(in_state(Loading::Underway))).before(UiSystems::Obey));
}

impl Postbox {
    pub fn post(&self, intent: Intent) {
        // This fails only when the window has closed.
        _ = self.sender.send(intent);
        self.wake();
    }

    pub fn wake(&self) {
        if let Some(waker) = &self.waker {
            _ = waker.send_event(WinitUserEvent::WakeUp);
        }
    }
}

fn put_up(mut commands: Commands, proxy: Option<Res<EventLoopProxyWrapper>>) {
    let (sender, receiver) = mpsc::channel();
    commands.insert_resource(Postbox { sender, waker: proxy.map(|proxy| Arc::new(EventLoopProxy::clone(&proxy))) });
    commands.insert_resource(Inbox(Mutex::new(receiver)));
}

fn collect(
    inbox: Res<Inbox>,
    host: Host,
    mut drops: MessageReader<FileDragAndDrop>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut intents: MessageWriter<Intent>,
) {
    for drop in drops.read() {
        host.platform.take(drop, &host.postbox);
    }
    intents.write_batch(closings.read().map(|_| Intent::Quit));
    if let Ok(receiver) = inbox.0.lock() {
        intents.write_batch(receiver.try_iter());
    }
}
