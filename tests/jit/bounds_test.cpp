// Compiled code stays inside its memory, whatever a shader computes. No sanitizer sees into it, so
// here every block of memory that it is given touches a page that may not be read.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <deque>
#include <limits>
#include <random>

#include "glsl/ir/lower.hpp"
#include "glsl/jit/emit.hpp"
#include "glsl/jit/loader.hpp"

namespace ingot::glsl {
namespace {

/// Zeroed words, whose start or end touches a guard.
class GuardedWords {
 public:
  GuardedWords(std::size_t count, bool guards_end)
      : room_bytes_((4 * count + guard_bytes - 1) / guard_bytes * guard_bytes),
        mapping_(static_cast<char*>(mmap(nullptr, room_bytes_ + 2 * guard_bytes, PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    if (mapping_ == MAP_FAILED) throw std::bad_alloc();
    mprotect(mapping_ + guard_bytes, room_bytes_, PROT_READ | PROT_WRITE);
    char* first = mapping_ + guard_bytes + (guards_end ? room_bytes_ - 4 * count : 0);
    words = {reinterpret_cast<std::uint32_t*>(first), count};
  }
  ~GuardedWords() { munmap(mapping_, room_bytes_ + 2 * guard_bytes); }
  GuardedWords(const GuardedWords&) = delete;
  GuardedWords& operator=(const GuardedWords&) = delete;

  std::span<std::uint32_t> words;

 private:
  static constexpr std::size_t guard_bytes = 1 << 20;

  std::size_t room_bytes_;
  char* mapping_;
};

class WildValues {
 public:
  std::uint32_t below(std::uint32_t end) { return random_() % end; }

  /// Often at an edge of something `size` long.
  std::uint32_t integer(int size) {
    constexpr std::array extremes{0x80000000U, 0x7fffffffU, 0x40000000U, 0x1000000U, 0x10000U, 0U};
    if (below(4) == 0) return random_();
    return (below(2) == 0 ? extremes.at(below(extremes.size())) : below(2) * size) + below(5) - 2;
  }

  std::uint32_t real() {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr std::array extremes{infinity, 0.0F, 1.0F, 0.5F, 2.0F, 15.0F, 0x1p22F, 0x1p31F};
    if (below(4) == 0) return random_();
    // The word above infinity's is a NaN.
    const auto bits = std::bit_cast<std::uint32_t>(extremes.at(below(extremes.size())));
    return (bits + below(3) - 1) ^ below(2) << 31U;
  }

 private:
  std::mt19937 random_{11};
};

/// A fragment stage that reads the varyings `p` and `n`, and the uniforms `up` and `un`.
class GuardedKernel {
 public:
  GuardedKernel(std::string_view declarations, std::string_view body)
      : linked_(compile_and_link(
            {{"#version 400\nout vec4 p; flat out ivec4 n; out float v[20]; void main() {}", {"a"}},
             {fmt::format("#version 400\nin vec4 p; flat in ivec4 n; uniform vec4 up; "
                          "uniform ivec4 un; {}\nvoid main() {{ {} }}",
                          declarations, body),
              {"b"}}})) {}

  /// For textures of the kind of those in `resources`.
  void compile(const Resources& resources, int vector_bits, int parts, int rows) {
    function_ = ir::lower(stage(), {ir::sampler_variants(stage(), resources), 0,
                                    std::vector<bool>(linked_.interface.varyings.size())});
    const ir::Analysis analysis = ir::analyze(function_);
    prologue_ = ir::Prologue(function_);
    const jit::VectorUnit unit = jit::host_vector_unit(vector_bits);
    shape_ = {unit.lanes, parts, rows};
    const jit::KernelPlan plan{function_, analysis, prologue_, shape_};
    kernel_ = jit::load_kernel(
        jit::generate_object([&](llvm::Module& module) { jit::emit_kernel(plan, unit, module); },
                             unit, jit::Effort::Quick));
  }

  /// `size` is that of the textures or arrays. Each texture loses its last `missing_words`.
  void run(Resources resources, std::array<int, 2> size, bool guards_end, int missing_words = 0) {
    std::deque<GuardedWords> blocks;
    const auto guarded = [&](std::size_t count) {
      return blocks.emplace_back(count, guards_end).words;
    };
    const auto channels = [&](std::size_t count) {
      return reinterpret_cast<Channel*>(guarded(count * sizeof(Channel) / 4).data());
    };
    const auto parameters = guarded(ir::parameter_words(stage(), resources, {}).size());
    const auto tables = guarded(function_.tables.size());
    std::vector<const std::uint32_t*> memories{parameters.data(), tables.data()};
    for (const SamplerSlot& slot : stage().samplers) {
      const Texture& texture = resources.sampler(slot.name).texture;
      // A texture has one spare word.
      const int words = texture.words().plane_stride * words_per_texel(texture.format()) + 1;
      memories.push_back(guarded(words - missing_words).data());
    }
    const auto hoisted = guarded(prologue_.slot_count());
    const std::size_t input_count = fragment_input::varyings + linked_.interface.varyings.size();
    Channel* inputs = channels(input_count);
    jit::KernelArguments arguments{
        .live = channels(1),
        .inputs = inputs,
        .outputs = channels(stage().output_channels),
        .hoisted = hoisted.data(),
        .memories = memories.data(),
        .scratch = guarded((function_.scratch_words + std::size_t{1}) * shape_.lanes()).data(),
        .loop_counts = channels(1),
        .iteration_limit = 1000};

    for (int round = 0; round < 60; ++round) {
      resources.uniforms["up"] = {wild_.real(), wild_.real(), wild_.real(), wild_.real()};
      resources.uniforms["un"] = {wild_.integer(size[0]), wild_.integer(size[1]), wild_.integer(8),
                                  wild_.integer(8)};
      std::ranges::copy(ir::parameter_words(stage(), resources, {}), parameters.begin());
      prologue_.run(memories, hoisted);
      arguments.columns = round == 0 ? max_run_columns : 2 + 2 * wild_.below(16);
      fill_wildly(inputs + fragment_input::varyings, *arguments.live, size, arguments.columns);
      if (round % 2 == 1) fill_in_step(inputs + fragment_input::varyings, size);
      ASSERT_GE(kernel_(&arguments), arguments.columns);
    }
  }

 private:
  [[nodiscard]] const LinkedStage& stage() const { return linked_.fragment; }

  /// Idle lanes and helpers get such values too.
  void fill_wildly(Channel* varyings, Channel& live, std::array<int, 2> size,
                   std::uint32_t columns) {
    live = {};
    for (int row = 0; row < 2; ++row) {
      for (std::uint32_t column = 0; column < columns + run_padding_columns; ++column) {
        live.rows[row][column] = column < columns && wild_.below(4) != 0 ? ~0U : 0;
        for (int i = 0; i < 4; ++i) {
          varyings[i].rows[row][column] = wild_.real();
          varyings[4 + i].rows[row][column] = wild_.integer(i < 2 ? size.at(i) : 8);
        }
      }
    }
  }

  /// Texel after texel, as the plain loads want, and a batch starts or ends near a corner.
  void fill_in_step(Channel* varyings, std::array<int, 2> size) {
    const auto near = [&](int place) { return place + static_cast<int>(wild_.below(3)) - 1; };
    const bool is_far_corner = wild_.below(2) == 0;
    const int left = near(is_far_corner ? size[0] - shape_.columns() : 0);
    const int bottom = near(is_far_corner ? size[1] - 2 : 0);
    const std::array fractions{0.25F * static_cast<float>(2 + wild_.below(2)),
                               0.25F * static_cast<float>(2 + wild_.below(2))};
    for (int row = 0; row < 2; ++row) {
      for (int column = 0; column < 2 * run_padding_columns; ++column) {
        const std::array texel{left + column, bottom + row};
        for (int i = 0; i < 2; ++i) {
          varyings[i].rows[row][column] = std::bit_cast<std::uint32_t>(
              (static_cast<float>(texel.at(i)) + fractions.at(i)) / static_cast<float>(size.at(i)));
          varyings[4 + i].rows[row][column] = texel.at(i);
        }
      }
    }
  }

  LinkedProgram linked_;
  ir::Function function_;
  ir::Prologue prologue_;
  jit::BatchShape shape_;
  jit::KernelFunction kernel_ = nullptr;
  WildValues wild_;
};

constexpr std::string_view every_sampler = R"(
    uniform sampler2D s; uniform sampler2DShadow shadow; uniform samplerCube cube;
    uniform samplerBuffer list; out vec4 c;)";

constexpr std::string_view every_lookup = R"(
    c = texture(s, p.xy, p.z) + textureLod(s, up.xy, up.z) + textureOffset(s, p.xy, ivec2(-8, 7));
    c += textureGatherOffset(s, p.xy, n.zw) + texture(cube, p.xyz) + texelFetch(list, n.x);
    c += texelFetch(s, n.xy, 0) + texelFetch(s, n.xy + un.xy, n.z) + texelFetch(s, un.xy, un.z);
    if (n.w > 0) c.x += texture(shadow, p.xyz) + textureLod(shadow, up.xyz, up.w);)";

Resources with_textures(Format format, const SamplerState& state, std::array<int, 2> size) {
  const auto levels = std::bit_width(static_cast<unsigned>(std::ranges::max(size)));
  Texture texture(format, size[0], size[1],
                  state.mip_filter == MipFilter::None ? 1 : static_cast<int>(levels));
  // This gives it all its rows, and touches none.
  static_cast<void>(texture.detach());
  Resources resources;
  for (const char* name : {"s", "shadow", "cube", "list"}) {
    resources.samplers.emplace(name, Sampler2D{texture, state});
  }
  return resources;
}

TEST(JitBounds, NoLookupLeavesItsTexture) {
  using enum Filter;
  using enum Wrap;
  const std::vector<std::pair<Format, SamplerState>> kinds{
      {Format::Rgba8, {Nearest, Nearest}},
      {Format::Rgba8, {Linear, Linear}},
      {Format::Rgba8, {Linear, Linear, MipFilter::None, Repeat, MirroredRepeat}},
      {Format::Rgba8, {Nearest, Linear, MipFilter::Linear, Repeat, ClampToEdge}},
      {Format::Depth32f, {Linear, Linear, MipFilter::Nearest, ClampToBorder, Repeat}},
      {Format::Rgba16f, {Nearest, Nearest, MipFilter::None, MirroredRepeat, Repeat}}};
  // Powers of two have code of their own.
  const std::array<std::vector<std::array<int, 2>>, 2> families{
      {{{1, 1}, {2, 64}, {32, 1}, {16384, 4096}},
       {{3, 1}, {1, 7}, {33, 5}, {80, 3}, {16383, 4095}}}};
  GuardedKernel kernel(every_sampler, every_lookup);
  int compilations = 0;
  for (const auto& [format, state] : kinds) {
    for (const auto& sizes : families) {
      kernel.compile(with_textures(format, state, sizes[0]), ++compilations % 3 == 0 ? 128 : 512, 2,
                     2);
      for (const std::array<int, 2>& size : sizes) {
        const Resources resources = with_textures(format, state, size);
        for (const bool guards_end : {false, true}) kernel.run(resources, size, guards_end);
      }
    }
  }
}

TEST(JitBounds, NoIndexLeavesItsArray) {
  GuardedKernel kernel(R"(
      struct S { vec3 a[5]; bool b[3]; };
      in float v[20]; out vec4 c[4]; uniform S loose[3]; uniform sampler2D many[3];
      layout(std140) uniform B { mat4 m[5]; } blocks[2];
      const float table[15] = float[](1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
      S global[4];
      float inner(int i) { float a[20]; a[i] = p.x; a[un.y] += 1.0; return a[i + un.x]; })",
                       R"(
      float local[20];
      local[n.x] = table[n.x] + table[un.x] + table[n.y + un.y] + v[n.x] + v[un.y];
      if (p.y > 0.0) global[n.z] = loose[n.w];
      global[un.z].a[n.w][n.z] = blocks[un.w].m[n.z][n.w][un.z] + inner(n.y);
      for (int i = 0; i < (n.z & 3); ++i) local[n.y - i] += float(global[n.w + i].b[un.w]);
      c[n.w] = textureLod(many[n.z], p.xy, 0.0) + local[int(p.w)] + global[n.z].a[un.z].x;)");
  for (const auto& [bits, parts, rows] : {std::array{128, 1, 1}, {256, 4, 2}, {512, 2, 1}}) {
    kernel.compile({}, bits, parts, rows);
    for (const int size : {15, 20}) {
      for (const bool guards_end : {false, true}) kernel.run({}, {size, size}, guards_end);
    }
  }
}

TEST(JitBoundsDeathTest, TheGuardsCatchOneWordTooMany) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  GuardedKernel kernel("uniform sampler2D s; out vec4 c;", "c = texelFetch(s, n.xy, 0) + p;");
  const Resources resources = with_textures(Format::Rgba8, {}, {33, 5});
  kernel.compile(resources, 512, 2, 2);
  kernel.run(resources, {33, 5}, true, 1);
  EXPECT_DEATH(kernel.run(resources, {33, 5}, true, 2), "");
}

}  // namespace
}  // namespace ingot::glsl
