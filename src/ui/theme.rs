//! Colours, typefaces and sizes.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPreUpdateSet;
use bevy_egui::egui::{self, Color32, FontData, FontFamily, FontId, RichText, Stroke, TextStyle, vec2};

use super::Screen;
use super::canvas::Egui;
use super::settings::Settings;
use crate::battle::{Labels, Level};
use crate::view::{self, Daylight};

pub const NIGHT: Color32 = Color32::from_rgb(0x1b, 0x16, 0x12);
pub const PANEL: Color32 = Color32::from_rgb(0x26, 0x20, 0x1a);
pub const CARD: Color32 = Color32::from_rgb(0x31, 0x29, 0x21);
pub const RAISED: Color32 = Color32::from_rgb(0x43, 0x38, 0x2c);
pub const CREAM: Color32 = Color32::from_rgb(0xf3, 0xea, 0xd3);
pub const MUTED: Color32 = Color32::from_rgb(0xb4, 0xa7, 0x90);
pub const GOLD: Color32 = Color32::from_rgb(0xe2, 0xb5, 0x52);
pub const BRIGHT_GOLD: Color32 = Color32::from_rgb(0xff, 0xdc, 0x78);
/// For writing on cream.
pub const INK: Color32 = Color32::from_rgb(0x2a, 0x21, 0x18);
pub const RUST: Color32 = Color32::from_rgb(0x8a, 0x34, 0x12);
pub const OCHRE: Color32 = Color32::from_rgb(0xb9, 0x88, 0x2c);

/// The least height and width of anything that is pressed.
pub const TOUCH: f32 = 44.0;

/// The presenter's view is always this many points high, so that its smallest type is a fortieth of the screen.
const PRESENTER_HEIGHT: f32 = 400.0;
pub const PRESENTER_TYPE: f32 = PRESENTER_HEIGHT / 40.0;

/// The colours of what a projector shows.
#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: Color32,
    pub track: Color32,
    pub ink: Color32,
    pub accent: Color32,
}

const DARK: Palette = Palette { paper: NIGHT, track: RAISED, ink: CREAM, accent: GOLD };
const LIGHT: Palette =
    Palette { paper: Color32::WHITE, track: Color32::from_gray(0xdc), ink: Color32::BLACK, accent: RUST };

pub fn palette(context: &egui::Context) -> Palette {
    context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or(DARK)
}

/// Which names the player has asked for on the table.
pub fn labels(context: &egui::Context) -> Labels {
    context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
}

const FONTS: [(&str, &[u8]); 3] = [
    ("regular", include_bytes!("../../assets/fonts/Inter-Regular.ttf")),
    ("bold", include_bytes!("../../assets/fonts/Inter-SemiBold.ttf")),
    ("display", include_bytes!("../../assets/fonts/IMFellEnglish-Regular.ttf")),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        dress_the_context.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput),
    );
}

fn dress_the_context(
    mut egui: Egui,
    window: Single<&Window>,
    settings: Res<Settings>,
    (screen, daylight): (Res<State<Screen>>, Res<Daylight>),
    mut is_dressed: Local<bool>,
) {
    let context = egui.get_mut();
    if !std::mem::replace(&mut *is_dressed, true) {
        install(context);
    }
    context.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, if daylight.0 { LIGHT } else { DARK }));
    context.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, settings.showing.labels));
    if **screen == Screen::Show {
        return context.set_zoom_factor((window.size() / PRESENTER_HEIGHT).min_element().max(0.3));
    }
    // The interface grows with a large window, and never outgrows a small one.
    let roomy = (window.size() / Vec2::new(1600.0, 900.0)).min_element().max(1.0);
    let least = if window.width() >= window.height() { Vec2::new(760.0, 540.0) } else { Vec2::new(390.0, 660.0) };
    let fits = (window.size() / least).min_element().max(0.3);
    context.set_zoom_factor(((settings.interface_size * roomy).min(fits) * 20.0).floor() / 20.0);
}

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, bytes) in FONTS {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.to_owned(), "regular".to_owned()]);
    }
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["regular".to_owned()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Nothing here answers to a long press, and on a slow machine every press is long.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(|style| {
        for (text, size) in [(TextStyle::Body, 15.0), (TextStyle::Button, 15.0), (TextStyle::Small, 13.0)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(14.0, 6.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = NIGHT;
        visuals.selection.bg_fill = OCHRE;
        visuals.selection.stroke = Stroke::new(1.0, CREAM);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep the window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        let lit = RAISED.lerp_to_gamma(GOLD, 0.22);
        for (state, fill) in [
            (&mut widgets.noninteractive, CARD),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
        ] {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke.color = CREAM;
            state.corner_radius = 7.into();
        }
    });
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn display_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("display".into()))
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(display_font(size)).color(CREAM)
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(14.5))
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.5).color(MUTED)
}

/// A pale, see-through wash. Bevy blends in linear light, where egui's own faded colours all but vanish.
pub fn veil(colour: Color32, opacity: f32) -> Color32 {
    let [red, green, blue, alpha] = (egui::Rgba::from(colour) * opacity).to_array();
    let [red, green, blue] = [red, green, blue].map(egui::ecolor::gamma_u8_from_linear_f32);
    Color32::from_rgba_premultiplied(red, green, blue, egui::ecolor::linear_u8_from_linear_f32(alpha))
}

pub fn from_bevy(colour: Color) -> Color32 {
    let [red, green, blue] = colour.to_srgba().to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

pub fn side_colour(level: &Level, seat: usize) -> Color32 {
    from_bevy(view::dye(level.sides[seat].colour))
}

/// A side's colour, made light enough to be a line or a bar on a dark panel.
pub fn side_tone(level: &Level, seat: usize) -> Color32 {
    const LEAST_LIGHTNESS: f32 = 0.56;
    let colour = Oklaba::from(view::dye(level.sides[seat].colour));
    from_bevy(colour.with_lightness(colour.lightness.max(LEAST_LIGHTNESS)).into())
}

/// What can be read on a colour.
pub fn ink_on(ground: Color32) -> Color32 {
    from_bevy(view::ink_on(Color::srgb_u8(ground.r(), ground.g(), ground.b())))
}
