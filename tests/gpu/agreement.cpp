#include "tests/gpu/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ingot {
namespace {

bool within(const Vec4<float>& a, const Vec4<float>& b, float error) {
  for (int i = 0; i < 4; ++i) {
    const bool is_near = std::abs(a[i] - b[i]) <= error * std::max(std::abs(b[i]), 1.0F);
    if (a[i] != b[i] && (!is_near || std::isinf(b[i]))) return false;
  }
  return true;
}

std::string text_of(const Vec4<float>& v) {
  return fmt::format("({}, {}, {}, {})", v.x, v.y, v.z, v.w);
}

}  // namespace

testing::AssertionResult CpuAndGpu::agree(const Frame& frame, const Latitude& latitude) {
  cpu->run(frame);
  gpu->run(frame);
  bool has_picture = false;
  for (const Target& target : frame.targets) {
    const Texture ours = cpu->read(target.name);
    const Texture theirs = gpu->read(target.name);
    const int pixels = target.width * target.height;
    int outliers = 0;
    std::string first;
    for (int i = 0; i < pixels; ++i) {
      const int x = i % target.width;
      const int y = i / target.width;
      has_picture |= !within(theirs.texel(x, y), theirs.texel(0, 0), latitude.error);
      if (within(ours.texel(x, y), theirs.texel(x, y), latitude.error) || outliers++ > 0) continue;
      first = fmt::format("({}, {}): Ingot {}, the driver {}", x, y, text_of(ours.texel(x, y)),
                          text_of(theirs.texel(x, y)));
    }
    if (static_cast<float>(outliers) > latitude.outlier_share * static_cast<float>(pixels)) {
      return testing::AssertionFailure()
             << fmt::format("{} of the {} pixels of '{}' differ, first {}", outliers, pixels,
                            target.name, first);
    }
  }
  if (!has_picture) return testing::AssertionFailure() << "every target is of one colour";
  return testing::AssertionSuccess();
}

std::shared_ptr<const Texture> CpuAndGpu::random_texture(Format format, int width, int height,
                                                         int levels) {
  Texture texture(format, width, height, levels);
  for (int level = 0; level < levels; ++level) {
    for (int y = 0; y < texture.height(level); ++y) {
      for (int x = 0; x < texture.width(level); ++x) {
        texture.set_texel(x, y, random_vec4(0, 1), level);
      }
    }
  }
  return share(std::move(texture));
}

}  // namespace ingot
