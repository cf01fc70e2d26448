#include "passes/world/text_batches.hpp"

#include <algorithm>
#include <array>

#include "passes/core/quads.hpp"
#include "passes/world/text_layout.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

constexpr float gui_line_height = 9;
constexpr float display_line_height = 10;
constexpr float blocks_per_text_pixel = 0.025F;

/// From a glyph's shadow to the glyph, in the pixels of text.
constexpr float shadow_depth = 0.03F;

Argb shadow_color_of(Argb color) { return (color & 0xFF000000) | ((color >> 2U) & 0x3F3F3FU); }

/// Collects glyph quads by page.
class GlyphWriter {
 public:
  struct Settings {
    /// From the pixels of text.
    Transform transform;
    ShortPair light = full_bright;
    bool shadow = false;
  };

  GlyphWriter(Font& font, const Settings& settings) : font_(&font), settings_(settings) {}

  void write(const TextLine& line, float left, float top) {
    for (const PlacedGlyph& placed : line.glyphs) {
      if (!placed.glyph->place) continue;
      with_shadow({left + placed.x, top, 0}, placed.style.color, [&](Vec3<float> at, Argb color) {
        write_glyph(placed, at, color);
        if (placed.style.bold) write_glyph(placed, at + Vec3<float>{1, 0, 0.001F}, color);
      });
    }
    for (const PlacedGlyph& placed : line.glyphs) {
      const float overhang = &placed == line.glyphs.data() ? 1 : 0;
      const auto rule_at = [&](float y) {
        with_shadow(
            {left + placed.x, top + y, 0.01F}, placed.style.color,
            [&](Vec3<float> at, Argb color) { write_rule(at, overhang, placed.advance, color); });
      };
      if (placed.style.struck_through) rule_at(3.5F);
      if (placed.style.underlined) rule_at(8);
    }
  }

  void finish(CorePipeline pipeline, std::vector<Batch>& batches) const {
    for (const auto& [page, vertices] : vertices_) {
      batches.push_back({pipeline, quad_mesh(vertices), font_->pages().texture(page)});
    }
  }

 private:
  template <class Write>
  void with_shadow(Vec3<float> at, Argb color, const Write& write_at) const {
    if (settings_.shadow) {
      write_at({at.x + 1, at.y + 1, at.z}, shadow_color_of(color));
      at.z += shadow_depth;
    }
    write_at(at, color);
  }

  void write_glyph(const PlacedGlyph& placed, const Vec3<float>& at, Argb color) {
    const Glyph& glyph = *placed.glyph;
    const float swell = placed.style.bold ? 0.1F : 0;
    const auto outward = rectangle_corners({-swell, -swell}, {swell, swell});
    auto corners = rectangle_corners({0, glyph.top}, {glyph.width, glyph.top + glyph.height});
    for (std::size_t i = 0; auto& [x, y] : corners) {
      const float slant = placed.style.italic ? 1 - 0.25F * y : 0;
      x = at.x + x + slant + outward[i].x;
      y = at.y + y + outward[i++].y;
    }
    write_quad(*glyph.place, corners, at.z, color);
  }

  // The game starts these at the bottom left.
  void write_rule(const Vec3<float>& at, float overhang, float length, Argb color) {
    auto corners = rectangle_corners({at.x - overhang, at.y}, {at.x + length, at.y + 1});
    std::ranges::rotate(corners, corners.begin() + 1);
    write_quad(*font_->solid_glyph().place, corners, at.z, color);
  }

  void write_quad(const GlyphPlace& place, const std::array<Vec2<float>, 4>& corners, float depth,
                  Argb color) {
    const auto uvs = rectangle_corners(place.uv_from, place.uv_to);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      vertices_[place.page].push_back(
          {settings_.transform.point({corners[i].x, corners[i].y, depth}), vertex_color_of(color),
           uvs[i], settings_.light});
    }
  }

  Font* font_;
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
  std::size_t bytes = 0;
  const auto load_glyphs = [&](const auto& text, const SourceLocation& location) {
    bytes += text.text.size();
    check_limit(Limit::TextBytes, bytes, location, "the text of one frame");
    lay_out_text(font(text.font), text.text, text.color, location);
  };
  for (const auto& entity : scene.entities) {
    if (const auto* display = std::get_if<TextDisplay>(&entity->kind)) {
      load_glyphs(*display, entity->location);
    }
  }
  for (const GuiText& text : scene.gui_text) load_glyphs(text, text.location);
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
    for (const Vec2<float>& point : rectangle_corners({-1, -1}, {layout.width, height})) {
      vertices.push_back(
          {transform.point({point.x, point.y, 0}), vertex_color_of(display.background), light});
    }
    batches.push_back({display.see_through ? CorePipeline::TextBackgroundSeeThrough
                                           : CorePipeline::TextBackground,
                       quad_mesh(vertices)});
  }

  GlyphWriter writer(*layout.font, {transform, light, display.shadow});
  for (float top = 0; const TextLine& line : layout.lines) {
    writer.write(line, indent_of(display.alignment, layout.width - line.width), top);
    top += display_line_height;
  }
  writer.finish(
      display.see_through ? CorePipeline::TextSeeThrough : CorePipeline::TextPolygonOffset,
      batches);
}

void TextBatches::add(const GuiText& text, std::vector<Batch>& batches) {
  const TextLayout layout = lay_out_text(font(text.font), text.text, text.color, text.location);
  GlyphWriter writer(*layout.font,
                     {.transform = Transform::scaling({1, 1, 0}), .shadow = text.shadow});
  float bottom = text.y;
  for (const TextLine& line : layout.lines) {
    writer.write(line, text.x, bottom);
    bottom += gui_line_height;
  }
  if (text.background != 0 && !layout.lines.empty()) {
    std::vector<PositionColorVertex> vertices;
    for (const Vec2<float>& point :
         rectangle_corners({text.x - 1, text.y - 1}, {text.x + layout.width, bottom})) {
      vertices.push_back({{point.x, point.y, 0}, vertex_color_of(text.background)});
    }
    batches.push_back({CorePipeline::Gui, quad_mesh(vertices)});
  }
  writer.finish(CorePipeline::GuiText, batches);
}

}  // namespace ingot
