// Cuts triangles by the near and far planes and the guard band, in clip space.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "raster/pipeline/prepared_draw.hpp"

namespace ingot::pipeline {

/// Owns the vertices that it makes.
class Clipper {
 public:
  /// The polygon that is left, which may be empty.
  std::vector<const WindowVertex*> clip(const PreparedDraw& draw,
                                        const std::array<const WindowVertex*, 3>& triangle);

 private:
  struct NewVertex {
    WindowVertex vertex;
    std::vector<std::uint32_t> varyings;
  };

  const WindowVertex* cut(const PreparedDraw& draw, int plane, const WindowVertex& inside,
                          const WindowVertex& outside);

  std::deque<NewVertex> vertices_;
};

}  // namespace ingot::pipeline
