#include "passes/core/lightmap.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "passes/pack/std140_writer.hpp"
#include "raster/math/common.hpp"

namespace ingot {
namespace {

/// Without the torches' flicker, which is random.
constexpr float block_light_factor = 1.5F;
constexpr float default_brightness = 0.5F;

// For `LightmapLayout::BlockTint`.
constexpr float tinted_block_light_factor = 1.4F;
constexpr Vec3<float> block_light_tint{1, 216 / 255.0F, 140 / 255.0F};
constexpr float ambient_light = 10 / 255.0F;
constexpr float night_vision_light = 153 / 255.0F;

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

/// The tint is strongest at middling levels, and the brightest texel is white.
Vec3<float> tinted_noon_light(int block_level, int sky_level) {
  const float from_middle = 2 * static_cast<float>(block_level) / 15 - 1;
  const Vec3<float> tint = mix(block_light_tint, 1.0F, 0.9F * from_middle * from_middle);
  const Vec3<float> color = saturate(tint * (light_curve(block_level) * tinted_block_light_factor) +
                                     (ambient_light + light_curve(sky_level)));
  const float peak = max(color.x, max(color.y, color.z));
  return mix(color, color * (brighten(peak) / peak), default_brightness);
}

Texture paint_square(const auto& color_at) {
  Texture square(Format::Rgba8, lightmap_side, lightmap_side);
  for (int y = 0; y < lightmap_side; ++y) {
    for (int x = 0; x < lightmap_side; ++x) square.set_texel(x, y, color_at(x, y));
  }
  return square;
}

std::vector<std::uint32_t> noon_lightmap_info(const GameRules& game) {
  constexpr float sky_factor = 1;
  constexpr float dimension_ambient_factor = 0;
  const bool is_tinted = game.lightmap == LightmapLayout::BlockTint;
  Std140Writer block;
  if (!is_tinted) block.put({dimension_ambient_factor});
  block.put({sky_factor});
  block.put({is_tinted ? tinted_block_light_factor : block_light_factor});
  if (game.lightmap <= LightmapLayout::BrightFlag) block.put_int(0);
  // Night vision, the darkness effect, a boss's gloom and the player's setting.
  for (const float factor : {0.0F, 0.0F, 0.0F, default_brightness}) block.put({factor});

  const auto put_grey = [&](float level) { block.put({level, level, level}); };
  if (is_tinted) block.put_vec3(block_light_tint);
  put_grey(sky_factor);
  if (game.lightmap > LightmapLayout::BrightFlag) put_grey(is_tinted ? ambient_light : 1);
  if (is_tinted) put_grey(night_vision_light);
  return std::move(block).finish();
}

}  // namespace

Texture noon_lightmap(const GameVersion& game) {
  const auto light = game.lightmap == LightmapLayout::BlockTint ? tinted_noon_light : noon_light;
  return paint_square([&](int x, int y) { return vec4(light(x, y), 1.0F); });
}

Uniforms noon_lightmap_uniforms(const GameRules& game) {
  const std::vector<std::uint32_t> block = noon_lightmap_info(game);
  if (game.lightmap != LightmapLayout::LooseUniforms) return {{"LightmapInfo", block}};
  Uniforms uniforms;
  auto word = block.begin();
  for (const char* name :
       {"AmbientLightFactor", "SkyFactor", "BlockFactor", "UseBrightLightmap", "NightVisionFactor",
        "DarknessScale", "DarkenWorldFactor", "BrightnessFactor"}) {
    uniforms[name] = {*word++};
  }
  uniforms["SkyLightColor"] = {word, word + 3};
  return uniforms;
}

Texture entity_overlay() {
  return paint_square([](int x, int y) {
    if (y < lightmap_side / 2) return Vec4<float>{1, 0, 0, 178 / 255.0F};
    return Vec4<float>{1, 1, 1, floor((1 - static_cast<float>(x) / 15 * 0.75F) * 255) / 255};
  });
}

}  // namespace ingot
