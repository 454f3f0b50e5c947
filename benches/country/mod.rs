//! Random country with a river, lakes and woods across the way, and an independent search for a way through it.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serried::battle::rules::wheel;
use serried::battle::{Battle, Book, Level, Order, Piece, Victory, Winner};
use serried::books::SHELF;
use serried::players::{Computer, Player, Players, pace};
use serried::table::{Base, Bearing, Edge, Length, Point};

/// One to three units must leave by the north edge, or take a hill near it, and the enemy comes too late to matter.
/// None if the dice have made a level that the game refuses.
pub fn level(book: &dyn Book, seed: u64) -> Option<Arc<Level>> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let rulebook = book.rulebook();
    let [width, depth] = rulebook.quick_battle.table.map(Length::units);
    let square = if rulebook.single_creatures { 5.0 } else { 0.1 };
    let at = |x: f64, y: f64| format!("[{:.1}, {:.1}]", x * width, y * depth);
    let blob = |rng: &mut Xoshiro256PlusPlus, [x, y]: [f64; 2], [across, along]: [f64; 2]| {
        let corner = |step: i32| {
            let way = Bearing::new(45 * step).direction().times(Length(rng.random_range(750..=1000)));
            at(x + across * Length(way.x).units(), y + along * Length(way.y).units())
        };
        (0..8).map(corner).collect::<Vec<_>>().join(", ")
    };

    let mut ground = String::new();
    let banks: Vec<f64> = (0..=4).map(|_| rng.random_range(0.42..0.54)).collect();
    let course: Vec<_> = banks.iter().zip(0..).map(|(&y, step)| at(-0.02 + 0.26 * f64::from(step), y)).collect();
    let breadth = (depth * 0.055_f64).max(square);
    _ = writeln!(ground, "[[terrain]]\nkind = 'river'\nwidth = {breadth:.1}\npoints = [{}]", course.join(", "));
    for _ in 0..rng.random_range(1..=2) {
        let x: f64 = rng.random_range(0.15..0.85);
        let stretch = (x + 0.02) / 0.26;
        let y = banks[stretch as usize] + (banks[stretch as usize + 1] - banks[stretch as usize]) * stretch.fract();
        let kind = if rng.random() { "bridge" } else { "ford" };
        let span = (width * rng.random_range(0.04..0.1_f64)).max(2.0 * square);
        _ = writeln!(
            ground,
            "[[terrain]]\nkind = '{kind}'\nwidth = {span:.1}\npoints = [{}, {}]",
            at(x, y - 0.05),
            at(x, y + 0.05)
        );
    }
    for kind in ["lake", "woods"] {
        for _ in 0..rng.random_range(1..=2) {
            let middle = [rng.random_range(0.0..1.0), *[0.28, 0.7, 0.7, 0.97].choose(rng)?];
            let size = [rng.random_range(0.08..0.25), rng.random_range(0.04..0.08)];
            _ = writeln!(ground, "[[terrain]]\nkind = '{kind}'\npoints = [{}]", blob(rng, middle, size));
        }
    }
    let victory = if rng.random() {
        "kind = 'exit'\nside = 'red'\nedge = 'north'\ncount = 1"
    } else {
        let middle = [rng.random_range(0.15..0.85), 0.86];
        _ = writeln!(
            ground,
            "[[terrain]]\nkind = 'hill'\nname = 'Hill'\npoints = [{}]",
            blob(rng, middle, [0.08, 0.08])
        );
        "kind = 'hold'\nplaces = ['Hill']"
    };

    let unit = |id: &str, side: &str, x: f64, rng: &mut Xoshiro256PlusPlus| {
        let keys = toml::to_string(&rulebook.recruits.choose(rng)?.keys).ok()?;
        let place = [x * width, 0.09 * depth].map(|length| ((length / square).floor() + 0.5) * square);
        Some((
            format!("[[unit]]\nid = '{id}'\nside = '{side}'\n{keys}"),
            format!("at = [{:.2}, {:.2}]", place[0], place[1]),
        ))
    };
    let mut army = String::new();
    let mut places = [0.2, 0.5, 0.8];
    places.rotate_left(rng.random_range(0..3));
    for (number, x) in places.into_iter().take(rng.random_range(1..=3)).enumerate() {
        let (listing, place) = unit(&format!("r{number}"), "red", x + rng.random_range(-0.03..0.03), rng)?;
        _ = writeln!(army, "{listing}{place}");
    }
    let (enemy, place) = unit("late", "blue", 0.5, rng)?;
    let text = |turns: u16| {
        format!(
            "format = 1\ntitle = 'Across country'\nbook = '{}'\nturns = {turns}\ntable = {{ width = {width}, depth = {depth} }}\n\
             side = [{{ id = 'red' }}, {{ id = 'blue' }}]\n[victory]\n{victory}\n{ground}{army}\
             {enemy}arrives = {{ turn = {turns}, edge = 'south', {place} }}\n",
            rulebook.id
        )
    };

    // From a tenth more than the fastest would need on a bare table, to more than twice as long.
    let battle = Battle::new(SHELF.level("country", &text(60)).ok()?.into(), 0).ok()?;
    let fastest = battle.field().pieces.iter().map(|piece| pace(battle.field(), piece).units()).fold(0.0, f64::max);
    let turns = 0.9 * depth / (fastest * moves_a_turn(book) as f64) * rng.random_range(1.1..2.4);
    SHELF.level("country", &text(turns.ceil().min(60.0) as u16)).ok().map(Arc::new)
}

