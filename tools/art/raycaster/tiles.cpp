// Floors and walls. Each has four forms, which vary a wall or animate it.

#include <cstdlib>

#include "passes/world/noise.hpp"
#include "tools/art/raycaster/sheet.hpp"

namespace ingot::art {
namespace {

constexpr int tile_side = 32;

struct Spot {
  int x = 0;
  int y = 0;
  int form = 0;

  /// From 0 to `range` - 1, in patches of `size` that repeat with the tile.
  [[nodiscard]] int mottle(int seed, int size, int range) const {
    const NoiseAxis axis{size, tile_side / size};
    return value_noise(seed * 4 + form, x, y, axis, axis) * range / noise_one;
  }
  /// From the middle of the tile: 0 to 15.
  [[nodiscard]] int off_middle() const { return x < 16 ? 15 - x : x - 16; }
  [[nodiscard]] Spot still() const { return {x, y}; }
};

int pick(int seed, int a, int b, int range) { return white_noise(seed, a, b) * range / noise_one; }

struct Bond {
  int width = 0;
  int height = 0;
  /// Of every other course.
  int shift = 0;
  int stone = 0;
  int mortar = 0;
};

Paint masonry(const Spot& spot, const Bond& bond) {
  const int course = spot.y / bond.height;
  const int along = (spot.x + course % 2 * bond.shift) % tile_side;
  const int x = along % bond.width;
  const int y = spot.y % bond.height;
  if (x == bond.width - 1 || y == bond.height - 1)
    return shaded(plain(bond.mortar), 85 + spot.mottle(1, 2, 30));
  // A stone that runs on into the next cell must be alike in all forms.
  const bool is_split = course % 2 * bond.shift != 0 && along < bond.width;
  int light = 76 + pick(is_split ? 9 : spot.form, along / bond.width, course, 24);
  light += spot.mottle(2, 4, 4) * 5 + spot.mottle(3, 1, 3) * 3;
  if (x == 0 || y == 0) light += 16;
  if (x == bond.width - 2 || y == bond.height - 2) light -= 14;
  return shaded(plain(bond.stone), light);
}

Paint stone_wall(const Spot& spot) { return masonry(spot, {16, 8, 8, 0x8a8a90, 0x3a3a44}); }
Paint brick_wall(const Spot& spot) { return masonry(spot, {8, 4, 4, 0x9c5240, 0x4a3c38}); }
Paint flagstones(const Spot& spot) { return masonry(spot, {16, 16, 0, 0x726c66, 0x35312f}); }

Paint crypt_wall(const Spot& spot) {
  if (spot.y < 12 || spot.y > 19) return masonry(spot, {8, 4, 0, 0x5a7298, 0x252c40});
  if (spot.y == 12 || spot.y == 19) return plain(spot.y == 12 ? 0xc0c4c8 : 0x505868);
  const int diamond = std::abs(spot.x % 8 * 2 - 7) + std::abs(spot.y * 2 - 31);
  return shaded(plain(diamond < 7 ? 0xc8b070 : 0x2c3654), 85 + spot.mottle(4, 2, 25));
}

Paint mossy_wall(const Spot& spot) {
  const int growth = spot.mottle(5, 8, 60) + spot.mottle(6, 2, 30) + std::abs(spot.y - 13) * 2;
  if (growth < 64) return masonry(spot, {16, 8, 8, 0x808878, 0x2c3a28});
  return shaded(plain(0x4c7a34), (growth < 69 ? 62 : 85) + spot.mottle(7, 1, 4) * 10);
}

Paint cracked_wall(const Spot& spot) {
  const Paint stone = masonry(spot, {16, 8, 8, 0xb09a74, 0x5a4c38});
  const auto wander = [](int seed, int at) {
    return value_noise(seed, at, 0, 3) * 6 / noise_one - 3;
  };
  const int x = spot.x - 15 + wander(1, spot.y);
  const int y = spot.y - 16 + wander(2, spot.x);
  const int gap = std::min({std::abs(x + y / 4), std::abs(y - x / 2), x > 0 ? std::abs(y + x) : 9});
  if (x * x + y * y < 10 || (gap == 0 && x * x + y * y < 230)) return plain(0x1c140e);
  return gap == 1 && x * x + y * y < 120 ? shaded(stone, 66) : stone;
}

Paint banner_wall(const Spot& spot) {
  const int off = spot.off_middle();
  const int hem = 27 - off / 2;
  if (spot.y == 2 && off < 11) return plain(0xc8a040);
  if (spot.y < 3 || off > 8 || spot.y > hem + 1) return stone_wall(spot);
  if (off == 8 || spot.y > hem) return shaded(stone_wall(spot), 55);
  // A paw: one pad and four toes.
  const bool is_pad = off * off + (spot.y - 17) * (spot.y - 17) * 2 < 10;
  const bool is_toe = (off >= 1 && off <= 2 && spot.y >= 9 && spot.y <= 11) ||
                      (off >= 4 && off <= 5 && spot.y >= 12 && spot.y <= 14);
  const bool is_gold = off == 7 || spot.y == hem || is_pad || is_toe;
  return shaded(plain(is_gold ? 0xe0b448 : 0x8c1c30), 84 + std::abs(spot.x % 6 - 3) * 7);
}

Paint timber(const Spot& spot, int rgb) {
  const int grain = value_noise(spot.form, spot.x, spot.y, {1, 32}, {8, 4}) * 4 / noise_one;
  const int light = 80 + pick(7, spot.x / 8, spot.form, 16) + grain * 6;
  return shaded(plain(rgb), spot.x % 8 == 7 ? 45 : light + (spot.x % 8 == 0 ? 12 : 0));
}

Paint beam(const Spot& spot, int rgb) { return timber({spot.y % 4, spot.x, spot.form}, rgb); }

Paint panelled_wall(const Spot& spot) {
  if (spot.y == 3 || spot.y == 22) return plain(0x30200f);
  const bool is_rail = spot.y < 3 || (spot.y > 18 && spot.y < 22) || spot.y > 29;
  return is_rail ? beam(spot, 0x6a4424) : timber(spot, 0x96683c);
}

Paint bookshelf(const Spot& spot) {
  constexpr std::array covers{0x9c3030, 0x30608c, 0x3c7840, 0xb08c40, 0x6c3c7c, 0xb8ac90};
  const int y = spot.y % 10;
  if (spot.off_middle() > 13) return timber({spot.x % 2, spot.y}, 0x7a5230);
  if (y < 2) return shaded(beam(spot, 0x7a5230), y == 0 ? 115 : 85);
  const int book = spot.x / 2 + spot.y / 10 * 16;
  const int top = 3 + pick(1, book, spot.form, 3);
  if (y < top || pick(2, book, spot.form, 9) == 0) return plain(0x1e140c);
  const Paint cover = plain(y == top + 1 ? 0xc8b078 : covers.at(pick(3, book, spot.form, 6)));
  return shaded(cover, spot.x % 2 == 0 ? 105 : 72);
}

Paint ceiling(const Spot& spot) {
  if (spot.x < 5) return shaded(timber(spot, 0x54381f), spot.x == 0 || spot.x == 4 ? 60 : 100);
  return shaded(timber({spot.y, spot.x, spot.form}, 0x5c4a3c), spot.x < 7 ? 65 : 95);
}

Paint carpet(const Spot& spot) {
  const int off = spot.y < 16 ? 15 - spot.y : spot.y - 16;
  if (off > 13) return flagstones(spot);
  const int diamond = off + spot.off_middle();
  const bool is_gold = off == 11 || diamond == 7 || diamond < 2;
  return shaded(plain(is_gold ? 0xb88c3c : 0x7c1c28),
                (diamond < 7 ? 70 : 88) + spot.mottle(8, 1, 14));
}

Paint rubble(const Spot& spot) {
  const int heap = spot.mottle(9, 4, 70) + spot.mottle(10, 2, 30);
  if (heap < 48) return shaded(flagstones(spot), heap > 42 ? 55 : 100);
  return shaded(plain(0xb09a74), heap / 8 * 12);
}

/// Negative in the opening, 0 to 2 in the stones round it.
int arch_ring(const Spot& spot) {
  const int rise = std::max(13 - spot.y, 0);
  const int squared = spot.off_middle() * spot.off_middle() + rise * rise;
  return static_cast<int>(std::ranges::count_if(std::array{115, 140, 175, 205},
                                                [&](int limit) { return squared > limit; })) -
         1;
}

Paint archway(const Spot& spot) {
  const int ring = arch_ring(spot);
  if (ring > 2) return stone_wall(spot.still());
  const bool is_joint = spot.y > 12 ? spot.y % 6 == 1 : spot.off_middle() % 5 == 2;
  return shaded(plain(0xa8a49c),
                (ring == 1 && !is_joint ? 100 : 62) + spot.still().mottle(11, 2, 12));
}

Paint door(const Spot& spot) {
  if (arch_ring(spot) >= 0) return archway(spot);
  const int pulse = std::abs(spot.form - 2) * 12;
  const int off = spot.off_middle();
  const int from_lock = off * off + (spot.y - 17) * (spot.y - 17);
  if (spot.y >= 14 && spot.y <= 20 && off <= (spot.y == 14 || spot.y == 17 || spot.y == 18 ? 0 : 1))
    return plain(0x080608);
  if (from_lock < 22) return glowing(220, 20 + pulse);
  if (from_lock < 32) return plain(0x282428);
  if (spot.y == 8 || spot.y == 26) return glowing(200, spot.x % 4 == 1 ? 120 : pulse);
  if (spot.y == 9 || spot.y == 27) return glowing(110, 0);
  return timber({spot.x * 2 % tile_side + spot.x % 2, spot.y}, 0x7a5a3c);
}

Paint exit_gate(const Spot& spot) {
  if (arch_ring(spot) >= 0) return archway(spot);
  const int ring = (spot.off_middle() * spot.off_middle() * 2 + (spot.y - 18) * (spot.y - 18)) / 14;
  const int ripple = (ring + spot.form + spot.still().mottle(12, 4, 2)) % 4;
  return glowing(150 + ripple * 25, 230 - ring * 16 + ripple * 12);
}

Paint lamp(const Spot& spot) {
  const int off = spot.off_middle();
  if (spot.y >= 16 && spot.y <= 18 && off <= 19 - spot.y)
    return plain(spot.y == 16 ? 0x6a5a48 : 0x2c2624);
  if (spot.y > 18 && spot.y < 25 && off == 0) return plain(spot.x == 15 ? 0x483c34 : 0x201c1c);
  const int height = 15 - spot.y;
  const int lean = (pick(4, spot.form, spot.y / 3, 3) - 1) * height / 4;
  const int across = std::abs(spot.x * 2 - 31 + lean);
  const int width = height < 2 ? 5 + height * 2 : 8 + spot.form % 2 - height * 3 / 4;
  if (height >= 0 && across <= width) return glowing(255, (width - across) * 34 - height * 5);
  const int glare = off * off + (spot.y - 11) * (spot.y - 11);
  return shaded(stone_wall(spot.still()), 82 + std::max(150 - glare, 0) / 25 * 11);
}

}  // namespace

void paint_tiles(Sheet& sheet) {
  // In the order of the kinds of cell.
  constexpr std::array tiles{flagstones,    carpet,     rubble,       ceiling,    stone_wall,
                             brick_wall,    mossy_wall, cracked_wall, crypt_wall, banner_wall,
                             panelled_wall, bookshelf,  door,         lamp,       exit_gate};
  for (int left = 0; const auto tile : tiles) {
    for (int y = 0; y < 4 * tile_side; ++y) {
      for (int x = 0; x < tile_side; ++x)
        sheet.at({left}, x, y) = tile({x, y % tile_side, y / tile_side});
    }
    left += tile_side;
  }
}

}  // namespace ingot::art
