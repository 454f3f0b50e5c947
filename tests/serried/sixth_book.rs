//! A whole book that the game knows nothing of, with an order and an event of its own.
//!
//! In Bells, a ringer rings at any enemy. On a 4 or more the enemy starts, and at its second start it runs away.

use std::sync::{Arc, LazyLock};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serried::battle::narrate::{self, Line};
use serried::battle::rules::march::{self, Way};
use serried::battle::rules::melee::release_survivors;
use serried::battle::rules::{MOVE, manoeuvres};
use serried::battle::{Event, *};
use serried::files::{Record, Shelf, link, orders};
use serried::players::{Effort, Tactics};
use serried::referee::{Entry, Passing, Referee, Work};
use serried::table::{Base, Length};

use crate::harness::{Table, book_text, cited};

const SHELF: Shelf = Shelf(&[&Bells]);
const PEAL: RuleId = RuleId::new("bells.peal");
const RING: OrderKind =
    OrderKind::Own(&OwnKind { name: "ring", purpose: Purpose::Attack, needs: Needs::ItsShot, deploys: false });
const STAGES: [Stage; 4] = [
    Stage::ordered(0, Phase::MOVE),
    Stage::ordered(0, Phase::SHOOT),
    Stage::ordered(1, Phase::MOVE),
    Stage::ordered(1, Phase::SHOOT),
];

static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    Rulebook::bundled(
        r#"
        id = "bells"
        turns = 20
        rule = [{ id = "bells.peal", title = "A peal", text = "On a 4 or more the enemy starts.", origin = "ruling" }]
        unit-key = [
            { name = "type", takes = { one-of = ["ringer"] }, required = true, help = "What it is." },
            { name = "starts", takes = { whole = [0, 2] }, default = 0, help = "How often it has started." },
        ]
        "#,
    )
});

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case", deny_unknown_fields)]
enum BellOrder {
    Ring { unit: UnitId, target: UnitId },
}

impl BookOrder for BellOrder {
    fn kind(&self) -> OrderKind {
        RING
    }

    fn parties(&self) -> Parties<'_> {
        let Self::Ring { unit, target } = self;
        Parties::pair(unit, *target)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
enum BellEvent {
    Start { unit: UnitId },
}

impl BookEvent for BellEvent {
    fn rule(&self) -> RuleId {
        PEAL
    }
}

#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct Nerves {
    starts: u8,
}

fn ring(
    ordered: Res<Ordered>,
    clock: Res<Clock>,
    mut units: Units<(&mut Acted, &mut Nerves, &mut Status)>,
    mut tray: Tray,
) {
    let Some(&BellOrder::Ring { unit, target }) = ordered.own() else { return };
    units.get_mut(unit).unwrap().0.shot = true;
    let roll = tray.dice.test(Question { rule: PEAL, side: clock.side, unit, target: Some(target), die: Die::D6 }, 4);
    let is_heard = roll.passed();
    tray.show(roll);
    if is_heard {
        let (_, mut nerves, mut status) = units.get_mut(target).unwrap();
        nerves.starts += 1;
        tray.events.push(BellEvent::Start { unit: target });
        if nerves.starts == 2 {
            *status = Status::Eliminated;
            tray.events.push(Event::Eliminate { rule: PEAL, unit: target });
        }
    }
}

struct Bells;

impl Book for Bells {
    fn rulebook(&self) -> &'static Rulebook {
        &RULEBOOK
    }

    fn stages(&self) -> &'static [Stage] {
        &STAGES
    }

    fn install(&self, rules: &mut RuleSet, _: &Level) -> serde_json::Result<()> {
        rules.track::<Nerves>().provide::<dyn Tactics>(&Self);
        rules.schedule(Phase::DEPLOY, march::make_moves).schedule(Phase::MOVE, manoeuvres());
        rules.schedule(Phase::SHOOT, (ring, release_survivors(PEAL)).chain());
        Ok(())
    }

    fn write_keys(&self, unit: &mut EntityWorldMut, keys: &Keys) -> serde_json::Result<()> {
        unit.insert((Footprint { width: Length::whole(2), depth: Length::whole(2) }, Nerves::deserialize(keys)?));
        Ok(())
    }

    fn read_keys(&self, field: Field, unit: UnitId) -> Keys {
        let mut keys = Keys::new();
        add_keys(&mut keys, &field.read::<Nerves>(unit));
        keys
    }

    fn check_muster(&self, _: Field, _: UnitId) -> Result<(), Refusal> {
        Ok(())
    }

    fn own_orders(&self) -> &'static [OrderKind] {
        &[RING]
    }

    fn read_order(&self, json: &str) -> serde_json::Result<Order> {
        Order::read::<BellOrder>(json)
    }

    fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        Event::read::<BellEvent>(json)
    }

    fn propose(&self, field: Field, unit: UnitId) -> Vec<Order> {
        let enemies = field.enemies(*field.get(unit).unwrap());
        enemies.map(|enemy| BellOrder::Ring { unit, target: enemy.id }.into()).collect()
    }

    fn check_order(&self, field: Field, order: &Order) -> Result<(), Refusal> {
        let Some(&BellOrder::Ring { unit, target }) = order.own() else { return Ok(()) };
        Refusal::between(PEAL, unit, "is on the same side as", target)
            .when(field.piece(unit)?.side == field.piece(target)?.side)
    }

    fn allowance(&self, _: Field, _: UnitId, _: Option<&Way>) -> Allowance {
        Allowance { length: Length::whole(3), rule: MOVE }
    }

    fn range(&self, _: Field, _: UnitId) -> Option<Length> {
        None
    }

    fn odds(&self, _: &mut Battle, _: Action) -> Option<Odds> {
        None
    }

    fn narrate(&self, level: &Level, event: &Event) -> Option<Line> {
        let BellEvent::Start { unit } = *event.own()?;
        Some(Line::aside(narrate::says(level, unit, "start")))
    }

    fn phrase(&self, factor: &Factor) -> String {
        factor.rule.to_string()
    }
}