/// A single creature may dash.
fn moves_a_turn(book: &dyn Book) -> usize {
    1 + usize::from(book.rulebook().single_creatures)
}

pub fn meets_the_terms(level: &Arc<Level>, player: Player) -> Option<bool> {
    let mut battle = Battle::new(level.clone(), 0).ok()?;
    let mut computer = Computer::new(Players([player, Player::Idle]), 0);
    while let Some(order) = computer.order(&mut battle) {
        battle.apply(&order).ok()?;
    }
    Some(battle.winner() == Some(Winner::Side(level.sides[0].id)))
}

/// Whether any unit could do it in time, by trying every move of a fan, turn after turn. Only the rules are asked.
pub fn has_a_way(level: &Arc<Level>) -> bool {
    let Ok(mut battle) = Battle::new(level.clone(), 0) else { return false };
    let army: Vec<_> = battle.field().pieces.to_vec();
    army.iter().any(|piece| finds_a_way(&mut battle, piece))
}

fn finds_a_way(battle: &mut Battle, piece: &Piece) -> bool {
    let level = battle.level().clone();
    let pace = pace(battle.field(), piece);
    let wheels = level.book.wheels(battle.field(), piece.id);
    let to_go = |at: Point| match &level.victory {
        Victory::Exit { .. } => level.table.margin(Edge::North, at),
        _ => level.places().map(|(_, place)| place.shape.distance_to(at)).min().unwrap_or_default(),
    };
    let cell = (pace / 6).max(Length(1)).0;
    let mut seen = HashSet::new();
    let mut reached = vec![piece.base];
    for moves_left in (0..usize::from(level.turns) * moves_a_turn(level.book)).rev() {
        let mut further = Vec::new();
        for base in reached {
            let has_arrived = battle.suppose(piece.id, base, |battle| {
                let field = battle.field();
                for end in fan(battle, &piece.moved_to(base), pace) {
                    let key = (end.at.x / cell, end.at.y / cell, if wheels { end.facing.degrees() / 30 } else { 0 });
                    let is_worth_trying = to_go(end.at) <= Length::ZERO || !seen.contains(&key);
                    let is_in_time = to_go(end.at) <= pace * moves_left as i64;
                    if is_worth_trying && is_in_time && field.judge(&Order::march(piece.id, end.at, end.facing)).is_ok()
                    {
                        if to_go(end.at) <= Length::ZERO {
                            return true;
                        }
                        seen.insert(key);
                        further.push(end);
                    }
                }
                false
            });
            if has_arrived {
                return true;
            }
        }
        further.sort_by_key(|base| to_go(base.at));
        reached = further;
    }
    false
}

/// Every 15°, at the whole of a move and at three shorter strides, and turning on the spot.
fn fan(battle: &Battle, piece: &Piece, pace: Length) -> Vec<Base> {
    let field = battle.field();
    let mut ends = Vec::new();
    for quarters in (0..=4).rev() {
        for heading in (0..360).step_by(15).map(Bearing::new) {
            let stride = pace * quarters / 4 - wheel::cost(field, piece, Some(heading), heading) - Length(2);
            let to = piece.base.at + heading.direction().times(stride.max(Length::ZERO));
            ends.push(field.book().surface().snapped(piece.base.placed(to, heading)));
        }
    }
    ends
}
