#include "tests/piglit/runner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>

#include "glsl/jit/jit.hpp"
#include "raster/program/uniform_block.hpp"
#include "reference/oracle/interpreter.hpp"
#include "reference/oracle/rasterizer.hpp"
#include "tests/piglit/textures.hpp"
#include "tests/piglit/uniforms.hpp"

namespace ingot::piglit {
namespace {

/// piglit's is 250 pixels wide. A test that only fills it with one colour gets a small one.
int window_size_of(const ShaderTest& test) {
  if (test.window_size) return *test.window_size;
  const auto needs_pixels = [](const Command& command) {
    const bool is_one_colour = command.name.starts_with("probe all");
    return (command.name.find("probe") != std::string::npos && !is_one_colour) ||
           command.name.ends_with("ortho") || command.name.starts_with("texture");
  };
  const auto reads = [&](std::string_view word) {
    return test.source.fragment.text.find(word) != std::string::npos;
  };
  const bool is_free = std::ranges::none_of(test.commands, needs_pixels) &&
                       !reads("gl_FragCoord") && !reads("dFd") && !reads("fwidth");
  return is_free ? 10 : 250;
}

Vec4<float> color_at(const Command& command, std::size_t first) {
  return make_vec<4>([&](int i) { return command.number(first + i); });
}

struct Targets {
  Texture color;
  Texture depth;
};

class Runner {
 public:
  using Action = void (*)(Runner&, const Command&);

  explicit Runner(const ShaderTest& test)
      : test_(test),
        size_(window_size_of(test)),
        linked_(glsl::compile_and_link(test.source)),
        compiled_(compile_glsl(test.source)),
        interpreted_(interpret_glsl(test.source)),
        fast_{Texture(Format::Rgba8, size_, size_), Texture(Format::Depth24, size_, size_)},
        plain_(fast_) {}

  static const std::map<std::string_view, Action>& actions() {
    using C = const Command&;
    // clang-format off
    static const std::map<std::string_view, Action> table{
        {"link success", [](Runner& /*runner*/, C /*command*/) {}},
        {"uniform", [](Runner& r, C c) { r.set(c); }},
        {"ortho", [](Runner& r, C c) { r.set_projection(c); }},
        {"tolerance", [](Runner& r, C c) { r.tolerance_ = color_at(c, 0); }},
        {"enable GL_DEPTH_TEST", [](Runner& r, C /*command*/) { r.state_ = {.depth_compare = Compare::Less, .depth_write = true}; }},

        {"clear color", [](Runner& r, C c) { r.clear_color_ = color_at(c, 0); }},
        {"clear depth", [](Runner& r, C c) { r.clear_depth_ = c.number(0); }},
        {"clear", [](Runner& r, C /*command*/) { r.clear(); }},

        {"texture rgbw", [](Runner& r, C c) { r.bind(c, rgbw_texture(c.integer(1), c.integer(2))); }},
        {"texture checkerboard", [](Runner& r, C c) { r.bind(c, checkerboard_texture(c.integer(2), c.integer(3), color_at(c, 4), color_at(c, 8))); }},
        {"texture miptree", [](Runner& r, C c) { r.bind(c, miptree_texture()); }},
        {"texparameter 2D min", [](Runner& r, C c) { r.set_filter(c, &SamplerState::min_filter); }},
        {"texparameter 2D mag", [](Runner& r, C c) { r.set_filter(c, &SamplerState::mag_filter); }},
        {"texparameter 2D lod_bias", [](Runner& /*runner*/, C /*command*/) { throw InputError({}, "a sampler has no bias of its own"); }},

        {"draw rect", [](Runner& r, C c) { r.draw_rectangle(color_at(c, 0)); }},
        {"draw rect ortho", [](Runner& r, C c) { r.draw_rectangle(r.to_clip_space(c)); }},
        {"draw arrays GL_TRIANGLES", [](Runner& r, C c) { r.draw_arrays(c, false); }},
        {"draw arrays GL_TRIANGLE_FAN", [](Runner& r, C c) { r.draw_arrays(c, true); }},

        {"probe rgb", [](Runner& r, C c) { r.probe(c, {c.integer(0), c.integer(1), 1, 1}, 2); }},
        {"probe rgba", [](Runner& r, C c) { r.probe(c, {c.integer(0), c.integer(1), 1, 1}, 2); }},
        {"probe depth", [](Runner& r, C c) { r.probe(c, {c.integer(0), c.integer(1), 1, 1}, 2); }},
        {"probe all rgb", [](Runner& r, C c) { r.probe(c, {0, 0, r.size_, r.size_}, 0); }},
        {"probe all rgba", [](Runner& r, C c) { r.probe(c, {0, 0, r.size_, r.size_}, 0); }},
        {"probe rect rgba", [](Runner& r, C c) { r.probe(c, {c.integer(0), c.integer(1), c.integer(2), c.integer(3)}, 4); }},
        {"relative probe rgb", [](Runner& r, C c) { r.probe(c, r.relative_pixel(c), 2); }},
        {"relative probe rgba", [](Runner& r, C c) { r.probe(c, r.relative_pixel(c), 2); }},
        {"relative probe rect rgb", [](Runner& r, C c) { r.probe(c, {r.pixels(c, 0), r.pixels(c, 1), r.pixels(c, 2), r.pixels(c, 3)}, 4); }}};
    // clang-format on
    return table;
  }