impl Tactics for Bells {
    fn worth(&self, _: Field, order: &Order, _: Option<&Odds>) -> f64 {
        f64::from(order.kind() == RING)
    }

    fn value(&self, field: Field, unit: UnitId) -> f64 {
        1.0 - 0.5 * f64::from(field.read::<Nerves>(unit).starts)
    }

    fn effort(&self) -> Effort {
        Effort { steps: 100, turns: 1 }
    }

    fn why(&self, _: Field, _: &Order) -> String {
        "ring".to_owned()
    }

    fn ground_worth(&self, _: Field, _: UnitId, _: &Base) -> f64 {
        0.0
    }

    fn stand_off(&self, _: Field, _: UnitId) -> Length {
        Length::whole(20)
    }
}

fn game(seed: u64) -> Game {
    let units = ["r ringer 10 5 0", "r2 ringer 20 5 0", "b ringer 10 30 180", "b2 ringer 20 30 180"];
    let text = book_text("bells", [36, 36], "hint = [{ text = 'Ring!', can = 'ring' }]", &units, "");
    Game::new(Arc::new(SHELF.level("bells", &text).unwrap()), seed).unwrap()
}

fn read(json: &str) -> Order {
    orders::read(SHELF, &Bells, "orders", json).unwrap().remove(0).1
}

#[test]
fn its_order_is_read_checked_and_played_and_its_event_is_told() {
    let mut t = Table(game(0));
    t.give(Order::Begin);
    let json = r#"{"order":"ring","unit":"r","target":"b"}"#;
    assert_eq!(serde_json::to_string(&read(json)).unwrap(), json);
    assert_eq!(t.refusal(read(json)), "table.turn", "it is not yet the shoot phase");
    let mut t = t.shooting();
    assert_eq!(t.refusal(read(r#"{"order":"ring","unit":"b","target":"r"}"#)), "table.turn", "that is blue's unit");
    assert_eq!(t.refusal(read(r#"{"order":"ring","unit":"r","target":"r2"}"#)), "bells.peal");

    let events = t.dice(&[4]).give(read(json));
    assert_eq!(cited(&events), ["bells.peal"; 2]);
    assert_eq!(serde_json::to_string(&events[1]).unwrap(), r#"{"event":"start","unit":"b"}"#);
    assert_eq!(narrate::event(t.0.level(), &events[1]).unwrap().headline, "B start");
    assert_eq!(t.key("b", "starts"), 1);
    assert_eq!(t.refusal(read(json)), "table.turn", "it has had its shot");
}

#[test]
fn the_computer_fights_it_and_the_battle_is_saved_replayed_linked_and_followed() {
    for (players, seed) in ["random,rush", "easy,normal", "hard,rush"].into_iter().zip(1..) {
        let mut referee = Referee::new(game(seed), players.parse().unwrap(), Passing::Never);
        while referee.work().unwrap() != Work::Waiting {}
        let played = referee.game();
        assert!(matches!(played.state().winner, Some(Winner::Side(_))), "{players}");
        assert!(played.events().filter_map(Event::own::<BellEvent>).count() >= 4);

        let text = Record::write(played, ["human"; 2]);
        let record = SHELF.record("saved", &text).unwrap();
        assert_eq!(record.game.steps(), played.steps());
        record.verify("saved", &text).unwrap();

        let linked = SHELF.link(&link::write(played, ["human"; 2], None), 0).unwrap().game;
        assert_eq!(linked.steps(), played.steps());

        let mut follower = Referee::new(game(0), referee.players(), Passing::Never);
        for entry in referee.log() {
            let sent = serde_json::to_string(entry).unwrap();
            follower.follow(&Entry::read(SHELF, &Bells, &sent).unwrap()).unwrap();
        }
        assert_eq!(follower.game().steps(), played.steps());
    }
}
