#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "passes/core/vertices.hpp"
#include "passes/voxel/render_context.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "raster/math/common.hpp"

namespace ingot::voxel {
namespace {

/// Rectangles in GUI pixels, from an anchor in screen pixels.
class Overlay {
 public:
  Overlay(const View& view, const Vec2<int>& anchor)
      : anchor_(anchor), scale_(std::max(1, std::min(view.width / 480, view.height / 360))) {}

  void fill(const Rect& rect, const VertexColor& color) {
    for (const auto [right, up] : {Vec2<int>{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
      const Vec2<int> corner{rect.x + right * rect.width, rect.y + up * rect.height};
      const Vec2<float> pixel = to_float(anchor_ + corner * scale_);
      corners_.push_back({{pixel.x, pixel.y, 0}, color});
    }
  }

  void draw(RenderContext& context) const {
    context.draw({Draw{
        .shaders = overlay_shaders(), .mesh = quad_mesh(corners_), .state = context.state()}});
  }

 private:
  Vec2<int> anchor_;
  int scale_;
  std::vector<PositionColorVertex> corners_;
};

/// S, W, N and E, as the yaw meets them: five rows of five pixels, from the top.
constexpr std::array<std::string_view, 4> compass_letters{
    ".#####.....###.....#####.", "#...##...##.#.##.#.#.#.#.", "#...###..##.#.##..###...#",
    "######....####.#....#####"};

void render_compass(RenderContext& context) {
  constexpr int half_width = 64;
  constexpr VertexColor ink{255, 255, 255, 220};
  const View& view = context.view();
  Overlay overlay(view, {view.width / 2, view.height});
  overlay.fill({-half_width, -15, 2 * half_width + 1, 9}, {16, 24, 40, 70});
  // A GUI pixel is a degree.
  const int yaw = round_to_int(mod(view.camera.yaw_degrees, 360.0F));
  for (int heading = 0; heading < 360; heading += 15) {
    const int x = (heading - yaw + 540) % 360 - 180;
    if (abs(x) > half_width - 3) continue;
    if (heading % 90 != 0) {
      overlay.fill({x, -12, 1, 3}, ink);
      continue;
    }
    for (int i = 0; i < 25; ++i) {
      if (compass_letters[heading / 90][i] != '#') continue;
      overlay.fill({x - 2 + i % 5, -9 - i / 5, 1, 1}, ink);
    }
  }
  overlay.fill({0, -18, 1, 3}, {255, 196, 96, 255});
  overlay.draw(context);
}

void render_crosshair(RenderContext& context) {
  const View& view = context.view();
  Overlay overlay(view, {view.width / 2, view.height / 2});
  for (const Rect& arm : {Rect{-4, 0, 3, 1}, {2, 0, 3, 1}, {0, -4, 1, 3}, {0, 2, 1, 3}}) {
    overlay.fill(arm, {255, 255, 255, 170});
  }
  overlay.draw(context);
}

}  // namespace

void add_overlay_renderers(Pipeline& pipeline) {
  pipeline.add({"compass", Stage::Ortho, 1, render_compass});
  pipeline.add({"crosshair", Stage::Ortho, 1.02, render_crosshair});
}

}  // namespace ingot::voxel
