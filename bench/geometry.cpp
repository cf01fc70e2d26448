// Scenes of textured, fogged quads, seen from the origin and looking down a little along -z.
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <span>
#include <utility>

#include "bench/images.hpp"
#include "bench/workload.hpp"

namespace ingot::bench {
namespace {

using Point = Vec3<float>;

constexpr auto vertex_stage = R"(
layout(std140) uniform Placement { mat4 Transform; vec4 Tint; };
in vec3 Position;
in vec2 UV;
in vec4 Color;
out vec2 uv;
out vec4 tint;
out float fog;
void main() {
  gl_Position = Transform * vec4(Position, 1.0);
  uv = UV;
  tint = Color * Tint;
  fog = gl_Position.w / 160.0;
}
)";

constexpr auto fragment_stage = R"(
uniform sampler2D Albedo;
in vec2 uv;
in vec4 tint;
in float fog;
out vec4 color;
void main() {
  color = texture(Albedo, uv) * tint;
#ifdef CUT_OUT
  if (color.a < 0.5) discard;
#endif
  color.rgb = mix(color.rgb, vec3(0.7, 0.8, 1.0), clamp(fog, 0.0, 1.0));
}
)";

std::shared_ptr<const Shaders> shaders(const std::string& defines = "") {
  const std::string head = "#version 330\n" + defines;
  return std::make_shared<const Shaders>(
      Shaders{.glsl = ProgramSource{{head + vertex_stage, {"geometry.vsh"}},
                                    {head + fragment_stage, {"geometry.fsh"}}}});
}

/// A mipmapped picture, which fades from its centre outwards unless it is `opaque`.
Input albedo(bool opaque) {
  constexpr int side = 128;
  Texture texture = photograph(side, side);
  for (int y = 0; y < side && !opaque; ++y) {
    for (int x = 0; x < side; ++x) {
      Vec4<float> texel = texture.texel(x, y);
      texel.w = 1 - static_cast<float>(std::hypot(x - side / 2, y - side / 2)) / (0.7F * side);
      texture.set_texel(x, y, texel);
    }
  }
  return {"Albedo",
          std::make_shared<const Texture>(texture.with_mipmaps()),
          {.mip_filter = MipFilter::Linear, .wrap_s = Wrap::Repeat, .wrap_t = Wrap::Repeat}};
}

/// Turns a model about y and moves it to `place`.
Uniforms placement(ScreenSize size, const Point& place = {}, float turn = 0,
                   const Point& tint = {1, 1, 1}) {
  constexpr float pitch = 0.35F;
  constexpr float near = 0.5F;
  constexpr float far = 200;
  const float zoom = 1.43F;  // 70 degrees from bottom to top.
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  const auto project = [&](const Point& p, float w) {
    const float up = p.y * std::cos(pitch) - p.z * std::sin(pitch);
    const float ahead = -(p.y * std::sin(pitch) + p.z * std::cos(pitch));
    return Vec4<float>{p.x * zoom / aspect, up * zoom,
                       (ahead * (far + near) - 2 * far * near * w) / (far - near), ahead};
  };
  const std::array block{project({std::cos(turn), 0, -std::sin(turn)}, 0), project({0, 1, 0}, 0),
                         project({std::sin(turn), 0, std::cos(turn)}, 0), project(place, 1),
                         Vec4<float>{tint.x, tint.y, tint.z, 1}};
  const auto words = std::bit_cast<std::array<std::uint32_t, 20>>(block);
  return {{"Placement", {words.begin(), words.end()}}};
}

/// Four vertices to a quad, as the game has them.
class Quads {
 public:
  /// Anticlockwise from the corner at `uv`.
  void add(const std::array<Point, 4>& corners, std::uint32_t color, Vec2<float> uv = {},
           float uv_side = 1) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const std::uint32_t corner : {0, 1, 2, 2, 3, 0}) indices_.push_back(first + corner);
    const std::array<Vec2<float>, 4> steps{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (int i = 0; i < 4; ++i) vertices_.push_back({corners[i], uv + steps[i] * uv_side, color});
  }

  void add(const Point& centre, const Point& right, const Point& up, std::uint32_t color) {
    add({centre - right - up, centre + right - up, centre + right + up, centre - right + up},
        color);
  }

  [[nodiscard]] std::shared_ptr<const Mesh> mesh() const {
    const auto bytes = std::as_bytes(std::span(vertices_));
    return std::make_shared<const Mesh>(
        Mesh{.attributes = {{"Position", AttributeType::Float32, 3, offsetof(Vertex, position)},
                            {"UV", AttributeType::Float32, 2, offsetof(Vertex, uv)},
                            {"Color", AttributeType::Unorm8, 4, offsetof(Vertex, color)}},
             .stride_bytes = sizeof(Vertex),
             .vertex_count = static_cast<int>(vertices_.size()),
             .vertex_data = {bytes.begin(), bytes.end()},
             .indices = indices_});
  }

 private:
  struct Vertex {
    Point position;
    Vec2<float> uv;
    std::uint32_t color;
  };

  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

