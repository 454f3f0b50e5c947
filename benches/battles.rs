//! Whole battles a second on one thread, through the real rules: `cargo bench --no-default-features`.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serried::books::SHELF;
use serried::lab::Range;

const CASES: [(&str, &str); 3] =
    [("pitched-battle", "rush,rush"), ("river-crossing", "rush,rush"), ("pitched-battle", "normal,normal")];

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without the flag: one battle of each then shows that it works.
    let span = Duration::from_secs(if std::env::args().any(|flag| flag == "--bench") { 5 } else { 0 });
    for (level, players) in CASES {
        let mut range = Range::new(Arc::new(SHELF.bundled(level)?))?;
        let (started, mut battles, mut peak) = (Instant::now(), 0, 0);
        while battles == 0 || started.elapsed() < span {
            range.fight(players.parse()?, battles)?;
            if battles % 100 == 0 {
                peak = peak.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
            }
            battles += 1;
        }
        let rate = battles as f64 / started.elapsed().as_secs_f64();
        println!("{level}, {players}: {rate:.0} battles a second, {:.1} MB resident at most", peak as f64 / 1e6);
    }
    Ok(())
}
