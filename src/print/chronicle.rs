//! A campaign from its first battle to where it stands: the roads taken, each field as it was left, and the rolls.

use super::map::{self, Paper};
use super::{key, page, text};
use crate::battle::account;
use crate::campaign::{Engagement, Posting, War};
use crate::table::{Length, Point, Terrain};

pub fn chronicle(war: &War) -> String {
    let roll = war.roll();
    let [first, second] = &roll.sides;
    let mut body = format!(
        "<h1>{}</h1>\n<p class=\"credit\">A campaign of {}: {} against {}.</p>\n<p>{}</p>\n<p><b>{}.</b></p>\n{}",
        text(&roll.title),
        text(&roll.book.rulebook().title),
        text(&first.name),
        text(second.in_prose()),
        text(&roll.briefing),
        text(war.standing()),
        route(war),
    );
    body.extend(war.battles().iter().zip(1..).map(|(battle, number)| chapter(war, battle, number)));
    if let Some((heading, story)) = war.ending() {
        body += &format!("<h2>{}</h2>\n<p>{}</p>\n", text(heading), text(story));
    }
    body.extend((0..2).map(|seat| roll_of_honour(war, seat)));
    page(&format!("{}: chronicle", roll.title), &body)
}

/// The map, with the way that the campaign has gone.
fn route(war: &War) -> String {
    let ground = &war.campaign.map;
    let paper = Paper::of(ground);
    let (width, height) = paper.place(Point::new(ground.width.0, 0));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Georgia, serif\" text-anchor=\"middle\">\n\
         {}\n<svg width=\"{width:.0}\" height=\"{height:.0}\">\n<g opacity=\"0.45\">\n",
        map::PATTERNS
    );
    svg.extend(ground.features_of(|kind| kind != Terrain::Area).map(|feature| map::ground(&paper, feature)));
    svg += "</g>\n";
    for feature in &ground.features {
        let name = feature.name.as_deref().unwrap_or_default();
        svg += &paper.label(paper.place(feature.shape.heart()), 17, r#"font-style="italic""#, name);
    }
    let stages = war.battles().iter().map(|battle| &war.campaign.stages[battle.stage]);
    let fields: Vec<_> = stages.filter_map(|stage| Some((stage.at?, &stage.name))).collect();
    let way: Vec<_> = fields.iter().map(|&(at, _)| at).collect();
    svg +=
        &format!("<polyline points=\"{}\" fill=\"none\" stroke=\"black\" stroke-width=\"5\"/>\n", paper.points(&way));
    for (&(at, name), number) in fields.iter().zip(1..) {
        let (x, y) = paper.place(at);
        svg += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"20\" fill=\"white\" stroke=\"black\" stroke-width=\"4\"/>\n"
        );
        svg += &paper.label((x, y), 24, r#"font-weight="bold""#, &format!("{number}"));
        svg += &paper.label(paper.place(at - Point::new(0, Length::whole(4).0)), 22, r#"font-weight="bold""#, name);
    }
    svg + &format!(
        "<rect width=\"{width:.0}\" height=\"{height:.0}\" fill=\"none\" stroke=\"black\" stroke-width=\"5\"/>\n</svg>\n</svg>\n"
    )
}

fn chapter(war: &War, battle: &Engagement, number: usize) -> String {
    let roll = war.roll();
    let game = war.record_of(battle).map(|record| record.game);
    let mut chapter = format!("<section class=\"turn short\"><h2>{number}. {}</h2>\n", text(war.title_of(battle)));
    if let Ok(game) = &game {
        chapter += &format!("<figure>{}</figure>\n", map::svg(game.battle().field(), &[]));
    }
    let told = match &game {
        Ok(game) => account::of(game),
        Err(_) if !battle.has_a_record() => "It was fought on a real table.".to_owned(),
        Err(cause) => cause.clone(),
    };
    chapter += &format!(
        "<p><i>{}</i></p>\n<p><b>{}.</b> {}</p>\n",
        text(&war.campaign.stages[battle.stage].story),
        text(battle.result.describe(roll)),
        text(told),
    );
    for (seat, side) in roll.sides.iter().enumerate() {
        chapter += &format!("<p><b>{}.</b> {}</p>\n", text(&side.name), text(war.aftermath(battle, seat)));
    }
    if let Some(road) = war.road_after(battle).filter(|road| !road.story.is_empty()) {
        chapter += &format!("<p><i>{}</i></p>\n", text(&road.story));
    }
    if let Ok(game) = &game {
        for (side, shade) in game.level().sides.iter().zip(["Black", "White"]) {
            chapter += &format!("<p class=\"legend\">{shade}: {}.</p>\n", key(game.battle().field(), side.id));
        }
    }
    chapter + "</section>\n"
}

fn roll_of_honour(war: &War, seat: usize) -> String {
    let mut rows = String::new();
    for (unit, regiment) in war.regiments(seat) {
        let state = match (regiment.posting, war.lost_at(unit)) {
            (Posting::Serving, _) => war.strength(regiment),
            (_, Some(place)) => format!("Lost at {place}"),
            _ => continue,
        };
        let cells = [
            &*war.roll().name_of(unit),
            war.ladder().title(regiment.experience),
            &state,
            &war.honours(unit).join("; "),
        ];
        rows += &format!("<tr>{}</tr>\n", cells.map(|cell| format!("<td>{}</td>", text(cell))).concat());
    }
    format!(
        "<h2>The roll of {}</h2>\n<table class=\"roll\">\n<tr><th>Name</th><th>Rank</th><th>Now</th><th>Honours</th></tr>\n{rows}</table>\n",
        text(war.roll().sides[seat].in_prose())
    )
}
