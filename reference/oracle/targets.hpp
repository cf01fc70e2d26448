// The oracle's depth test and blending: "Targets" of docs/numerics.md.
#pragma once

#include <cstdint>

#include "raster/pipeline/state.hpp"
#include "raster/texture/texture.hpp"

namespace ingot::oracle {

/// Level 0 of a texture. Threads may use it at once for different pixels.
class Target {
 public:
  explicit Target(Texture& texture) : format_(texture.format()), words_(texture.writable_words()) {}

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] Vec4<float> read(int x, int y) const;
  void write(int x, int y, const Vec4<float>& color) const;

  [[nodiscard]] bool passes_depth_test(int x, int y, Compare compare, float depth) const;
  void blend(int x, int y, const Vec4<float>& source, const ColorState& state,
             const std::array<float, 4>& constant) const;

 private:
  Format format_;
  TexelWords<std::uint32_t> words_;
};

}  // namespace ingot::oracle
