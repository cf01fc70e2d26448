// The faces of a unit cube, and their corners, in the game's order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "raster/lanes/vec.hpp"

namespace ingot {

/// Each axis has its negative side first.
enum class CubeFace : std::uint8_t { Down, Up, North, South, West, East };

struct CubeFaceInfo {
  CubeFace face{};
  Vec3<int> normal;
  /// Top left, bottom left, bottom right and top right of the face's texture.
  std::array<Vec3<int>, 4> corners;
  /// The game's fixed light on a face that looks this way.
  int shade_percent = 100;
};

inline constexpr std::array<CubeFaceInfo, 6> cube_faces{{
    {CubeFace::Down, {0, -1, 0}, {{{0, 0, 1}, {0, 0, 0}, {1, 0, 0}, {1, 0, 1}}}, 50},
    {CubeFace::Up, {0, 1, 0}, {{{0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}}}, 100},
    {CubeFace::North, {0, 0, -1}, {{{1, 1, 0}, {1, 0, 0}, {0, 0, 0}, {0, 1, 0}}}, 80},
    {CubeFace::South, {0, 0, 1}, {{{0, 1, 1}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}}}, 80},
    {CubeFace::West, {-1, 0, 0}, {{{0, 1, 0}, {0, 0, 0}, {0, 0, 1}, {0, 1, 1}}}, 60},
    {CubeFace::East, {1, 0, 0}, {{{1, 1, 1}, {1, 0, 1}, {1, 0, 0}, {1, 1, 0}}}, 60},
}};

constexpr const CubeFaceInfo& info_of(CubeFace face) {
  return cube_faces[static_cast<std::size_t>(face)];
}

/// From the cell in front of a face, the steps to the two cells beside it that touch this corner.
/// With the cell diagonally across, they light and occlude the corner.
constexpr std::array<Vec3<int>, 2> steps_beside_corner(const Vec3<int>& normal,
                                                       const Vec3<int>& corner) {
  const Vec3<int> along_x{2 * corner.x - 1, 0, 0};
  const Vec3<int> along_y{0, 2 * corner.y - 1, 0};
  const Vec3<int> along_z{0, 0, 2 * corner.z - 1};
  return {normal.x == 0 ? along_x : along_y, normal.z == 0 ? along_z : along_y};
}

}  // namespace ingot