const DrawState solid{.cull = Cull::Back, .depth_compare = Compare::LessEqual, .depth_write = true};

std::uint32_t light_color(Random& random) { return random.word() | 0xff808080U; }

/// Somewhere in view, at that distance along -z.
Point in_view(Random& random, float distance) {
  return Point{random.between(-1.2F, 1.2F), random.between(-1.0F, 0.2F), -1} * distance;
}

/// Half a million triangles of hills, most of a few pixels.
std::vector<Draw> small_triangles(ScreenSize size) {
  constexpr int side = 500;
  const auto ground = [](int column, int row) {
    const float x = 0.2F * static_cast<float>(column) - 0.1F * side;
    const float z = -8 - 0.12F * static_cast<float>(row);
    return Point{x, 2.5F * std::sin(x * 0.23F) * std::cos(z * 0.31F) - z * 0.3F - 22, z};
  };
  Random random(1);
  Quads quads;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      quads.add({ground(column, row), ground(column + 1, row), ground(column + 1, row + 1),
                 ground(column, row + 1)},
                random.word() | 0xffe0e0e0U,
                Vec2<float>{static_cast<float>(column), static_cast<float>(row)} / 32.0F,
                1 / 32.0F);
    }
  }
  return {{shaders(), quads.mesh(), {albedo(true)}, placement(size), solid}};
}

/// Large opaque quads in random order, about twenty deep.
std::vector<Draw> overdraw(ScreenSize size) {
  Random random(2);
  Quads quads;
  for (int i = 0; i < 128; ++i) {
    const float distance = random.between(10, 60);
    const Point centre = in_view(random, distance);
    quads.add(centre, Point{0.5F, 0, 0.05F} * distance, Point{0, 0.4F, 0} * distance,
              light_color(random));
  }
  return {{shaders(), quads.mesh(), {albedo(true)}, placement(size), solid}};
}

/// Leaves that discard about two fifths of their fragments.
std::vector<Draw> cut_out(ScreenSize size) {
  Random random(3);
  Quads quads;
  for (int i = 0; i < 20000; ++i) {
    const Point centre = in_view(random, random.between(12, 60));
    const float turn = random.between(0, 6.28F);
    quads.add(centre, Point{std::cos(turn), 0, std::sin(turn)} * 0.6F, {0, 0.6F, 0},
              light_color(random));
  }
  DrawState two_sided = solid;
  two_sided.cull = Cull::None;
  return {
      {shaders("#define CUT_OUT\n"), quads.mesh(), {albedo(false)}, placement(size), two_sided}};
}

/// Translucent particles from far to near.
std::vector<Draw> blending(ScreenSize size) {
  Random random(4);
  Quads quads;
  for (int i = 0; i < 3000; ++i) {
    const Point centre = in_view(random, 50 - 0.01F * static_cast<float>(i));
    quads.add(centre, {1.5F, 0, 0}, {0, 1.5F, 0}, light_color(random));
  }
  DrawState state{.depth_compare = Compare::LessEqual};
  state.colors[0].blend = Blend{{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                                {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
  return {{shaders(), quads.mesh(), {albedo(false)}, placement(size), state}};
}

/// Cubes, each a draw with uniforms of its own.
std::vector<Draw> small_draws(ScreenSize size) {
  Random random(5);
  Quads faces;
  const std::array<Point, 3> axes{{{0.3F, 0, 0}, {0, 0.3F, 0}, {0, 0, 0.3F}}};
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {1.0F, -1.0F}) {
      faces.add(axes[axis] * side, axes[(axis + 1) % 3] * side, axes[(axis + 2) % 3],
                light_color(random));
    }
  }
  std::vector<Draw> draws(10000, {shaders(), faces.mesh(), {albedo(true)}, {}, solid});
  for (Draw& draw : draws) {
    const Point place = in_view(random, random.between(15, 60));
    const Point tint{random.between(0.5F, 1), random.between(0.5F, 1), random.between(0.5F, 1)};
    draw.uniforms = placement(size, place, random.between(0, 6.28F), tint);
  }
  return draws;
}

Workload scene(const std::string& name, std::vector<Draw> (*make_draws)(ScreenSize)) {
  return {"geometry/" + name, [name, make_draws](const Screen& screen) -> FrameSource {
            const ScreenSize size = screen.size;
            Frame frame;
            const TargetId color = frame.add_target(
                {"main", size.width, size.height, Format::Rgba8, {0.7F, 0.8F, 1, 1}});
            const TargetId depth =
                frame.add_target({"depth", size.width, size.height, Format::Depth32f, {1}});
            frame.passes.push_back({name, DrawPass{{color}, depth, make_draws(size)}});
            return [frame = std::move(frame)](int /*index*/) { return frame; };
          }};
}

}  // namespace

std::vector<Workload> geometry_scenes() {
  return {scene("small_triangles", small_triangles), scene("overdraw", overdraw),
          scene("cut_out", cut_out), scene("blending", blending),
          scene("small_draws", small_draws)};
}

}  // namespace ingot::bench
