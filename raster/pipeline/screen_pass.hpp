// What is simpler about a pass of one triangle or quad that is square to the screen, as nearly
// every post pass is.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/pipeline/binning.hpp"

namespace ingot::pipeline {

class ScreenPass {
 public:
  static bool suits(std::size_t draws, std::size_t triangles) {
    return draws == 1 && triangles != 0 && triangles <= max_triangles;
  }

  /// Of a batch that holds all of a pass's one draw.
  ScreenPass(const PreparedDraw& draw, const TriangleBatch& batch, const TileGrid& grid);

  /// As in `FragmentBinding`, for runs that keep to one triangle and one row of quads.
  [[nodiscard]] std::uint64_t row_inputs() const;

  /// The texture whose texels the draw would put in its target, each once and in its own place, or
  /// null. After the fragment stage is bound.
  [[nodiscard]] const Texture* copied_texture(const Rect& bounds) const;

 private:
  static constexpr std::size_t max_triangles = 2;

  [[nodiscard]] bool is_constant_along(int axis, int channel) const;
  [[nodiscard]] bool covers_once(const Rect& bounds) const;
  [[nodiscard]] bool reads_own_texels(const TexelCopy& copy, const Rect& bounds) const;

  const PreparedDraw& draw_;
  const std::uint32_t* words_;
  std::vector<Triangle> triangles_;
};

}  // namespace ingot::pipeline
