//! The build script: makes the atlas, and lists what the binary carries inside it.

#[cfg(feature = "gui")]
mod atlas;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    println!("cargo::rerun-if-changed=assets/art");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rustc-check-cfg=cfg(sound)");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    list_levels(&out)?;
    #[cfg(feature = "gui")]
    {
        atlas::build(&out)?;
        if cfg!(feature = "alsa") || env::var("CARGO_CFG_TARGET_OS")? != "linux" {
            println!("cargo::rustc-cfg=sound");
        }
    }
    Ok(())
}

/// The files under `folder` with an extension, by stem.
fn files(folder: &str, extension: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if let Some(stem) = path.file_stem().filter(|_| path.extension().is_some_and(|found| found == extension)) {
            files.push((stem.to_string_lossy().into_owned(), path));
        }
    }
    Ok(files)
}

fn list_levels(out: &Path) -> Result {
    let mut levels = files("levels", "toml")?;
    let mut take = |folder| levels.extract_if(.., |(_, path)| path.starts_with(folder)).collect::<Vec<_>>();
    let lessons = take("levels/lessons");
    let campaigns = take("levels/campaigns");
    levels.sort_by_key(|(name, _)| !name.starts_with("first-"));
    for (file, documents) in [("levels.rs", levels), ("lessons.rs", lessons), ("campaigns.rs", campaigns)] {
        let mut list = String::new();
        for (name, path) in documents {
            let name = name.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
            list += &format!("({name:?}, {:?}),\n", fs::read_to_string(path)?);
        }
        fs::write(out.join(file), format!("&[\n{list}]"))?;
    }
    Ok(())
}
