//! The command line. Results go to standard output and messages to standard error.

mod campaign;
mod catalogue;
mod check;
mod lab;
mod make;
mod odds;
mod play;
mod print;
mod run;
mod serve;
mod show;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::files::FileError;

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "With no command, opens the title screen. A LEVEL is a path or the name of a bundled level.
Exit status: 0 done, 1 a bad file, 2 bad usage, 3 an order was refused.";

#[derive(Subcommand)]
enum Command {
    /// Open straight into a battle or a campaign
    Play(play::Play),
    /// Open club night, or one lesson
    Show(show::Show),
    /// Be the server for battles online, and for a room's phones
    Serve(serve::Serve),
    /// Open the editor
    Edit(make::Edit),
    /// List the bundled levels and lessons
    Levels(catalogue::Levels),
    /// Print the rule reference
    Rules(catalogue::Rules),
    /// Report every mistake in levels, lessons, campaigns, records and backups; lessons and records are played through
    Check(check::Check),
    /// Play with no window
    Run(run::Run),
    /// List the bundled campaigns, or have the computer fight one
    Campaign(campaign::Campaign),
    /// Show the chances of one charge, shot or spell
    Odds(odds::OddsOf),
    /// Fight a level many times
    Lab(lab::Lab),
    /// Print a random level
    Generate(make::Generate),
    /// Write a handout, a battle report, a reference sheet or a map
    Print(print::Print),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    /// Each has been reported already.
    #[error("{0} not sound")]
    Unsound(String),
    #[error("{0}")]
    Usage(String),
    #[cfg(feature = "server")]
    #[error("{0}")]
    Server(String),
    #[error("refused: {0}")]
    Refused(String),
    #[error("could not write the result: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn status(&self) -> u8 {
        match self {
            Self::File(_) | Self::Unsound(_) | Self::Output(_) => 1,
            #[cfg(feature = "server")]
            Self::Server(_) => 1,
            Self::Usage(_) => 2,
            Self::Refused(_) => 3,
        }
    }
}

type Outcome = Result<(), Failure>;

pub fn main() -> ExitCode {
    let out = &mut io::stdout();
    let outcome = match Arguments::parse().command {
        None => play::title(),
        Some(Command::Play(command)) => command.execute(),
        Some(Command::Show(command)) => command.execute(out),
        Some(Command::Serve(command)) => command.execute(out),
        Some(Command::Edit(command)) => command.execute(),
        Some(Command::Generate(command)) => command.execute(out),
        Some(Command::Print(command)) => command.execute(),
        Some(Command::Levels(command)) => command.execute(out),
        Some(Command::Rules(command)) => command.execute(out),
        Some(Command::Check(command)) => command.execute(out),
        Some(Command::Run(command)) => command.execute(out),
        Some(Command::Campaign(command)) => command.execute(out),
        Some(Command::Odds(command)) => command.execute(out),
        Some(Command::Lab(command)) => command.execute(out),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            _ = writeln!(io::stderr(), "{failure}");
            ExitCode::from(failure.status())
        }
    }
}
