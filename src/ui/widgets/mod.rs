//! The few controls and symbols that every screen is made of.

mod button;
mod dice;
mod layout;
mod qr;
mod scroll;
mod sides;

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Frame, Painter, Pos2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

pub use self::button::button;
pub use self::dice::Thrown;
pub use self::layout::{Side, footer, is_narrow, is_upright, side_panel, tall_panel};
pub use self::qr::paint_qr_code;
pub use self::scroll::KeyedScroll;
pub use self::sides::{paint_flag, paint_side, paint_strength, row_mark, side_label, side_mark};
use super::dialogs::Dialog;
use super::theme::{self, CREAM, MUTED, TOUCH};
use super::{Intent, Intents, input, probe};
use crate::battle::{Level, RuleId};
use crate::view::Card;

/// Whether a value differs from the one that was last given under this name.
pub fn has_changed(ui: &Ui, name: &str, value: impl std::hash::Hash + std::fmt::Debug) -> bool {
    let now = egui::Id::new(value);
    ui.data_mut(|data| data.get_temp_mut_or_default::<Option<egui::Id>>(ui.id().with(name)).replace(now)) != Some(now)
}

/// The width of each of `count` things that share a row.
pub fn share(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x).floor()
}

/// A row of buttons, or two if their labels need it, of which the one for `current` is lit.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, current: &mut T, options: &[(&str, T)]) {
    let measure = |label: &str| ui.painter().layout_no_wrap(label.to_owned(), theme::bold_font(15.0), CREAM).size().x;
    let fits = options.iter().all(|(label, _)| measure(label) + 4.0 <= share(ui, options.len()));
    let width = share(ui, if fits { options.len() } else { options.len().div_ceil(2) });
    ui.horizontal_wrapped(|ui| {
        for (label, value) in options {
            if button(label).width(width).primary(value == current).pressed(ui) {
                current.clone_from(value);
            }
        }
    });
}

/// A name, and its value between two arrows. Returns −1 or 1 when one of them is pressed.
pub fn stepper(ui: &mut Ui, name: &str, value: &str) -> Option<i64> {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let label = |ui: &mut Ui, width, align: Align2, text: &str, font, ink| {
            let (rect, _) = ui.allocate_exact_size(vec2(width, TOUCH), Sense::hover());
            ui.painter().text(align.pos_in_rect(&rect), align, text, font, ink);
        };
        let room = ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(14.0), MUTED).size().x + 4.0;
        label(ui, room.max(84.0), Align2::LEFT_CENTER, name, FontId::proportional(14.0), MUTED);
        let is_less = button("‹").named(&format!("{name} less")).width(0.0).repeatable().pressed(ui);
        label(ui, ui.available_width() - TOUCH, Align2::CENTER_CENTER, value, theme::bold_font(13.5), CREAM);
        let is_more = button("›").named(&format!("{name} more")).width(0.0).repeatable().pressed(ui);
        i64::from(is_more) - i64::from(is_less)
    });
    Some(row.inner).filter(|&step| step != 0)
}

/// The `current` one of some options, as wide as there is room. Returns any other that is picked from its list.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    options: impl Iterator<Item = impl Into<String>>,
    current: usize,
) -> Option<usize> {
    let options: Vec<String> = options.map(Into::into).collect();
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 0.8 * TOUCH;
        let rows = options.iter().enumerate().filter(|(index, option)| {
            let row = ui.selectable_label(*index == current, *option);
            if ui.clip_rect().contains(row.rect.center()) {
                probe::mark(ui.ctx(), option, row.rect.center());
            }
            row.clicked()
        });
        rows.map(|(index, _)| index).max()
    };
    let combo = egui::ComboBox::from_id_salt(name).width(ui.available_width()).height(420.0).truncate();
    let shown = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = TOUCH;
        combo.selected_text(theme::bold(options.get(current).cloned().unwrap_or_default())).show_ui(ui, list)
    });
    shown.inner.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, name));
    probe::mark(ui.ctx(), name, shown.inner.response.rect.center());
    shown.inner.inner.flatten().filter(|&index| index != current)
}

/// The name at the head of a row of controls, in a fixed share of its width.
pub fn row_name(ui: &mut Ui, name: &str, share: f32) {
    let room = vec2(share * ui.available_width(), TOUCH);
    ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_size(room);
        ui.add(egui::Label::new(theme::bold(name).size(14.0)).truncate());
    });
}

/// A line of advice, in the words of a mouse or of a finger.
pub fn advice(ui: &mut Ui, advice: &str) {
    ui.label(theme::muted(input::worded(ui.ctx(), advice)));
}

