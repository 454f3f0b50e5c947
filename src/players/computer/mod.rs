//! Giving the orders of whichever sides no person plays, and of the commands that a person has handed over.

mod leading;
mod searching;

use super::hard::Search;
use super::plan::{Authority, Brief, Plan};
use super::recall::Recall;
use super::route::Routes;
use super::staff::Staff;
use super::{Captain, Memory, OrdersLeft, Player, Players, Scheme, Tactics, random, rearmost_first, rush};
use crate::battle::{Battle, Choice, Clock, Die, Field, Game, Grouping, Order, Phase, SideId, Task, UnitId};

/// What a moment's thinking has come to.
#[derive(Clone, Debug, PartialEq)]
pub enum Thought {
    Order(Order),
    /// Ask again.
    Unfinished,
    /// The battle is over, or waits for a person.
    Nothing,
}

/// What is in hand in one phase.
#[derive(Default)]
struct Work {
    clock: Option<Clock>,
    /// A baseline's units that have yet to be considered, last first.
    agenda: Option<Vec<UnitId>>,
    staff: Option<Staff>,
    search: Option<Box<Search>>,
    /// What a search, or a deployment, has come to.
    script: Option<OrdersLeft>,
}

/// For one battle.
pub struct Computer {
    players: Players,
    seed: u64,
    memory: Memory,
    routes: Routes,
    work: Work,
    recall: Option<Box<Recall>>,
    /// Units that it is to leave alone, as the level lists them.
    spared: Vec<UnitId>,
}

impl Computer {
    pub fn new(players: Players, seed: u64) -> Self {
        let (memory, routes, work) = Default::default();
        Self { players, seed, memory, routes, work, recall: None, spared: Vec::new() }
    }

    /// One that goes on with a game as it would have, had it never been put down.
    pub fn resume(players: Players, game: &Game, mut memory: Memory) -> Self {
        let field = game.battle().field();
        memory.wind_back(field);
        let is_its_phase = players.0[field.level.seat(field.clock().side)] != Player::Human;
        let has_a_train_of_thought = is_its_phase && field.provided::<dyn Tactics>().is_some();
        let recall = has_a_train_of_thought.then(|| Recall::of(game)).flatten().map(Box::new);
        Self { memory, recall, ..Self::new(players, game.seed()) }
    }