  /// Throws InputError at the first fault.
  void run() {
    for (const Command& command : test_.commands) actions().at(command.name)(*this, command);
    finish_draws();
  }

 private:
  void set(const Command& command) {
    const std::string& type = command.arguments.at(0);
    const std::string& name = command.arguments.at(1);
    const bool is_float = type == "float" || type.starts_with("vec") || type.starts_with("mat");
    // vec3 has 3 scalars, mat3 has 9 and mat3x2 has 6. Missing ones are zero.
    const std::size_t digit = type.find_first_of("234");
    int count = digit == std::string::npos ? 1 : type[digit] - '0';
    if (type.starts_with("mat")) count *= type.back() - '0';
    std::vector<std::uint32_t> words(count);
    for (std::size_t i = 0; i < words.size() && i + 2 < command.arguments.size(); ++i) {
      words[i] = parse_word(command.arguments[i + 2], is_float);
    }
    set_uniform(linked_, name, words, uniforms_);
    if (type == "int") units_by_name_[name] = static_cast<int>(words[0]);
  }

  void set_projection(const Command& command) {
    const auto size = static_cast<float>(size_);
    const auto [left, right, bottom, top] =
        command.arguments.empty() ? Vec4<float>{0, size, 0, size} : color_at(command, 0);
    const float width = right - left;
    const float height = top - bottom;
    const std::array<std::array<float, 4>, 4> columns{
        {{2 / width, 0, 0, 0},
         {0, 2 / height, 0, 0},
         {0, 0, -1, 0},
         {-(right + left) / width, -(top + bottom) / height, 0, 1}}};
    uniforms_["gl_ModelViewProjectionMatrix"] = block_words(columns);
  }

  void clear() {
    finish_draws();
    for (Targets* targets : {&fast_, &plain_}) {
      targets->color.clear(clear_color_);
      targets->depth.clear({clear_depth_, 0, 0, 0});
    }
  }

  void bind(const Command& command, Sampler2D sampler) {
    unit_ = command.integer(0);
    textures_.insert_or_assign(unit_, std::move(sampler));
  }

  /// Such as `linear` or `nearest_mipmap_linear`.
  void set_filter(const Command& command, Filter SamplerState::* filter) {
    const std::string& mode = command.arguments.at(0);
    SamplerState& state = textures_.at(unit_).state;
    state.*filter = mode.starts_with("linear") ? Filter::Linear : Filter::Nearest;
    if (filter != &SamplerState::min_filter) return;
    state.mip_filter = MipFilter::None;
    if (mode.ends_with("mipmap_nearest")) state.mip_filter = MipFilter::Nearest;
    if (mode.ends_with("mipmap_linear")) state.mip_filter = MipFilter::Linear;
  }

  [[nodiscard]] Vec4<float> to_clip_space(const Command& command) const {
    return make_vec<4>([&](int i) {
      return 2 * (command.number(i) / static_cast<float>(size_)) - (i < 2 ? 1.0F : 0.0F);
    });
  }

  void draw_rectangle(const Vec4<float>& box) {
    const auto [x, y, width, height] = box;
    const std::array corners{x, y, x + width, y, x, y + height, x + width, y + height};
    const auto bytes = std::as_bytes(std::span(corners));
    std::vector<VertexAttribute> attributes{
        {"piglit_vertex", AttributeType::Float32, 2},
        {std::string(fixed_function_position), AttributeType::Float32, 2}};
    // Drivers give a lone attribute location 0, whatever its name.
    if (const auto& inputs = linked_.interface.attributes; inputs.size() == 1) {
      attributes[0].name = inputs[0].name;
    }
    add_draw({.attributes = std::move(attributes),
              .stride_bytes = 8,
              .vertex_count = 4,
              .vertex_data = {bytes.begin(), bytes.end()},
              .indices = {0, 1, 2, 2, 1, 3}});
  }

