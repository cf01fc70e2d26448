#include "passes/items/model/baking.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "passes/items/atlas/translucent_texels.hpp"

namespace ingot {
namespace {

using QuadCorners = std::array<BakedCorner, 4>;

Vec3<float> box_corner(CubeFace side, int corner, const Vec3<float>& from, const Vec3<float>& to) {
  const Vec3<int>& ends = info_of(side).corners[corner];
  return make_vec<3>([&](int axis) { return (ends[axis] == 0 ? from : to)[axis]; });
}

FaceUv covered_uv(const FaceShape& face) {
  const auto seen = [&](int corner) -> Vec2<float> {
    const auto [x, y, z] = box_corner(face.side, corner, face.from, face.to);
    const std::array<Vec2<float>, 6> by_side{
        {{x, 16 - z}, {x, z}, {16 - x, 16 - y}, {x, 16 - y}, {z, 16 - y}, {16 - z, 16 - y}}};
    return by_side[static_cast<std::size_t>(face.side)];
  };
  return {seen(0), seen(2)};
}

Vec3<float> turned(const Vec3<float>& position, const ElementRotation& rotation) {
  const Vec3<float> offset =
      rotation.turn.point(make_vec<3>([&](int i) { return position[i] - rotation.origin[i]; }));
  return make_vec<3>([&](int i) { return offset[i] + rotation.origin[i]; });
}

/// A tie goes to the earlier facing, and a quad without area faces up.
CubeFace nearest_facing(const QuadCorners& corners) {
  const auto edge_to = [&](int corner) {
    return make_vec<3>([&](int i) { return corners[corner].position[i] - corners[1].position[i]; });
  };
  const Vec3<float> a = edge_to(2);
  const Vec3<float> b = edge_to(0);
  const Vec3<float> normal{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  const std::array along{-normal.y, normal.y, -normal.z, normal.z, -normal.x, normal.x};
  const auto* const nearest = std::ranges::max_element(along);
  return *nearest * *nearest > 0 ? static_cast<CubeFace>(nearest - along.begin()) : CubeFace::Up;
}

/// Puts the corners in the order of the side that they face, which differs for a box whose `from`
/// is past its `to`. Each takes the UV of the last one that lay there, so a face smaller than the
/// tolerance gets its last corner's all over; packs that keep meshes in textures have such faces.
QuadCorners in_order_of(CubeFace facing, const QuadCorners& corners) {
  constexpr float tolerance = 1e-5F;
  Vec3<float> low = corners[0].position;
  Vec3<float> high = low;
  for (const BakedCorner& corner : corners) {
    low = make_vec<3>([&](int i) { return std::min(low[i], corner.position[i]); });
    high = make_vec<3>([&](int i) { return std::max(high[i], corner.position[i]); });
  }
  QuadCorners ordered = corners;
  for (int index = 0; index < 4; ++index) {
    BakedCorner& corner = ordered[index];
    corner.position = box_corner(facing, index, low, high);
    for (const BakedCorner& old : corners) {
      const auto gap = [&](int i) { return std::abs(old.position[i] - corner.position[i]); };
      if (std::max({gap(0), gap(1), gap(2)}) < tolerance) corner.uv = old.uv;
    }
  }
  return ordered;
}

/// The neighbour that is empty, and the side that the game gives such a rim.
struct RimKind {
  int dx = 0;
  int dy = 0;
  CubeFace side{};
};
constexpr std::array<RimKind, 4> rim_kinds{{{0, -1, CubeFace::Up},
                                            {0, 1, CubeFace::Down},
                                            {-1, 0, CubeFace::East},
                                            {1, 0, CubeFace::West}}};

/// From the first to the last texel of one row or column that has such an edge, gaps included.
struct Rim {
  RimKind kind;
  Vec2<int> first;
  Vec2<int> last;
};

/// In the order that a scan by rows meets them.
std::vector<Rim> find_rims(const SpriteImage& image) {
  constexpr std::size_t none = SIZE_MAX;
  std::vector<Rim> rims;
  std::vector<std::size_t> rim_of_line(rim_kinds.size() * std::max(image.width(), image.height()),
                                       none);
  const auto visit = [&](int frame, int x, int y) {
    for (std::size_t k = 0; k < rim_kinds.size(); ++k) {
      const RimKind& kind = rim_kinds[k];
      if (image.alpha(frame, x + kind.dx, y + kind.dy) != 0) continue;
      std::size_t& index = rim_of_line[rim_kinds.size() * (kind.dy != 0 ? y : x) + k];
      if (index == none) {
        index = rims.size();
        rims.push_back({kind, {x, y}, {x, y}});
      }
      Rim& rim = rims[index];
      rim.first = {std::min(rim.first.x, x), std::min(rim.first.y, y)};
      rim.last = {std::max(rim.last.x, x), std::max(rim.last.y, y)};
    }
  };
  for (const int frame : image.shown_frames()) {
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        if (image.alpha(frame, x, y) != 0) visit(frame, x, y);
      }
    }
  }
  return rims;
}

constexpr float slab_north = 7.5F;
constexpr float slab_south = 8.5F;

FaceShape rim_face(const Rim& rim, const Sprite& sprite) {
  const auto sixteenths = [&](int x, int y) -> Vec2<float> {
    return {static_cast<float>(x) * (16 / static_cast<float>(sprite.width)),
            static_cast<float>(y) * (16 / static_cast<float>(sprite.height))};
  };
  Vec2<float> start = sixteenths(rim.first.x, rim.first.y);
  Vec2<float> end = sixteenths(rim.last.x + 1, rim.last.y + 1);
  // An upright rim's box is upside down, which turns it to face outwards.
  const bool is_upright = rim.kind.dx != 0;
  const FaceUv uv = is_upright ? FaceUv{{start.x, end.y}, {end.x, start.y}} : FaceUv{start, end};
  const int across = is_upright ? 0 : 1;
  start[across] = end[across] = (rim.kind.dx + rim.kind.dy < 0 ? start : end)[across];
  return {rim.kind.side, {start.x, 16 - start.y, slab_north}, {end.x, 16 - end.y, slab_south}, uv};
}

}  // namespace

