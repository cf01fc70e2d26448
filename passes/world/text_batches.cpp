#include "passes/world/text_batches.hpp"

#include "passes/world/quads.hpp"
#include "passes/world/text_layout.hpp"

namespace ingot {
namespace {

constexpr float gui_line_height = 9;
constexpr float display_line_height = 10;
constexpr float blocks_per_text_pixel = 0.025F;

/// Collects glyph quads by page.
class GlyphWriter {
 public:
  struct Settings {
    /// From the pixels of text.
    Transform transform;
    ShortPair light = full_bright;
    bool shadow = false;
    /// Lifts a glyph off its shadow, and the second copy of a bold one off the first.
    bool has_depth = false;
  };

  explicit GlyphWriter(const Settings& settings) : settings_(settings) {}

  void write(const TextLine& line, float left, float top) {
    for (const PlacedGlyph& placed : line.glyphs) {
      const float x = left + placed.x;
      if (settings_.shadow) {
        const Argb color = placed.style.color;
        const Argb quarter = (color & 0xFF000000) | ((color >> 2U) & 0x3F3F3FU);
        write_glyph(placed, {x + 1, top + 1, 0}, quarter);
      }
      const float lift = settings_.shadow && settings_.has_depth ? 0.03F : 0;
      write_glyph(placed, {x, top, lift}, placed.style.color);
    }
  }

  void finish(Font& font, Batch like, std::vector<Batch>& batches) const {
    for (const auto& [page, vertices] : vertices_) {
      like.mesh = quad_mesh(vertices);
      like.texture = font.pages().texture(page);
      batches.push_back(like);
    }
  }

 private:
  void write_glyph(const PlacedGlyph& placed, const Vec3<float>& at, Argb color) {
    write_quad(placed, at, color);
    if (placed.style.bold) {
      write_quad(placed, {at.x + 1, at.y, at.z + (settings_.has_depth ? 0.001F : 0)}, color);
    }
  }

  void write_quad(const PlacedGlyph& placed, const Vec3<float>& at, Argb color) {
    const Glyph& glyph = *placed.glyph;
    const GlyphPlace& place = *glyph.place;
    const float swell = placed.style.bold ? 0.1F : 0;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Vec2<float> point =
          quad_corner(corner, {0, glyph.top}, {glyph.width, glyph.top + glyph.height});
      const Vec2<float> outward = quad_corner(corner, {-swell, -swell}, {swell, swell});
      const float slant = placed.style.italic ? 1 - 0.25F * point.y : 0;
      vertices_[place.page].push_back(
          {settings_.transform.point(
               {at.x + point.x + slant + outward.x, at.y + point.y + outward.y, at.z}),
           vertex_color_of(color), quad_corner(corner, place.uv_from, place.uv_to),
           settings_.light});
    }
  }

  Settings settings_;
  std::map<std::size_t, std::vector<TextVertex>> vertices_;
};

float indent_of(TextAlignment alignment, float spare_width) {
  if (alignment == TextAlignment::Left) return 0;
  return alignment == TextAlignment::Right ? spare_width : spare_width / 2;
}

}  // namespace

Font& TextBatches::font(const std::optional<Reference>& id) {
  const Reference wanted = id.value_or(Reference{{.path = "default"}});
  return fonts_.try_emplace(wanted.id, *assets_, wanted).first->second;
}

void TextBatches::prepare(const Scene& scene) {
  for (const auto& entity : scene.entities) {
    if (const auto* display = std::get_if<TextDisplay>(&entity->kind)) {
      lay_out_text(font(display->font), display->text, display->color, entity->location);
    }
  }
  for (const GuiText& text : scene.gui_text) {
    lay_out_text(font(text.font), text.text, text.color, text.location);
  }
}

void TextBatches::add(const Entity& entity, const TextDisplay& display, const Transform& placement,
                      std::vector<Batch>& batches) {
  const TextLayout layout = lay_out_text(font(display.font), display.text, display.color,
                                         entity.location, static_cast<float>(display.line_width));
  const float height = display_line_height * static_cast<float>(layout.lines.size()) - 1;
  const Transform transform =
      placement * Transform::rotation_y(180) *
      Transform::scaling({-blocks_per_text_pixel, -blocks_per_text_pixel, -blocks_per_text_pixel}) *
      Transform::translation({1 - layout.width / 2, -height, 0});
  const ShortPair light = light_of(entity);

  if (display.background != 0) {
    std::vector<TextBackgroundVertex> vertices;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Vec2<float> point = quad_corner(corner, {-1, -1}, {layout.width, height});
      vertices.push_back(
          {transform.point({point.x, point.y, 0}), vertex_color_of(display.background), light});
    }
    batches.push_back({display.see_through ? CorePipeline::TextBackgroundSeeThrough
                                           : CorePipeline::TextBackground,
                       quad_mesh(vertices)});
  }

  GlyphWriter writer({transform, light, display.shadow, true});
  for (float top = 0; const TextLine& line : layout.lines) {
    writer.write(line, indent_of(display.alignment, layout.width - line.width), top);
    top += display_line_height;
  }
  writer.finish(*layout.font,
                {.pipeline = display.see_through ? CorePipeline::TextSeeThrough
                                                 : CorePipeline::TextPolygonOffset,
                 .outline = outline_of(entity)},
                batches);
}

void TextBatches::add(const GuiText& text, std::vector<Batch>& batches) {
  const TextLayout layout = lay_out_text(font(text.font), text.text, text.color, text.location);
  GlyphWriter writer({.shadow = text.shadow});
  float bottom = text.y;
  for (const TextLine& line : layout.lines) {
    writer.write(line, text.x, bottom);
    bottom += gui_line_height;
  }
  if (text.background != 0 && !layout.lines.empty()) {
    std::vector<PositionColorVertex> vertices;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Vec2<float> point =
          quad_corner(corner, {text.x - 1, text.y - 1}, {text.x + layout.width, bottom});
      vertices.push_back({{point.x, point.y, 0}, vertex_color_of(text.background)});
    }
    batches.push_back({CorePipeline::Gui, quad_mesh(vertices)});
  }
  writer.finish(*layout.font, {CorePipeline::GuiText}, batches);
}

}  // namespace ingot
