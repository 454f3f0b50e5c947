//! The slowest press of the clicker in any bundled lesson: `cargo bench --bench lessons --profile dev`.

use std::error::Error;
use std::time::{Duration, Instant};

use serried::books::SHELF;
use serried::files::bundle::LESSONS;
use serried::lesson::Rehearsal;
use serried::ui::club::{Prompt, Show};

fn main() -> Result<(), Box<dyn Error>> {
    let mut opening = Duration::ZERO;
    let mut stepping = Duration::ZERO;
    for (name, text) in LESSONS {
        let started = Instant::now();
        let mut show = Show::of(SHELF, Rehearsal::of(SHELF.lesson(name, text)?)?);
        let mut scene = show.scene().ok_or("its book has no look")?;
        opening = opening.max(started.elapsed());
        for direction in [Prompt::Forward, Prompt::Back] {
            for _ in 1..show.rehearsal.slides.len() {
                let started = Instant::now();
                show.obey(direction, &mut scene)?;
                scene.skip();
                stepping = stepping.max(started.elapsed());
            }
        }
    }
    println!("At worst, a lesson opens in {opening:.1?} and a step either way takes {stepping:.1?}");
    Ok(())
}