bool shows_translucency(const FaceShape& face, const TranslucentTexels& sprite) {
  const FaceUv uv = face.uv ? *face.uv : covered_uv(face);
  return sprite.any_between(
      make_vec<2>([&](int i) { return std::min(uv.from[i], uv.to[i]) / 16; }),
      make_vec<2>([&](int i) { return std::max(uv.from[i], uv.to[i]) / 16; }));
}

BakedQuad bake_face(const FaceShape& face, const Sprite& sprite) {
  const FaceUv uv = sprite.face_uv(face.uv ? *face.uv : covered_uv(face));
  const std::array<Vec2<float>, 4> uvs{uv.from, {uv.from.x, uv.to.y}, uv.to, {uv.to.x, uv.from.y}};
  QuadCorners corners;
  for (int index = 0; index < 4; ++index) {
    const Vec3<float> sixteenths = box_corner(face.side, index, face.from, face.to);
    const Vec3<float> position = make_vec<3>([&](int i) { return sixteenths[i] / 16; });
    corners[index] = {face.rotation ? turned(position, *face.rotation) : position,
                      uvs[(index + face.uv_quarter_turns) % 4]};
  }
  const CubeFace facing = nearest_facing(corners);
  return {face.rotation ? corners : in_order_of(facing, corners), facing};
}

std::vector<BakedQuad> bake_generated_layer(const Sprite& sprite) {
  const Vec3<float> from{0, 0, slab_north};
  const Vec3<float> to{16, 16, slab_south};
  std::vector<BakedQuad> quads{
      bake_face({CubeFace::North, from, to, FaceUv{{16, 0}, {0, 16}}}, sprite),
      bake_face({CubeFace::South, from, to, FaceUv{}}, sprite)};
  for (const Rim& rim : find_rims(*sprite.image)) {
    quads.push_back(bake_face(rim_face(rim, sprite), sprite));
  }
  return quads;
}

}  // namespace ingot
