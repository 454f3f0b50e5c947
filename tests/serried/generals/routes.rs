use serried::battle::{Event, Winner};
use serried::books::SHELF;
use serried::players::Player;

use super::{country, read};
use crate::harness::*;

const ROUND_THE_LAKE: &str = include_str!("../../inputs/round-the-lake.toml");

fn red_wins(text: &str, players: &str) -> bool {
    play_out(&read(text), players, 1, |_| {}).state().winner == Some(Winner::Side("red".into()))
}

/// The same lake and the same edge, in another book's measures.
fn round_the_lake(book: &str, scale: f64, kind: &str) -> String {
    let at = |x: f64, y: f64| format!("[{}, {}]", x * scale + 2.5, y * scale + 2.5);
    let lake = [(-1.0, 28.0), (28.0, 28.0), (28.0, 37.0), (-1.0, 37.0)].map(|(x, y)| at(x, y)).join(", ");
    format!(
        "format = 1\ntitle = 'Lake'\nbook = '{book}'\nturns = 20\ntable = {{ width = {}, depth = {} }}\n\
         side = [{{ id = 'red' }}, {{ id = 'blue' }}]\nvictory = {{ kind = 'exit', side = 'red', edge = 'north' }}\n\
         [[terrain]]\nkind = 'lake'\npoints = [{lake}]\n[[unit]]\nid = 'a'\nside = 'red'\nat = {}\n{kind}\n\
         [[unit]]\nid = 'b'\nside = 'blue'\narrives = {{ turn = 20, edge = 'south', at = {} }}\n{kind}\n",
        48.0 * scale,
        36.0 * scale,
        at(14.0, 4.0),
        at(40.0, 2.0)
    )
}

#[test]
fn every_opponent_goes_round_a_lake_that_lies_on_the_edge_in_every_book() {
    let levels = [
        ROUND_THE_LAKE.to_owned(),
        round_the_lake("divisions", 1.0, "type = 'foot'"),
        round_the_lake("formations", 10.0, "figures = 20\nranks = 4"),
        round_the_lake("battle-lines", 10.0, "type = 'human'\nfigures = 16\nranks = 2"),
        round_the_lake("shield-wall", 2.5, "type = 'guard'"),
    ];
    for (book, level) in levels.iter().enumerate() {
        for player in ["easy", "normal", "hard"] {
            assert!(red_wins(level, &format!("{player},idle")), "{player} in book {book}");
        }
    }
}

#[test]
fn it_sets_out_in_time_for_a_place_that_is_near_only_as_the_crow_flies() {
    let ground = path("river", [0.0, 15.0, 60.0, 15.0], 2.0) + &path("ford", [50.0, 13.0, 50.0, 17.0], 4.0);
    let terms = area("hill", [6.0, 19.0, 14.0, 25.0]) + "[victory]\nkind = \"hold\"\nplaces = [\"hill\"]";
    // The enemy is far off, and will not come.
    let units = ["r horse 10 8 0", "b foot 55 37 180"];
    let text = book_text("divisions", [60, 40], "turns = 11", &units, &(ground + &terms));
    assert!(red_wins(&text, "normal,idle"));
}

#[test]
fn it_crosses_a_ford_to_an_enemy_who_will_not() {
    let ground = path("river", [0.0, 18.0, 36.0, 18.0], 2.0) + &path("ford", [30.0, 16.0, 30.0, 20.0], 4.0);
    let units = ["r1 cavalry 6 6 0", "r2 cavalry 11 6 0", "b swordsmen 6 30 180"];
    let game = play_out(&read(&level_text("", &units, &ground)), "normal,idle", 1, |_| {});
    assert!(game.events().any(|event| matches!(event, Event::Charge { .. })));
}

#[test]
fn a_whole_column_gets_over_one_bridge() {
    let ground = path("river", [0.0, 18.0, 36.0, 18.0], 2.0) + &path("bridge", [28.0, 16.0, 28.0, 20.0], 2.0);
    let terms = "[victory]\nkind = \"exit\"\nside = \"red\"\nedge = \"north\"\ncount = 4";
    let units = [
        "r1 infantry 5 6 0",
        "r2 cavalry 10 6 0",
        "r3 swordsmen 15 6 0",
        "r4 infantry 20 6 0",
        "b infantry 3 2 0 arrives = { turn = 15 }",
    ];
    assert!(red_wins(&level_text("", &units, &(ground + terms)), "normal,idle"));
}

#[test]
fn it_finds_its_way_across_random_country_wherever_there_is_one() {
    for &book in SHELF.0 {
        let levels: Vec<_> = (10..18).filter_map(|seed| country::level(book, seed)).collect();
        assert!(levels.len() >= 4, "{}", book.rulebook().id);
        for level in levels {
            let is_met = country::meets_the_terms(&level, Player::NORMAL).unwrap();
            assert!(is_met || !country::has_a_way(&level), "{}", level.source);
        }
    }
}

fn meets_the_terms(book: &str, seed: u64) -> bool {
    let book = SHELF.0.iter().find(|it| it.rulebook().id == book).unwrap();
    country::meets_the_terms(&country::level(*book, seed).unwrap(), Player::NORMAL).unwrap()
}

#[test]
fn it_steps_into_a_place_and_not_just_onto_its_rim() {
    assert!(meets_the_terms("divisions", 158));
    assert!(meets_the_terms("divisions", 178));
}

#[test]
fn nobody_stops_in_the_way_of_the_one_unit_that_can_be_there_in_time() {
    assert!(meets_the_terms("pike-and-shot", 1_000_007));
    assert!(meets_the_terms("pike-and-shot", 1_000_165));
}
