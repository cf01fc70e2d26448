// The key, the cat, the pickaxe and the icons, modelled from balls and rendered in a few shades.

#include <cmath>
#include <initializer_list>
#include <utility>

#include "tools/art/raycaster/sheet.hpp"

namespace ingot::art {
namespace {

/// In pixels: x right, y down, z toward the viewer.
struct Ball {
  double x = 0;
  double y = 0;
  double z = 0;
  double radius = 0;
};

/// Sines and cosines differ between systems, so a turn is given by a direction.
struct Turn {
  Turn(double x, double y)
      : cosine(x / std::sqrt(x * x + y * y)), sine(y / std::sqrt(x * x + y * y)) {}

  double cosine;
  double sine;
};

constexpr std::array<std::pair<int, int>, 8> compass{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
constexpr Paint outline_ink = plain(0x140e12);

class Figure {
 public:
  /// Sweeps a ball along a path.
  void add(Paint paint, std::initializer_list<Ball> path) {
    constexpr int steps = 24;
    Ball from = *path.begin();
    for (const Ball& to : path) {
      for (int step = 1; step <= steps; ++step) {
        const auto between = [&](double a, double b) { return a + (b - a) * step / steps; };
        balls_.push_back({{between(from.x, to.x), between(from.y, to.y), between(from.z, to.z),
                           between(from.radius, to.radius)},
                          paint});
      }
      from = to;
    }
  }

  /// With its mirror image across x = 0.
  void add_pair(Paint paint, std::initializer_list<Ball> path) {
    const std::size_t first = balls_.size();
    add(paint, path);
    for (std::size_t i = first, end = balls_.size(); i < end; ++i) {
      balls_.push_back(balls_[i]);
      balls_.back().first.x *= -1;
    }
  }

  /// About the origin, taking axis `a` toward axis `b`.
  void turn(double Ball::* a, double Ball::* b, const Turn& by) {
    for (auto& [ball, paint] : balls_) {
      const double along = ball.*a;
      ball.*a = along * by.cosine - ball.*b * by.sine;
      ball.*b = along * by.sine + ball.*b * by.cosine;
    }
  }

  /// With the origin at (`x`, `y`) of the area.
  void render(Sheet& sheet, const Area& area, double x, double y) const {
    for (int row = 0; row < area.height; ++row) {
      for (int column = 0; column < area.width; ++column) {
        sheet.at(area, column, row) = seen_at(column + 0.5 - x, row + 0.5 - y);
      }
    }
    sheet.outline(area, outline_ink);
  }

 private:
  [[nodiscard]] Paint seen_at(double x, double y) const {
    Paint seen{};
    double nearest = -1000;
    for (const auto& [ball, paint] : balls_) {
      const double right = (x - ball.x) / ball.radius;
      const double down = (y - ball.y) / ball.radius;
      if (right * right + down * down >= 1) continue;
      const double front = std::sqrt(1 - right * right - down * down);
      if (ball.z + front * ball.radius <= nearest) continue;
      nearest = ball.z + front * ball.radius;
      const int shade =
          static_cast<int>(std::max(front * 0.66 - right * 0.45 - down * 0.6, 0.0) * 4.5);
      seen = shaded(paint, 56 + shade * 14);
      if (paint[3] == glowing_alpha && shade == 4) seen[1] = 130;
    }
    return seen;
  }

  std::vector<std::pair<Ball, Paint>> balls_;
};

constexpr Paint tinted_metal = glowing(235, 16);

Figure key_figure(int frame) {
  Figure key;
  key.add_pair(tinted_metal, {{0, -19, 0, 2.6},
                              {4.5, -17.5, 0, 2.6},
                              {7.5, -13, 0, 2.6},
                              {7, -8.5, 0, 2.6},
                              {4, -5, 0, 2.6},
                              {0, -4, 0, 2.6}});
  key.add(tinted_metal, {{0, -3, 0, 2.4}, {0, 19, 0, 2.4}});
  key.add_pair(tinted_metal, {{0, 1, 0, 1.8}, {3, 1, 0, 1.8}});
  key.add(tinted_metal, {{0, 11, 0, 1.9}, {6, 11, 0, 1.9}});
  key.add(tinted_metal, {{0, 17, 0, 1.9}, {8, 17, 0, 1.9}});
  // A little off the axes, so that no frame shows only its edge.
  key.turn(&Ball::x, &Ball::z, Turn(12, 5));
  key.turn(&Ball::x, &Ball::z, Turn(compass.at(frame).first, compass.at(frame).second));
  return key;
}

constexpr Paint fur = plain(0xe08a38);
constexpr Paint dark_fur = plain(0x9c5020);
constexpr Paint pale_fur = plain(0xf4e4cc);
constexpr Paint pink = plain(0xe88890);

/// The cat stands on y = 0. `y` is the middle of its head.
void add_face(Figure& cat, double y, bool hisses) {
  cat.add_pair(fur, {{2, y, 10, 8}});
  cat.add_pair(fur, {{6, y - 4, 10, 4}, {hisses ? 12.0 : 8.5, y - (hisses ? 10 : 12.5), 10, 0.8}});
  cat.add_pair(pink, {{6.5, y - 6, 14, 1.7}, {hisses ? 10.0 : 8.0, y - 9.5, 13, 0.6}});
  cat.add(dark_fur, {{0, y - 7, 15, 0.9}, {0, y - 4, 18, 0.8}});
  cat.add_pair(dark_fur, {{9, y + 1, 15, 0.8}, {7.5, y + 2, 17, 0.7}});
  cat.add_pair(glowing(255, 20), {{5, y - 1.2, 17, 2}, {3.6, y - 0.4, 17.5, 1.8}});
  cat.add_pair(outline_ink, {{4.5, y - 1.8, 21, 0.6}, {4.5, y + 0.4, 21, 0.6}});
  cat.add_pair(dark_fur, {{7, y - 4, 20, 0.7}, {2, y - 2.2, 21, 0.7}});
  cat.add_pair(pale_fur, {{1.8, y + 4, 17, 2.5}});
  cat.add(pink, {{0, y + 2.4, 21, 1.2}});
  cat.add_pair(pale_fur, {{5, y + 4.5, 18, 0.6}, {13, y + 3.5, 18, 0.55}});
  if (!hisses) return;
  cat.add(plain(0x701420), {{0, y + 7, 19, 3}});
  cat.add_pair(plain(0xffffff), {{1.5, y + 5, 23, 0.7}, {1.5, y + 7, 23, 0.6}});
}

void add_tail(Figure& cat, double sway, double z) {
  cat.add(fur,
          {{0, -16, z, 2.2}, {8, -22, z, 2.1}, {14 + sway / 2, -28, z, 2}, {15 + sway, -35, z, 2}});
  cat.add(pale_fur, {{15 + sway, -36, z, 2}, {13 + sway * 1.5, -39, z, 1.6}});
}

void add_legs(Figure& cat, double lift) {
  for (const double side : {-1.0, 1.0}) {
    const double front = -3 - std::max(lift * side, 0.0);
    const double back = -3 - std::max(-lift * side, 0.0);
    cat.add(dark_fur, {{side * 6, -13, -6, 4}, {side * 8, back, -6, 2.2}});
    cat.add(fur, {{side * 4.5, -14, 5, 3.2}, {side * 4, front, 8, 2.2}});
    cat.add(pale_fur, {{side * 4, front, 9, 2.7}});
  }
}

Figure walking_cat(double lift, double sway) {
  Figure cat;
  cat.add(fur, {{0, -17, -8, 8.5}, {0, -16, 2, 8}});
  cat.add(pale_fur, {{0, -14, 7, 4.5}});
  add_legs(cat, lift);
  add_tail(cat, sway, -14);
  add_face(cat, lift == 0 ? -25 : -24, false);
  return cat;
}

Figure sitting_cat() {
  Figure cat;
  cat.add(fur, {{0, -10, -4, 9}, {0, -19, 0, 6.5}});
  cat.add(pale_fur, {{0, -17, 5, 4}});
  cat.add_pair(dark_fur, {{7, -6, -2, 5}});
  add_legs(cat, 0);
  cat.add(fur, {{8, -3, -8, 2}, {16, -5, -8, 2}, {19, -11, -8, 2}});
  cat.add(pale_fur, {{19, -12, -8, 2}, {18, -15, -8, 1.6}});
  add_face(cat, -28, false);
  return cat;
}

Figure pouncing_cat() {
  Figure cat;
  cat.add(fur, {{0, -13, -4, 7.5}, {0, -23, 0, 7}});
  cat.add(pale_fur, {{0, -13, 2, 4.5}, {0, -20, 4, 4.5}});
  cat.add_pair(dark_fur, {{5, -11, -2, 4}, {9, -3, 0, 2.4}});
  cat.add_pair(fur, {{5, -21, 4, 3.2}, {14, -22, 10, 2.8}, {17, -28, 14, 2.8}});
  cat.add_pair(pale_fur, {{17, -29, 15, 3.8}});
  cat.add_pair(pink, {{17, -28.5, 19, 1.7}});
  for (const double claw : {-2.5, 0.0, 2.5}) {
    cat.add_pair(plain(0xffffff), {{17 + claw, -32, 18, 0.7}, {17 + claw * 1.5, -36, 18, 0.55}});
  }
  add_face(cat, -32, true);
  return cat;
}

Figure fleeing_cat(double lift) {
  Figure cat;
  cat.add_pair(dark_fur, {{2, -25, -14, 7}});
  cat.add_pair(dark_fur, {{5, -29, -14, 3.5}, {9, -35, -14, 0.8}});
  cat.add(fur, {{0, -17, -8, 8}, {0, -16, 2, 8.5}});
  add_legs(cat, lift);
  add_tail(cat, -6 - lift, 12);
  return cat;
}

/// The hand is at the origin.
Figure pickaxe_figure(const Turn& swing) {
  constexpr Paint steel = plain(0xa8b4c4);
  constexpr Paint skin = plain(0xd8a078);
  Figure pickaxe;
  pickaxe.add(plain(0x8c5c30), {{0, 24, 0, 4.2}, {0, -68, 0, 3.2}});
  pickaxe.add_pair(steel,
                   {{0, -62, 2, 5.5}, {12, -60.5, 2, 4.5}, {23, -56, 2, 3}, {33, -48, 2, 0.8}});
  pickaxe.add(plain(0x58606c), {{0, -64, 4, 5.2}, {0, -56, 4, 5}});
  pickaxe.add(skin, {{6, -1, 2, 9}, {10, 8, 2, 8}});
  for (const double y : {-8.0, -3.0, 2.0, 7.0})
    pickaxe.add(skin, {{4, y, 10, 3}, {-5, y - 1, 8, 2.9}});
  pickaxe.turn(&Ball::x, &Ball::y, swing);
  pickaxe.add(plain(0x34486c), {{15, 10, 4, 10}, {32, 50, 4, 14}});
  return pickaxe;
}

void paint_icons(Sheet& sheet) {
  const auto icon = [](int number) { return Area{16 * number, 336, 16, 16}; };
  for (const int number : {0, 1}) {
    Figure heart;
    const Paint paint = plain(number == 0 ? 0xf03040 : 0x403844);
    heart.add(paint, {{0, 0.5, 1.5, 3.6}, {0, 5, 1, 1}});
    heart.add_pair(paint, {{3, -2.5, 0, 3.6}, {0, 5, 0, 1}});
    heart.render(sheet, icon(number), 8, 8);
  }
  Figure key;
  key.add_pair(tinted_metal,
               {{0, -6, 0, 1.1}, {2.7, -5, 0, 1.1}, {2.7, -2, 0, 1.1}, {0, -1, 0, 1.1}});
  key.add(tinted_metal, {{0, -1, 0, 1.1}, {0, 6, 0, 1.1}, {3, 5.5, 0, 0.8}});
  key.add(tinted_metal, {{0, 2.5, 0, 0.8}, {3, 2.5, 0, 0.8}});
  key.render(sheet, icon(2), 8, 8);
  for (const int at : {4, 5, 11, 12})
    sheet.at(icon(3), at, 8) = sheet.at(icon(3), 8, at) = plain(0xd8d8d0);
}

}  // namespace

void paint_figures(Sheet& sheet) {
  const std::array cats{walking_cat(4, -2), walking_cat(0, 0), walking_cat(-4, 2),
                        walking_cat(0, 0),  pouncing_cat(),    sitting_cat(),
                        fleeing_cat(4),     fleeing_cat(-4)};
  for (int frame = 0; frame < 8; ++frame) {
    key_figure(frame).render(sheet, {48 * frame, 128, 48, 48}, 24, 24);
    cats.at(frame).render(sheet, {48 * frame, 176, 48, 48}, 24, 47);
  }
  // At rest, then a swing from its end back to its start.
  pickaxe_figure(Turn(10, -2)).render(sheet, {0, 224, 128, 112}, 88, 94);
  pickaxe_figure(Turn(10, -5)).render(sheet, {128, 224, 128, 112}, 82, 92);
  pickaxe_figure(Turn(10, -11)).render(sheet, {256, 224, 128, 112}, 70, 88);
  pickaxe_figure(Turn(10, -4)).render(sheet, {384, 224, 128, 112}, 78, 84);
  paint_icons(sheet);
}

}  // namespace ingot::art
