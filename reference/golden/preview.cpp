#include "reference/golden/preview.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

void stretch_to_grey(std::vector<Vec4<float>>& colors) {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();
  for (const Vec4<float>& color : colors) {
    if (!std::isfinite(color.x)) continue;
    low = std::min(low, color.x);
    high = std::max(high, color.x);
  }
  for (Vec4<float>& color : colors) {
    if (high > low) color.x = (color.x - low) / (high - low);
    color.y = color.x;
    color.z = color.x;
  }
}

}  // namespace

Texture preview(const Texture& texture, int longest_side) {
  const FloatEnvironment environment;
  const int step = (std::max(texture.width(), texture.height()) + longest_side - 1) / longest_side;
  const int width = (texture.width() + step - 1) / step;
  const int height = (texture.height() + step - 1) / step;
  std::vector<Vec4<float>> colors;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) colors.push_back(texture.texel(x * step, y * step));
  }
  if (!has_four_channels(texture.format())) stretch_to_grey(colors);

  Texture result(Format::Rgba8, width, height);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    colors[i].w = 1;
    result.set_texel(static_cast<int>(i) % width, static_cast<int>(i) / width, colors[i]);
  }
  return result;
}

}  // namespace ingot
