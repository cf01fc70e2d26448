#include "tests/raster/test_stages.hpp"

#include <numeric>

#include "raster/program/native.hpp"
#include "reference/oracle/rasterizer.hpp"

namespace ingot::test {
namespace {

struct PassThrough {
  template <Lanes L>
  struct Attributes {
    Vec4<Float<L>> position;
    Vec4<Float<L>> value;

    void visit(auto& field) {
      field("Position", position);
      field("Value", value);
    }
  };

  template <Lanes L>
  struct Varyings {
    Vec4<Float<L>> smooth;
    Vec4<Float<L>> linear;
    Vec4<Float<L>> flat;

    void visit(auto& field) {
      field(smooth);
      field(linear, Interpolation::NoPerspective);
      field(flat, Interpolation::Flat);
    }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = in.position;
    return {in.value, in.value, in.value};
  }
};

template <Shown shown>
struct Show {
  static constexpr bool discards = shown == Shown::CutOut;
  static constexpr bool writes_depth = shown == Shown::DepthAndSecondColor;
  static constexpr int color_outputs = writes_depth ? 2 : 1;

  template <Lanes L>
  void operator()(const PassThrough::Varyings<L>& in, Fragment<L>& out,
                  const BuiltIns<L>& gl) const {
    out.color = in.smooth;
    if constexpr (shown == Shown::NoPerspective) out.color = in.linear;
    if constexpr (shown == Shown::Flat) out.color = in.flat;
    if constexpr (shown == Shown::FragCoord) out.color = gl.frag_coord;
    if constexpr (shown == Shown::Derived) {
      out.color = {dfdx(in.smooth.x), dfdy(in.smooth.x), select(gl.front_facing, 1.0F, 0.0F),
                   to_float(gl.primitive_id)};
    }
    if constexpr (discards) out.discard_if(in.smooth.x < 0.5F);
    if constexpr (writes_depth) {
      out.depth = in.smooth.y;
      out.further_colors[0] = in.linear;
    }
  }
};

}  // namespace

Mesh make_mesh(const std::vector<TestVertex>& vertices, std::vector<std::uint32_t> indices) {
  if (indices.empty()) {
    indices.resize(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  const std::span bytes = std::as_bytes(std::span(vertices));
  return {
      .attributes = {{.name = "Position"}, {.name = "Value", .offset_bytes = sizeof(Vec4<float>)}},
      .stride_bytes = sizeof(TestVertex),
      .vertex_count = static_cast<int>(vertices.size()),
      .vertex_data = {bytes.begin(), bytes.end()},
      .indices = std::move(indices)};
}

const NativeProgram& program_showing(Shown shown) {
  static const auto programs = []<int... i>(std::integer_sequence<int, i...>) {
    return std::array{make_native_program<PassThrough, Show<static_cast<Shown>(i)>>()...};
  }(std::make_integer_sequence<int, shown_count>());
  return programs.at(static_cast<std::size_t>(shown));
}

DrawCounters draw_with(Rasterizer rasterizer, const Framebuffer& framebuffer,
                       const std::vector<TestDraw>& draws) {
  const bool is_fast = rasterizer == Rasterizer::Fast;
  std::vector<DrawCall> calls;
  for (const TestDraw& each : draws) {
    const NativeProgram& program = program_showing(each.shown);
    calls.push_back(
        {(is_fast ? program.simd : program.plain).get(), &each.mesh, {}, each.state, each.ranges});
  }
  return is_fast ? draw(framebuffer, calls) : reference_draw(framebuffer, calls);
}

testing::AssertionResult same_bits(const Texture& expected, const Texture& actual) {
  const std::vector<std::uint32_t> wanted = expected.to_words();
  const std::vector<std::uint32_t> got = actual.to_words();
  const auto [at, other] = std::ranges::mismatch(wanted, got);
  if (at == wanted.end() && other == got.end()) return testing::AssertionSuccess();
  const auto texel = (at - wanted.begin()) / words_per_texel(expected.format());
  return testing::AssertionFailure()
         << fmt::format("texel ({}, {}) has {:08x}, not {:08x}", texel % expected.width(),
                        texel / expected.width(), *other, *at);
}

}  // namespace ingot::test
