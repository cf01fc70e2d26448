#include <cstdint>
#include <utility>
#include <vector>

#include "passes/core/vertices.hpp"
#include "passes/voxel/cloud_noise.hpp"
#include "passes/voxel/daylight.hpp"
#include "passes/voxel/render_context.hpp"
#include "passes/voxel/renderers.hpp"
#include "passes/voxel/shaders/shaders.hpp"
#include "passes/world/noise.hpp"
#include "raster/math/common.hpp"
#include "raster/program/uniform_block.hpp"

namespace ingot::voxel {
namespace {

/// On the celestial sphere, whose -z points at the sun.
struct Disc {
  Vec3<float> direction;
  /// Of its square, in radians.
  float half_side = 0;
  std::uint8_t brightness = 255;
};

std::shared_ptr<const Mesh> disc_mesh(const std::vector<Disc>& discs) {
  std::vector<PositionTexColorVertex> corners;
  for (const Disc& disc : discs) {
    const Vec3<float> right = normalize(cross(disc.direction, Vec3<float>{0, 1, 0}));
    const Vec3<float> up = cross(right, disc.direction);
    for (const auto [x, y] : {Vec2<float>{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
      corners.push_back({disc.direction + (right * x + up * y) * disc.half_side,
                         {x, y},
                         {255, 255, 255, disc.brightness}});
    }
  }
  return quad_mesh(corners);
}

std::vector<Disc> scatter_stars() {
  std::vector<Disc> stars;
  for (int i = 0; i < 3000; ++i) {
    const auto random = [&](int which) {
      return (static_cast<float>(white_noise(11, i, which)) + 0.5F) / noise_one;
    };
    const Vec3<float> point = make_vec<3>(random) * 2.0F - 1.0F;
    if (dot(point, point) > 1) continue;
    const float size = random(3) * random(4);
    stars.push_back(
        {normalize(point), 0.003F + 0.004F * size, static_cast<std::uint8_t>(70 + 185 * size)});
  }
  return stars;
}

Draw disc_draw(const RenderContext& context, std::shared_ptr<const Mesh> mesh,
               const Vec3<float>& color, float glow) {
  const DiscsBlock block{as_matrix(toward_sun(context.view()).orientation()), color, glow};
  Draw draw{.shaders = sky_shaders().disc,
            .mesh = std::move(mesh),
            .uniforms = {{"Discs", block_words(block)}}};
  draw.state.colors[0].blend = draw.state.colors[1].blend = blend_add;
  return draw;
}

void render_sky(RenderContext& context) {
  context.draw({Draw{.shaders = sky_shaders().sky, .mesh = screen_triangle()}});
}

void render_stars(RenderContext& context) {
  static const std::shared_ptr<const Mesh> stars = disc_mesh(scatter_stars());
  const float night = saturate(-context.view().sun_elevation_degrees / 10);
  if (night == 0) return;
  context.draw({disc_draw(context, stars, Vec3<float>{0.85F, 0.9F, 1} * night, 0)});
}

void render_sun_and_moon(RenderContext& context) {
  static const std::shared_ptr<const Mesh> sun = disc_mesh({{{0, 0, -1}, 0.1F}});
  static const std::shared_ptr<const Mesh> moon = disc_mesh({{{0, 0, 1}, 0.08F}});
  context.draw({disc_draw(context, sun, context.scene().block.halo_color, 1),
                disc_draw(context, moon, {0.75F, 0.78F, 0.8F}, 0.15F)});
}

void render_clouds(RenderContext& context) {
  Draw draw{.shaders = sky_shaders().clouds,
            .mesh = screen_triangle(),
            .inputs = {cloud_noise()},
            .state = context.state()};
  // They lie on the far plane.
  draw.state.depth_compare = Compare::LessEqual;
  context.draw({std::move(draw)});
}

}  // namespace

void add_sky_renderers(Pipeline& pipeline) {
  pipeline.add({"sky", Stage::Opaque, 0.1, render_sky});
  pipeline.add({"stars", Stage::Opaque, 0.2, render_stars});
  pipeline.add({"sun and moon", Stage::Opaque, 0.3, render_sun_and_moon});
  pipeline.add({"clouds", Stage::Oit, 0.35, render_clouds});
}

}  // namespace ingot::voxel
