#include "reference/profile/heat_map.hpp"

#include <algorithm>
#include <vector>

#include "reference/golden/png_writer.hpp"
#include "reference/profile/count_frame.hpp"

namespace ingot {
namespace {

std::uint32_t heat_texel(std::uint64_t cost, std::uint64_t most) {
  constexpr int shades = 64;
  constexpr int spans = heat_colors.size() - 1;
  std::uint32_t texel = 0xff000000U;
  if (cost == 0) return texel;
  const auto level = static_cast<int>(cost * shades * spans / most);
  const int span = std::min(level / shades, spans - 1);
  const int weight = level - span * shades;
  for (int channel = 0; channel < 3; ++channel) {
    const int mixed =
        heat_colors[span][channel] * (shades - weight) + heat_colors[span + 1][channel] * weight;
    texel |= static_cast<std::uint32_t>(mixed / shades) << 8 * channel;
  }
  return texel;
}

}  // namespace

HeatMap paint_heat_map(const CostMap& map) {
  const std::uint64_t most = std::ranges::max(map.costs);
  std::vector<std::uint32_t> texels(map.costs.size());
  std::ranges::transform(map.costs, texels.begin(),
                         [most](std::uint64_t cost) { return heat_texel(cost, most); });
  return {map.width, map.height, most,
          encode_png(Texture::from_words(Format::Rgba8, map.width, map.height, texels))};
}

}  // namespace ingot
