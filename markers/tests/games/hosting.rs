//! Pending turns.

use std::{
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
    thread,
};

use markers::{
    Model, ModelError, Orders, Prompt,
    game::{GameError, GameHost},
    store::Store,
};

use crate::with_game;

/// It says when it is asked, and waits to be told its reply.
struct Slow(Sender<()>, Mutex<Receiver<&'static str>>);

impl Model for Slow {
    fn name(&self) -> &str {
        "slow"
    }

    fn reply(&self, _: &Prompt) -> Result<String, ModelError> {
        self.0.send(()).unwrap();
        Ok(self.1.lock().unwrap().recv().unwrap().into())
    }
}

fn host() -> (GameHost, Receiver<()>, Sender<&'static str>) {
    let ((ask, asked), (reply, replies)) = (channel(), channel());
    (GameHost::new(with_game(Store::in_memory().unwrap()), Box::new(Slow(ask, replies.into()))), asked, reply)
}

#[test]
fn a_game_has_one_pending_turn_which_others_can_see() {
    let (host, asked, reply) = host();
    thread::scope(|scope| {
        let first = scope.spawn(|| host.play("g", Orders::new("Go"), None));
        asked.recv().unwrap();
        let pending = host.unplayed("g").unwrap();
        assert_eq!((pending.orders.text.as_str(), pending.error), ("Go", None));
        assert!(matches!(host.play("g", Orders::new("Go"), None), Err(GameError::Pending)));
        reply.send("{}").unwrap();
        assert_eq!(first.join().unwrap().unwrap().turn, 1);
    });
    assert_eq!(host.unplayed("g"), None);
}

#[test]
fn a_cancelled_turn_ends_at_once_and_is_neither_asked_again_nor_played() {
    for late_reply in ["{}", "No turn"] {
        let (host, asked, reply) = host();
        thread::scope(|scope| {
            let turn = scope.spawn(|| host.play("g", Orders::new("Go"), None));
            asked.recv().unwrap();
            assert_eq!(host.cancel("g").unwrap().orders.text, "Go");
            assert!(matches!(turn.join().unwrap(), Err(GameError::Cancelled)));
        });
        reply.send(late_reply).unwrap();
        assert_eq!((host.store().state("g", None).unwrap().turn, host.unplayed("g")), (0, None));
        drop(host);
        assert!(asked.recv().is_err());
    }
}

#[test]
fn a_failed_turn_keeps_its_orders_and_its_cause_until_the_next() {
    let (host, _asked, reply) = host();
    ["No.", "Never.", "{}"].into_iter().for_each(|words| reply.send(words).unwrap());
    assert!(host.play("g", Orders::new("Go"), None).is_err());
    let failed = host.unplayed("g").unwrap();
    assert!(failed.orders.text == "Go" && failed.error.unwrap().ends_with("Never."));
    assert!(host.play("g", failed.orders, None).is_ok() && host.unplayed("g").is_none());
}
