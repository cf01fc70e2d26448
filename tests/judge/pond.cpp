#include "tests/judge/pond.hpp"

#include "bench/images.hpp"
#include "tests/gpu/frames.hpp"

namespace ingot {
namespace {

constexpr int pond_width = 128;
constexpr int pond_height = 96;

/// The camera is at the origin, and looks along z and a little down.
Vertex seen(float x, float y, float z, const Vec4<float>& value) {
  return {{x, 1.3F * y + 0.35F * z, 1.02F * z - 0.6F, z}, value};
}

void add_floor(std::vector<Vertex>& vertices, const Vec4<float>& area, float y) {
  const auto corner = [&](float x, float z) { return seen(x, y, z, {0.4F * x, 0.4F * z, z, 1}); };
  const auto [left, near, right, far] = area;
  vertices.insert(vertices.end(), {corner(left, near), corner(right, near), corner(right, far),
                                   corner(left, near), corner(right, far), corner(left, far)});
}

std::shared_ptr<const Mesh> floor_mesh(const Vec4<float>& area, float y, int cuts) {
  std::vector<Vertex> vertices;
  const Vec2<float> step{(area.z - area.x) / cuts, (area.w - area.y) / cuts};
  for (int i = 0; i < cuts * cuts; ++i) {
    const int row = i / cuts;
    const Vec2<float> from{area.x + step.x * (i % cuts), area.y + step.y * row};
    add_floor(vertices, {from.x, from.y, from.x + step.x, from.y + step.y}, y);
  }
  return triangles(vertices);
}

/// Nearest first, so that only the depth test keeps them in order. The last faces away.
std::shared_ptr<const Mesh> reeds_mesh() {
  std::vector<Vertex> vertices;
  for (int i = 0; i < 5; ++i) {
    const float x = -1.3F + 0.47F * i;
    const float z = 2.1F + 0.6F * i;
    const float half = i == 4 ? -0.6F : 0.6F;
    vertices.insert(vertices.end(), {seen(x - half, -1.2F, z, {0, 0, 0, 1}),
                                     seen(x + half, -1.2F, z + 0.3F, {1, 0, 0, 1}),
                                     seen(x + 0.1F, 0.4F, z, {0.5F, 1, 0, 1})});
  }
  return triangles(vertices);
}

/// What the frames share. Each shader has a uniform or two through which a fault can reach it.
struct PondAssets {
  std::shared_ptr<const Texture> soil = share(bench::photograph(64, 64).with_mipmaps());
  std::shared_ptr<const Texture> leaves = share(bench::noise(8, 8));

  std::string knobs =
      "uniform sampler2D image, other; uniform vec2 offset; uniform float bias, gain, time;"
      "uniform uint flip;";
  std::string words =
      "uint word() { uvec4 b = uvec4(texelFetch(image, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);"
      "  return b.r << 24 | b.g << 16 | b.b << 8 | b.a; }"
      "vec4 texel(uint w) { return vec4((uvec4(w ^ flip) >> uvec4(24, 16, 8, 0)) & 255u) / 255.0; "
      "}";

