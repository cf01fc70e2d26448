// Faces as quads, with the corners, order and UVs that the game gives them.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "passes/items/atlas.hpp"
#include "passes/items/model/model_file.hpp"

namespace ingot {

struct BakedCorner {
  /// In blocks.
  Vec3<float> position;
  /// On the atlas.
  Vec2<float> uv;
};

struct BakedQuad {
  /// Anticlockwise from the front.
  std::array<BakedCorner, 4> corners;
  /// The axis nearest to its normal. The game lights it by this, even if it is turned.
  CubeFace facing{};
  int tint_index = -1;
  int light_emission = 0;
  std::optional<CubeFace> cull_face;
  bool is_shaded = true;
  /// Whether the part of the sprite that it shows has partial alpha, in games where that matters.
  bool is_translucent = false;
  Atlas* atlas = nullptr;
};

class TranslucentTexels;

/// Whether the part of the sprite that the face shows has a texel of partial alpha.
bool shows_translucency(const FaceShape& face, const TranslucentTexels& sprite);

BakedQuad bake_face(const FaceShape& face, const Sprite& sprite);

/// One layer of a `builtin/generated` model: a slab, and a rim wherever any frame has an edge.
std::vector<BakedQuad> bake_generated_layer(const Sprite& sprite);

}  // namespace ingot
