//! Games for a server, whose players come and go while a model thinks.

use std::{
    collections::BTreeMap,
    fmt,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        mpsc::{self, Sender},
    },
    thread,
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{GameError, play::ModelTurn};
use crate::{
    Decision, Model, ModelError, Orders, Prompt,
    store::{Store, TurnRecord},
};

/// A store and a model, with at most one pending turn for each game.
pub struct GameHost {
    store: Store,
    model: Arc<dyn Model>,
    slots: Mutex<BTreeMap<String, Slot>>,
}

/// Orders that have not become a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnplayedTurn {
    /// What the player asked for.
    pub orders: Orders,
    /// Why the turn failed. While it is pending there is none.
    pub error: Option<String>,
}

struct Slot {
    turn: UnplayedTurn,
    /// Wakes the call that waits for a pending turn. Nothing else holds it for long, so it is gone after a cancel.
    waker: Option<Arc<Sender<Wake>>>,
}

/// What the model's thread ended with, or nothing for a cancel.
type Wake = Option<thread::Result<Result<Decision, GameError>>>;

impl GameHost {
    /// A host with no pending turn.
    pub fn new(store: Store, model: Box<dyn Model>) -> Self {
        Self { store, model: model.into(), slots: Mutex::default() }
    }

    /// The games.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// What decides their turns.
    pub fn model(&self) -> &dyn Model {
        &*self.model
    }

    /// A game's pending turn, or its last if that failed.
    pub fn unplayed(&self, name: &str) -> Option<UnplayedTurn> {
        self.slots().get(name).map(|slot| slot.turn.clone())
    }

    /// As [`play`](super::play), but other threads can see the turn while it is pending, and cancel it.
    ///
    /// # Errors
    /// Also if the game has a pending turn already, or this one is cancelled.
    pub fn play(&self, name: &str, orders: Orders, made_for: Option<u64>) -> Result<TurnRecord, GameError> {
        let (sender, receiver) = mpsc::channel();
        let mut slots = self.slots();
        if slots.get(name).is_some_and(|slot| slot.waker.is_some()) {
            return Err(GameError::Pending);
        }
        let turn = Arc::new(ModelTurn::begin(&self.store, name, orders, self.model(), made_for)?);
        let waker = Arc::new(sender.clone());
        let wanted = Arc::downgrade(&waker);
        let unplayed = UnplayedTurn { orders: turn.orders.clone(), error: None };
        slots.insert(name.into(), Slot { turn: unplayed.clone(), waker: Some(waker) });
        drop(slots);

        // A request cannot be interrupted, so it has a thread that a cancel can leave behind.
        let (model, asked) =
            (WhileWanted { model: self.model.clone(), wanted: wanted.clone() }, turn.clone());
        thread::spawn(move || {
            sender.send(Some(panic::catch_unwind(AssertUnwindSafe(|| asked.decide(&model))))).is_ok()
        });
        let wake = receiver.recv().ok().flatten();

        // The lock is held to the end, so that a cancel comes wholly before the turn is saved or after.
        let mut slots = self.slots();
        let decision = wake.filter(|_| wanted.strong_count() > 0).ok_or(GameError::Cancelled)?;
        slots.remove(name);
        let decision = decision.unwrap_or_else(|panic| panic::resume_unwind(panic));
        decision.and_then(|decision| turn.save(&self.store, self.model(), decision)).inspect_err(|error| {
            let turn = UnplayedTurn { error: Some(error.to_string()), ..unplayed };
            slots.insert(name.into(), Slot { turn, waker: None });
        })
    }

    /// Cancels a game's pending turn, or forgets its failed one, and returns it.
    pub fn cancel(&self, name: &str) -> Option<UnplayedTurn> {
        let mut slots = self.slots();
        let Slot { turn, waker } = slots.remove(name)?;
        if let Some(waker) = waker {
            let _ = waker.send(None);
        }
        Some(turn)
    }

    fn slots(&self) -> MutexGuard<'_, BTreeMap<String, Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for GameHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameHost").field("model", &self.model.name()).finish_non_exhaustive()
    }
}

/// Spares a cancelled turn its second request.
struct WhileWanted {
    model: Arc<dyn Model>,
    wanted: Weak<Sender<Wake>>,
}

impl Model for WhileWanted {
    fn name(&self) -> &str {
        self.model.name()
    }

    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError> {
        match self.wanted.strong_count() {
            0 => Err(ModelError::Refused(GameError::Cancelled.to_string())),
            _ => self.model.reply(prompt),
        }
    }

    fn budget(&self) -> Option<usize> {
        self.model.budget()
    }
}
