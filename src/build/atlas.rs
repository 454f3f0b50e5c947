//! Rasterises `assets/art` into one atlas, with a copy for each side of every figure that wears a coat.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use heck::ToUpperCamelCase;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::{Result, files};

const WIDTH: u32 = 2048;

/// Wide enough that neighbours do not bleed together in the smallest mipmap.
const GUTTER: u32 = 16;

/// The coat, its shade and its highlight as drawn, and what they become for the second side.
const COATS: [(&str, &str); 3] = [("#b8322a", "#2f62b8"), ("#7e1f1a", "#1d3c7a"), ("#e0604f", "#6598e6")];

pub fn build(out: &Path) -> Result {
    let mut sprites = Vec::new();
    for (name, path) in files("assets/art", "svg")? {
        let drawn = fs::read_to_string(path)?;
        let turncoat = COATS.iter().fold(drawn.clone(), |svg, (from, to)| svg.replace(from, to));
        sprites.push((name.clone(), 0, Tree::from_str(&drawn, &Options::default())?));
        if turncoat != drawn {
            sprites.push((name, 1, Tree::from_str(&turncoat, &Options::default())?));
        }
    }
    sprites.sort_by_key(|(.., tree)| std::cmp::Reverse(tree.size().to_int_size().height()));

    let mut x = GUTTER;
    let mut y = GUTTER;
    let mut next_shelf = 0;
    let mut placed = Vec::new();
    let mut places = BTreeMap::new();
    for (name, seat, tree) in &sprites {
        let (width, height) = tree.size().to_int_size().dimensions();
        if x + width + GUTTER > WIDTH {
            x = GUTTER;
            y = next_shelf;
        }
        next_shelf = next_shelf.max((y + height + GUTTER).next_multiple_of(GUTTER));
        placed.push((tree, Transform::from_translate(x as f32, y as f32)));
        // A picture with no coat is the same for both sides.
        let rect = [x, y, width, height];
        places.entry(name.to_upper_camel_case()).or_insert([rect; 2])[*seat] = rect;
        x = (x + width + GUTTER).next_multiple_of(GUTTER);
    }
    let mut atlas = Pixmap::new(WIDTH, next_shelf).ok_or("there is no art")?;
    for (tree, place) in placed {
        resvg::render(tree, place, &mut atlas.as_mut());
    }
    save(&atlas, &out.join("atlas.png"))?;
    let names = places.keys().cloned().collect::<Vec<_>>().join(", ");
    let rects: Vec<_> = places.values().collect();
    let picture = format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum Picture {{ {names} }}");
    let table = format!("const PLACES: [[[u16; 4]; 2]; {}] = {rects:?};", rects.len());
    Ok(fs::write(out.join("atlas.rs"), picture + &table)?)
}

/// The atlas is much of the download. Six bits a channel look the same as eight, and pack far smaller.
fn save(atlas: &Pixmap, path: &Path) -> Result {
    let mut png = png::Encoder::new(fs::File::create(path)?, atlas.width(), atlas.height());
    png.set_color(png::ColorType::Rgba);
    png.set_compression(png::Compression::Default);
    png.set_filter(png::FilterType::NoFilter);
    let pixels = atlas.pixels().iter().map(|pixel| pixel.demultiply());
    let channels = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    let coarse: Vec<_> = channels.map(|value| value & 0xfc | value >> 6).collect();
    Ok(png.write_header()?.write_image_data(&coarse)?)
}