/// As much of some text as there is room for below.
pub fn blurb(ui: &mut Ui, text: &str) {
    let mut job =
        egui::text::LayoutJob::simple(text.to_owned(), FontId::proportional(13.5), CREAM, ui.available_width());
    job.wrap.max_rows = (ui.available_height() / 17.0) as usize;
    ui.label(ui.painter().layout_job(job));
}

/// A name on the left and its value on the right.
pub fn fact(ui: &mut Ui, name: &str, value: &str) {
    egui::Sides::new().height(17.0).show(
        ui,
        |ui| ui.label(theme::muted(name).size(14.5)),
        |ui| ui.label(theme::bold(value)),
    );
}

/// A rule's title, which opens it in the reference.
pub fn rule_link(ui: &mut Ui, level: &Level, id: RuleId, colour: Color32, intents: &mut Intents) {
    let Some(rule) = level.book.rulebook().rule(id) else { return };
    let text = RichText::new(format!("{} ›", rule.title)).size(13.0).color(colour);
    if ui.add(egui::Label::new(text).sense(Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        intents.push(Intent::Open(Dialog::Rules(Some(id))));
    }
}

pub fn panel(fill: Color32, margin: impl Into<egui::Margin>) -> Frame {
    Frame::new().fill(fill).inner_margin(margin)
}

/// A card that floats over the table.
pub fn floating(fill: Color32, margin: i8) -> Frame {
    let shadow = egui::Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(120) };
    panel(fill, margin).corner_radius(9).shadow(shadow)
}

/// A creature's hit points as a bar, with any that are only temporary in gold after them.
pub fn paint_health(painter: &Painter, bar: Rect, card: &Card) {
    const HALE: Color32 = Color32::from_rgb(0x9c, 0xd8, 0x78);
    const FAILING: Color32 = Color32::from_rgb(0xf0, 0x78, 0x50);
    let left = f32::from(card.strength);
    let spare = f32::from(card.spare);
    let whole = f32::from(card.full_strength).max(left + spare).max(1.0);
    let up_to = |points: f32| bar.split_left_right_at_fraction(points / whole).0;
    painter.rect_filled(bar.expand(0.8), 2, theme::NIGHT);
    painter.rect_filled(up_to(left + spare), 1, theme::BRIGHT_GOLD);
    painter.rect_filled(up_to(left), 1, if 3.0 * left > whole { HALE } else { FAILING });
}

/// A few words on a dark lozenge.
pub fn paint_tag(painter: &Painter, anchor: Pos2, align: Align2, text: &str, colour: Color32) {
    let text = painter.layout(text.to_owned(), theme::bold_font(13.5), colour, 260.0);
    let rect = kept_within(align.anchor_size(anchor, text.size() + vec2(18.0, 9.0)), painter.clip_rect());
    painter.rect_filled(rect, 11, theme::NIGHT);
    painter.galley(rect.center() - text.size() / 2.0, text, colour);
}

/// `rect` slid as little as will bring it inside `bounds`.
pub fn kept_within(rect: Rect, bounds: Rect) -> Rect {
    rect.translate((bounds.min - rect.min).max(Vec2::ZERO) + (bounds.max - rect.max).min(Vec2::ZERO))
}

/// Fills any simple outline.
pub fn paint_area(painter: &Painter, outline: &[Pos2], colour: Color32) {
    let flat: Vec<_> = outline.iter().map(|at| super::canvas::plain(at.to_vec2())).collect();
    let mut mesh = egui::Mesh { indices: crate::view::triangulate(&flat), ..Default::default() };
    for &at in outline.iter() {
        mesh.colored_vertex(at, colour);
    }
    painter.add(mesh);
}

/// A labelled bar for each of some outcomes. The top of the chart is the tallest bar, or `least_top` if that is more.
pub fn bar_chart(ui: &mut Ui, bars: &[(String, f32)], least_top: f32, size: Vec2, fill: Color32, ink: Color32) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let pitch = rect.width() / bars.len().max(1) as f32;
    let tallest = bars.iter().map(|bar| bar.1).fold(least_top.max(f32::EPSILON), f32::max);
    let floor = rect.bottom() - 17.0;
    for (index, (label, height)) in bars.iter().enumerate() {
        let left = rect.left() + pitch * index as f32;
        let top = floor - ((floor - rect.top()) * height / tallest).max(1.0);
        ui.painter().rect_filled(Rect::from_x_y_ranges(left + 2.0..=left + pitch - 2.0, top..=floor), 2, fill);
        ui.painter().text(
            Pos2::new(left + pitch / 2.0, rect.bottom()),
            Align2::CENTER_BOTTOM,
            label,
            FontId::proportional(12.0),
            ink,
        );
    }
}
