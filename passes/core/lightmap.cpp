#include "passes/core/lightmap.hpp"

#include <utility>

#include "passes/pack/std140_writer.hpp"
#include "raster/math/common.hpp"

namespace ingot {
namespace {

/// Without the torches' flicker, which is random.
constexpr float block_light_factor = 1.5F;
constexpr float default_brightness = 0.5F;

float light_curve(int level) {
  const float share = static_cast<float>(level) / 15;
  return share / (4 - 3 * share);
}

float brighten(float value) {
  const float gap = 1 - value;
  return 1 - gap * gap * gap * gap;
}

/// Torch light is warm, and everything leans a little towards grey: the brightest texel is 252.
Vec3<float> noon_light(int block_level, int sky_level) {
  const auto towards_grey = [](const Vec3<float>& color) { return mix(color, 0.75F, 0.04F); };
  const float torch = light_curve(block_level) * block_light_factor;
  const Vec3<float> warmth{1, (torch * 0.6F + 0.4F) * 0.6F + 0.4F, torch * torch * 0.6F + 0.4F};
  const Vec3<float> color = saturate(towards_grey(warmth * torch + light_curve(sky_level)));
  const Vec3<float> brightened = make_vec<3>([&](int i) { return brighten(color[i]); });
  return towards_grey(mix(color, brightened, default_brightness));
}

Texture paint_square(const auto& color_at) {
  Texture square(Format::Rgba8, lightmap_side, lightmap_side);
  for (int y = 0; y < lightmap_side; ++y) {
    for (int x = 0; x < lightmap_side; ++x) square.set_texel(x, y, color_at(x, y));
  }
  return square;
}

}  // namespace

Texture noon_lightmap(const GameVersion& /*game*/) {
  return paint_square([](int x, int y) { return vec4(noon_light(x, y), 1.0F); });
}

std::vector<std::uint32_t> noon_lightmap_info(const GameVersion& game) {
  Std140Writer block;
  // Ambient, sky and block light.
  for (const float factor : {0.0F, 1.0F, block_light_factor}) block.put({factor});
  if (game.lightmap == LightmapLayout::BrightFlag) block.put_int(0);
  // Night vision, the darkness effect, a boss's gloom and the player's setting.
  for (const float factor : {0.0F, 0.0F, 0.0F, default_brightness}) block.put({factor});
  block.put({1, 1, 1});
  if (game.lightmap == LightmapLayout::AmbientColor) block.put({1, 1, 1});
  return std::move(block).finish();
}

Texture entity_overlay() {
  return paint_square([](int x, int y) {
    if (y < lightmap_side / 2) return Vec4<float>{1, 0, 0, 178 / 255.0F};
    return Vec4<float>{1, 1, 1, floor((1 - static_cast<float>(x) / 15 * 0.75F) * 255) / 255};
  });
}

}  // namespace ingot
