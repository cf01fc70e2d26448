#include "passes/raycaster/level_image.hpp"

namespace ingot::raycaster {
namespace {

constexpr Vec3<int> counted_alphas{Alpha::key, Alpha::cat, Alpha::start};

}  // namespace

void LevelImage::take_census(Stores& stores) const {
  for (int y = 0; y < level_size; ++y) {
    Vec3<int> counts;
    for (int x = 0; x < level_size; ++x) {
      const int alpha = bytes_of(pixel({x, y})).w;
      for (int i = 0; i < 3; ++i)
        counts[i] += alpha == counted_alphas[i] && counts[i] < 255 ? 1 : 0;
    }
    stores.put_word(y, Row::census, counts.x << 24 | counts.y << 16 | counts.z << 8);
  }
}

std::optional<Vec2<int>> LevelImage::find(const Memory& memory, int counted, int number) const {
  for (int y = 0; y < level_size; ++y) {
    const int in_row = bytes_of(memory.texel(y, Row::census))[counted];
    for (int x = 0; number < in_row && x < level_size; ++x) {
      if (bytes_of(pixel({x, y})).w == counted_alphas[counted] && --number < 0) return {{x, y}};
    }
    number -= in_row;
  }
  return std::nullopt;
}

}  // namespace ingot::raycaster