    /// `hard` in a person's place, for all but the commands that they have handed over.
    pub fn adviser(game: &Game, memory: Memory, handed_over: Vec<UnitId>) -> Self {
        Self { memory, spared: handed_over, ..Self::new(Players([Player::HARD; 2]), game.seed()) }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// For a battle that has been wound back.
    pub(super) fn forget_the_phase(&mut self) {
        self.work = Work::default();
    }

    pub(super) fn adopt(&mut self, battle: &Battle, side: SideId, scheme: Scheme) {
        self.memory.adopt_scheme(side, battle.clock().turn, scheme);
    }

    /// Takes a command over from the person who plays its side, or with no task gives it back.
    pub fn take_over(&mut self, field: Field, side: SideId, command: &Grouping, task: Option<Task>) {
        let mut briefs: Vec<_> =
            self.memory.handed_over(side).filter(|it| it.units != command.units).cloned().collect();
        let brief = |task| Brief::new(field, &command.name, &command.units, task, Authority::Person, &mut self.routes);
        briefs.extend(task.map(brief));
        self.memory.adopt(Plan { side, turn: field.clock().turn, briefs });
    }

    /// The next order, however long that takes, unless the battle is over or waits for a person.
    pub fn order(&mut self, battle: &mut Battle) -> Option<Order> {
        loop {
            match self.think(battle) {
                Thought::Order(order) => return Some(order),
                Thought::Unfinished => {}
                Thought::Nothing => return None,
            }
        }
    }

    /// Thinks about one unit, or tries one plan once, so that a window can draw in between.
    pub fn think(&mut self, battle: &mut Battle) -> Thought {
        if let Some(recall) = self.recall.take() {
            self.catch_up(recall);
            return Thought::Unfinished;
        }
        let clock = battle.clock();
        let seat = battle.level().seat(clock.side);
        if let Player::Hard(_) = self.players.0[1 - seat] {
            self.memory.watch(seat).note(battle);
        }
        let asked = battle.pending().map(|pending| pending.question).filter(|question| question.die == Die::Choice);
        let order = match self.players.0[battle.level().seat(asked.map_or(clock.side, |question| question.side))] {
            player if asked.is_some() && player != Player::Human => Order::Answer { choice: Choice::Always },
            _ if battle.winner().is_some() || battle.pending().is_some() => return Thought::Nothing,
            _ if clock.phase == Phase::MUSTER => Order::Begin,
            Player::Human => return Thought::Nothing,
            player => return self.play(battle, player),
        };
        Thought::Order(order)
    }

    /// The same, for the commands that the deciding person has handed over. Its last order ends the phase.
    pub fn deputise(&mut self, battle: &mut Battle) -> Thought {
        if battle.winner().is_some() || battle.pending().is_some() {
            return self.think(battle);
        }
        let field = battle.field();
        let Some(captain) = field.provided::<dyn Captain>() else { return self.play(battle, Player::Human) };
        let brief = captain.actor(field).and_then(|unit| self.memory.brief_handed_over(field, unit));
        let scheme = |brief: &Brief| if brief.task == Task::Attack { Scheme::Press } else { Scheme::Stand };
        let order = brief.and_then(|brief| captain.order(field, Player::NORMAL, scheme(brief), self.seed));
        Thought::Order(order.unwrap_or(Order::EndPhase))
    }

    fn catch_up(&mut self, mut recall: Box<Recall>) {
        let is_on_track = match self.think(&mut recall.battle) {
            Thought::Order(order) => recall.follow(&order),
            Thought::Unfinished => true,
            Thought::Nothing => false,
        };
        if !is_on_track {
            // Somebody else gave those orders.
            self.forget_the_phase();
        } else if !recall.is_finished() {
            self.recall = Some(recall);
        }
    }

    fn play(&mut self, battle: &mut Battle, player: Player) -> Thought {
        let clock = battle.clock();
        if self.work.clock != Some(clock) {
            self.work = Work { clock: Some(clock), ..Work::default() };
        }
        let captain = battle.field().provided::<dyn Captain>();
        let thought = match player {
            Player::Normal(_) | Player::Hard(_) if clock.phase == Phase::DEPLOY => self.deploy(battle, player),
            Player::Hard(temperament) if self.is_worth_searching(battle.field()) => self.search(battle, temperament),
            _ if let Some(captain) = captain => {
                let usual = player.temperament().map_or(Scheme::Usual, |it| Scheme::of(captain, battle.field(), it));
                let scheme = self.memory.scheme(clock.side).map_or(usual, |(_, scheme)| scheme);
                Thought::Order(captain.order(battle.field(), player, scheme, self.seed).unwrap_or(Order::EndPhase))
            }
            Player::Idle | Player::Rush | Player::Random => Thought::Order(self.baseline(battle, player)),
            _ => match self.work.script.as_mut().and_then(|script| script.next(battle.field())) {
                Some(order) => Thought::Order(order),
                None => self.lead(battle, player),
            },
        };
        if thought == Thought::Order(Order::EndPhase) {
            self.forget_the_phase();
        }
        thought
    }

    fn baseline(&mut self, battle: &mut Battle, player: Player) -> Order {
        let agenda = self.work.agenda.get_or_insert_with(|| rearmost_first(battle.field()));
        let at_random = |field: Field, unit| random::order(field, field.piece(unit).ok()?, self.seed);
        let order = match player {
            Player::Rush => battle.choose(|field| rush::next_order(field, agenda)),
            Player::Random => std::iter::from_fn(|| agenda.pop()).find_map(|unit| at_random(battle.field(), unit)),
            _ => None,
        };
        order.unwrap_or(Order::EndPhase)
    }
}