  Draw ground{color_of("texture(image, value.xy + offset, bias).rgb * (1.0 + gain), 1", knobs),
              floor_mesh({-6, 0.2F, 6, 14}, -1, 7)};
  Draw reeds{glsl(knobs + "in vec4 value; out vec4 color; void main() {"
                          "  color = texture(image, value.xy + offset);"
                          "  if (color.a < 0.3 + bias) discard; }"),
             reeds_mesh()};
  Draw shadow{color_of("0.1, 0.15, 0.1, 1"), floor_mesh({0.6F, 1.5F, 1.4F, 2.2F}, -1, 1)};
  Draw water{color_of("0.1, 0.4 + 0.2 * sin(value.z * 5.0 + time), 0.9, 0.3 + gain", knobs),
             floor_mesh({-2.5F, 1.7F, 0.4F, 6}, -0.8F, 2)};
  Draw glow{color_of("(texture(image, value.xy + offset + vec2(0.031, 0)) +"
                     " texture(image, value.xy + offset - vec2(0.027, 0.004))) * (0.8 + gain)",
                     knobs),
            screen()};
  Draw grade{color_of("pow(texture(image, value.xy + offset).rgb * 0.8 + 0.01 +"
                      "    texture(other, value.xy).rgb * 0.2, vec3(0.9 + bias)) * (1.0 + gain), 1",
                      knobs),
             screen()};
  Draw count{color_of("texel((word() | 255u) + (uint(gl_FragCoord.x * 90.0) << 8))", knobs + words),
             screen()};
  Draw fall{color_of("texel(floatBitsToUint(uintBitsToFloat(word()) * 0.93 +"
                     "                      sqrt(gl_FragCoord.x + 0.1) / (7.0 + gain)))",
                     knobs + words),
            screen()};
  Draw meter{
      color_of("texelFetch(image, ivec2(gl_FragCoord.xy + offset) / 4 % 4, 0).gbr, 1", knobs),
      screen()};
};

Frame pond_frame(const PondAssets& assets, int index) {
  Frame frame;
  const auto add = [&](const char* name, int width, int height, Target target = {}) {
    target.name = name;
    target.width = width;
    target.height = height;
    return frame.add_target(target);
  };
  const TargetId scene = add("scene", pond_width, pond_height, {.clear_value = {0.5F, 0.7F, 1, 1}});
  const TargetId depth =
      add("depth", pond_width, pond_height, {.format = Format::Depth24, .clear_value = {1}});
  const TargetId glow = add("glow", pond_width / 2, pond_height / 2, {.format = Format::Rgba16f});
  const TargetId main = add("main", pond_width, pond_height);
  const TargetId counter = add("counter", 4, 4, {.persistent = true});
  const TargetId counter_next = add("counter_next", 4, 4);
  const TargetId body = add("body", 8, 1, {.persistent = true});
  const TargetId body_next = add("body_next", 8, 1);

  const auto draw = [&](const char* name, Draw work, std::vector<Input> inputs, TargetId color,
                        const DrawState& state = {}) {
    work.inputs = std::move(inputs);
    work.state = state;
    work.uniforms["time"] = float_words({static_cast<float>(index)});
    frame.passes.push_back(
        {name, DrawPass{{color}, color == scene ? std::optional(depth) : std::nullopt, {work}}});
  };
  const SamplerState linear{Filter::Linear, Filter::Linear};
  const SamplerState trilinear{Filter::Linear, Filter::Linear, MipFilter::Linear, Wrap::Repeat,
                               Wrap::Repeat};
  const DrawState solid{.cull = Cull::Back, .depth_compare = Compare::Less, .depth_write = true};
  const BlendFunction over{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha};

  draw("ground", assets.ground, {{"image", assets.soil, trilinear}}, scene, solid);
  draw("shadow", assets.shadow, {}, scene,
       {.depth_compare = Compare::LessEqual, .polygon_offset = {-1, -4}});
  draw("reeds", assets.reeds, {{"image", assets.leaves}}, scene, solid);
  draw("water", assets.water, {}, scene,
       {.depth_compare = Compare::Less, .colors = {ColorState{Blend{over, over}}}});
  draw("glow", assets.glow, {{"image", scene, linear}}, glow);
  draw("grade", assets.grade, {{"image", scene}, {"other", glow, linear}}, main);
  draw("count", assets.count, {{"image", counter}}, counter_next);
  frame.passes.push_back({"keep count", CopyPass{counter_next, counter}});
  draw("fall", assets.fall, {{"image", body}}, body_next);
  frame.passes.push_back({"keep body", CopyPass{body_next, body}});
  draw("meter", assets.meter, {{"image", counter}}, main, {.scissor = Rect{0, 0, 16, 4}});
  return frame;
}

}  // namespace

FrameSequence pond() {
  static const PondAssets assets;
  return {.frame = [](int index) { return pond_frame(assets, index); },
          .judged = {2},
          .data_targets = {{"counter", TexelEncoding::Int24},
                           {"counter_next", TexelEncoding::Int24},
                           {"body", TexelEncoding::Float32},
                           {"body_next", TexelEncoding::Float32}}};
}

Texture play(const FrameSequence& sequence, Backend& backend, const std::string& target) {
  restore_targets(backend, sequence.state);
  for (int index = sequence.first; index <= *sequence.judged.rbegin(); ++index) {
    backend.run(sequence.frame(index));
  }
  return backend.read(target);
}

}  // namespace ingot
