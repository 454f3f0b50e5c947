//! Rasterises `assets/art` into one atlas. A drawing with a coat is two layers, of which the upper is dyed in play.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use heck::ToUpperCamelCase;
use resvg::tiny_skia::{ColorU8, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Options, Tree};

use crate::{Result, files};

const WIDTH: u32 = 2048;

/// Wide enough that neighbours do not bleed together in the smallest mipmap.
const GUTTER: u32 = 16;

/// The coat, its shade and its highlight: as they are drawn, dyed black, and dyed white.
const DRAWN: [&str; 3] = ["#b8322a", "#7e1f1a", "#e0604f"];
const BLACK: [&str; 3] = ["#000000", "#000000", "#555555"];
const WHITE: [&str; 3] = ["#f4f4f4", "#a4a4a4", "#ffffff"];

/// Sprites are blended as light.
const GAMMA: f32 = 2.2;

pub fn build(out: &Path) -> Result {
    let mut layers = Vec::new();
    for (name, path) in files("assets/art", "svg")? {
        let drawing = fs::read_to_string(path)?;
        let black = render(&drawing, BLACK)?;
        let white = render(&drawing, WHITE)?;
        if black == white {
            layers.push((name, 0, black));
        } else {
            let [under, coat] = separate(black, white);
            layers.push((name.clone(), 0, under));
            layers.push((name, 1, coat));
        }
    }
    layers.sort_by_key(|(.., pixels)| std::cmp::Reverse(pixels.height()));

    let mut x = GUTTER;
    let mut y = GUTTER;
    let mut next_shelf = 0;
    let mut placed = Vec::new();
    let mut places = BTreeMap::new();
    for (name, layer, pixels) in &layers {
        if x + pixels.width() + GUTTER > WIDTH {
            x = GUTTER;
            y = next_shelf;
        }
        next_shelf = next_shelf.max((y + pixels.height() + GUTTER).next_multiple_of(GUTTER));
        placed.push((x, y, pixels));
        let place = [x, y, pixels.width(), pixels.height()];
        places.entry(name.to_upper_camel_case()).or_insert([None; 2])[*layer] = Some(place);
        x = (x + pixels.width() + GUTTER).next_multiple_of(GUTTER);
    }
    let mut atlas = Pixmap::new(WIDTH, next_shelf).ok_or("there is no art")?;
    for (x, y, pixels) in placed {
        atlas.draw_pixmap(x as i32, y as i32, pixels.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }
    save(&atlas, &out.join("atlas.png"))?;
    let names = places.keys().cloned().collect::<Vec<_>>().join(", ");
    let rects: Vec<_> = places.values().map(|&[under, coat]| (under.unwrap_or_default(), coat)).collect();
    let picture = format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum Picture {{ {names} }}");
    let table = format!("static PLACES: [(Place, Option<Place>); {}] = {rects:?};", rects.len());
    Ok(fs::write(out.join("atlas.rs"), picture + &table)?)
}

fn render(drawing: &str, dye: [&str; 3]) -> Result<Pixmap> {
    let dyed = DRAWN.iter().zip(dye).fold(drawing.to_owned(), |svg, (from, to)| svg.replace(from, to));
    let tree = Tree::from_str(&dyed, &Options::default())?;
    let (width, height) = tree.size().to_int_size().dimensions();
    let mut pixels = Pixmap::new(width, height).ok_or("a drawing has no size")?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}

/// Turns a drawing in black and in white into what is under its coat, and a white layer as opaque as the dye shows.
fn separate(mut black: Pixmap, mut white: Pixmap) -> [Pixmap; 2] {
    let light = |channel: u8| (f32::from(channel) / 255.0).powf(GAMMA);
    for (under, coat) in black.pixels_mut().iter_mut().zip(white.pixels_mut()) {
        let dark = under.demultiply();
        let share = (light(coat.demultiply().green()) - light(dark.green())).clamp(0.0, 0.99);
        let undyed = |channel: u8| (255.0 * (light(channel) / (1.0 - share)).powf(GAMMA.recip())) as u8;
        let opacity = (share * f32::from(dark.alpha())) as u8;
        *under = ColorU8::from_rgba(undyed(dark.red()), undyed(dark.green()), undyed(dark.blue()), dark.alpha())
            .premultiply();
        *coat = ColorU8::from_rgba(255, 255, 255, opacity).premultiply();
    }
    [black, white]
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