  void draw_arrays(const Command& command, bool is_fan) {
    Mesh mesh = test_.vertex_data;
    const auto first = static_cast<std::uint32_t>(command.integer(0));
    const std::uint32_t end = first + command.integer(1);
    if (mesh.attributes.empty()) mesh.vertex_count = static_cast<int>(end);
    for (std::uint32_t i = first; i + 2 < end; i += is_fan ? 1 : 3) {
      mesh.indices.insert(mesh.indices.end(), {is_fan ? first : i, i + 1, i + 2});
    }
    add_draw(std::move(mesh));
  }

  void add_draw(Mesh mesh) {
    DrawCall call{.mesh = &meshes_.emplace_back(std::move(mesh)),
                  .resources = {.uniforms = uniforms_},
                  .state = state_};
    for (const glsl::LinkedStage* stage : {&linked_.vertex, &linked_.fragment}) {
      for (const glsl::SamplerSlot& slot : stage->samplers) {
        const auto texture = textures_.find(units_by_name_[slot.name]);
        if (texture != textures_.end()) call.resources.samplers.emplace(slot.name, texture->second);
      }
    }
    calls_.push_back(std::move(call));
  }

  void finish_draws() {
    if (calls_.empty()) return;
    const auto framebuffer = [&](Targets& targets) {
      return Framebuffer{{&targets.color}, state_.depth_write ? &targets.depth : nullptr};
    };
    for (DrawCall& call : calls_) call.program = compiled_.get();
    draw(framebuffer(fast_), calls_);
    for (DrawCall& call : calls_) call.program = interpreted_.get();
    reference_draw(framebuffer(plain_), calls_);
    calls_.clear();
    meshes_.clear();
    if (fast_.color.to_words() != plain_.color.to_words() ||
        (state_.depth_write && fast_.depth.to_words() != plain_.depth.to_words())) {
      throw InputError({}, "the JIT and the oracle give different bytes");
    }
  }

  [[nodiscard]] int pixels(const Command& command, std::size_t index) const {
    return static_cast<int>(command.number(index) * static_cast<float>(size_));
  }

  [[nodiscard]] Rect relative_pixel(const Command& command) const {
    return {std::min(pixels(command, 0), size_ - 1), std::min(pixels(command, 1), size_ - 1), 1, 1};
  }

  /// The expected channels start at argument `first`.
  void probe(const Command& command, const Rect& area, std::size_t first) {
    finish_draws();
    const SourceLocation place{test_.name, command.line};
    if (std::min(area.x, area.y) < 0 ||
        std::max(area.x + area.width, area.y + area.height) > size_) {
      throw InputError(place, "the probe lies outside the window");
    }
    const bool is_depth = command.name.ends_with("depth");
    const int colors = command.name.ends_with("rgba") ? 4 : 3;
    const Texture& target = is_depth ? fast_.depth : fast_.color;
    for (int channel = 0; channel < (is_depth ? 1 : colors); ++channel) {
      const float expected = command.number(first + channel);
      for (int i = 0; i < area.width * area.height; ++i) {
        const int x = area.x + i % area.width;
        const int y = area.y + i / area.width;
        const Vec4<float> seen = target.texel(x, y);
        if (std::abs(seen[channel] - expected) <= tolerance_[channel]) continue;
        throw InputError(place, "pixel ({}, {}) is ({}, {}, {}, {}), but channel {} should be {}",
                         x, y, seen.x, seen.y, seen.z, seen.w, channel, expected);
      }
    }
  }

  const ShaderTest& test_;
  int size_;
  glsl::LinkedProgram linked_;
  std::shared_ptr<const Program> compiled_;
  std::shared_ptr<const Program> interpreted_;
  Targets fast_;
  Targets plain_;

  Uniforms uniforms_;
  DrawState state_;
  Vec4<float> clear_color_{0, 0, 0, 0};
  float clear_depth_ = 1;
  Vec4<float> tolerance_{0.01F, 0.01F, 0.01F, 0.01F};
  std::map<int, Sampler2D> textures_;
  /// A sampler that the test does not set reads unit 0.
  std::map<std::string, int> units_by_name_;
  int unit_ = 0;

  /// Not drawn yet.
  std::vector<DrawCall> calls_;
  std::deque<Mesh> meshes_;
};

}  // namespace

bool is_known(const Command& command) { return Runner::actions().contains(command.name); }

std::string run_shader_test(const ShaderTest& test) {
  try {
    Runner(test).run();
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace ingot::piglit
