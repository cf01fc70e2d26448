#include "tests/piglit/textures.hpp"

#include <array>

namespace ingot::piglit {
namespace {

using Quadrants = std::array<Vec4<float>, 4>;

const Quadrants red_green_blue_white{{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}}};

void paint_quadrants(Texture& texture, int level, const Quadrants& colors) {
  const int width = texture.width(level);
  const int height = texture.height(level);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      texture.set_texel(x, y, colors[(y < height / 2 ? 0 : 2) + (x < width / 2 ? 0 : 1)], level);
    }
  }
}

}  // namespace

Sampler2D rgbw_texture(int width, int height) {
  Sampler2D sampler{Texture(Format::Rgba8, width, height)};
  paint_quadrants(sampler.texture, 0, red_green_blue_white);
  return sampler;
}

Sampler2D checkerboard_texture(int width, int height, const Vec4<float>& first,
                               const Vec4<float>& second) {
  Sampler2D sampler{
      Texture(Format::Rgba8, width, height),
      {.wrap_s = Wrap::ClampToBorder, .wrap_t = Wrap::ClampToBorder, .border_color = {1, 0, 0, 1}}};
  paint_quadrants(sampler.texture, 0, {first, second, second, first});
  return sampler;
}

Sampler2D miptree_texture() {
  Sampler2D sampler{Texture(Format::Rgba8, 8, 8, 4), {.mip_filter = MipFilter::Nearest}};
  for (int level = 0; level < 4; ++level) {
    const Vec4<float>& color = red_green_blue_white[level];
    paint_quadrants(sampler.texture, level, {color, color, color, color});
  }
  return sampler;
}

}  // namespace ingot::piglit
