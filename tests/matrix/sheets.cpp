#include "tests/matrix/sheets.hpp"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "passes/post/vertex_stages.hpp"
#include "raster/program/native.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/image_file.hpp"

namespace ingot {
namespace {

/// As in operands.glsl.
constexpr int tile_side = 24;
constexpr int tiles_in_a_row = 9;

constexpr const char* covering_vertex_stage = R"(#version 450
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

std::filesystem::path sheet_file(const std::string& name) {
  return INGOT_SOURCE_DIR "/tests/matrix/sheets/" + name;
}

ShaderSource stage_of(const std::vector<std::string>& files, const std::string& defines = "") {
  ShaderSource source{"#version 450\n" + defines, files};
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::ifstream stream(sheet_file(files[i]));
    source.text += fmt::format("#line 1 {}\n", i);
    source.text.append(std::istreambuf_iterator<char>(stream), {});
  }
  return source;
}

std::shared_ptr<const Mesh> numbered_triangles(int count, std::uint32_t first_vertex = 0) {
  Mesh mesh{.vertex_count = static_cast<int>(first_vertex) + 3 * count};
  mesh.indices.resize(std::size_t{3} * count);
  std::iota(mesh.indices.begin(), mesh.indices.end(), first_vertex);
  return std::make_shared<Mesh>(std::move(mesh));
}

/// Seeded texels, with all mip levels unless it holds integers.
std::shared_ptr<const Texture> noise(Format format, int width, int height) {
  std::mt19937 engine(1);  // NOLINT(cert-msc*): the goldens hold these.
  Texture texture(format, width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      // Exact, so that a host's rounding mode does not change it.
      const auto next = [&](int /*channel*/) {
        return static_cast<float>(engine() >> 8) / 0x1p24F;
      };
      texture.set_texel(x, y, make_vec<4>(next));
    }
  }
  return std::make_shared<Texture>(format == Format::R32i ? texture : texture.with_mipmaps());
}

Shaders tile_shaders(const std::string& name, Sharing sharing = Sharing::None) {
  return {.glsl = ProgramSource{{covering_vertex_stage, {"covering"}},
                                stage_of({"operands.glsl", "tiles.glsl", name + ".glsl"},
                                         sharing == Sharing::Operands ? "#define SHARED\n" : "")}};
}

/// A tile for each list of inputs.
Frame sheet_of(const std::string& name, Shaders shaders,
               const std::vector<std::vector<Input>>& inputs) {
  const auto tiles = static_cast<int>(inputs.size());
  Frame frame;
  const TargetId target =
      frame.add_target({.name = name,
                        .width = tile_side * std::min(tiles, tiles_in_a_row),
                        .height = tile_side * ((tiles - 1) / tiles_in_a_row + 1),
                        .format = Format::Rgba32f,
                        .clear_value = {0.25F, 0.5F, 0.75F, 1}});
  DrawPass pass{.colors = {target}};
  Draw draw{.shaders = std::make_shared<Shaders>(std::move(shaders)),
            .mesh = numbered_triangles(1),
            .uniforms = {{"SharedCells", {tile_side * tile_side}},
                         {"Short", std::vector(5, std::bit_cast<std::uint32_t>(0.5F))}}};
  for (int tile = 0; tile < tiles; ++tile) {
    draw.inputs = inputs[tile];
    draw.uniforms["Tile"] = {static_cast<std::uint32_t>(tile)};
    draw.state.viewport = Rect{tile % tiles_in_a_row * tile_side, tile / tiles_in_a_row * tile_side,
                               tile_side, tile_side};
    pass.draws.push_back(draw);
  }
  frame.passes.push_back({.name = name, .work = std::move(pass)});
  return frame;
}

/// A tile for each `case` in the file.
Frame sheet_of_cases(const std::string& name, const std::vector<Input>& inputs = {},
                     Sharing sharing = Sharing::None) {
  Shaders shaders = tile_shaders(name, sharing);
  std::vector<std::vector<Input>> tiles;
  while (shaders.glsl->fragment.text.find(fmt::format("case {}:", tiles.size())) !=
         std::string::npos) {
    tiles.push_back(inputs);
  }
  return sheet_of(name, std::move(shaders), tiles);
}

/// sampler_modes.glsl, bit for bit.
struct SamplerModesFragment {
  BoundSampler picture;

  explicit SamplerModesFragment(const Resources& resources)
      : picture(bind_sampler(resources, "Picture")) {}

  template <Lanes L>
  void operator()(const post::ScreenVaryings<L>& /*in*/, Fragment<L>& out,
                  const Vec2<Float<L>>& frag_xy) const {
    const Vec2<Int<L>> cell = to_int(frag_xy) % tile_side;
    const Vec2<Float<L>> place = to_float(cell);
    const Vec2<Float<L>> uv =
        select(cell.x < 2, (place - Vec2<float>{0, 6}) * 1e9F / (place.y - 12.0F),
               (place - 9.0F) * (place.y * place.y * 0.001F + 0.02F));
    const Vec4<Float<L>> at_level =
        texture_lod<L>(picture, {.uv = uv, .offset = Vec2<Int<L>>{3, -2}}, place.x * 0.2F - 1.0F);
    const Vec4<Float<L>> fetched = texture_fetch(picture, cell - Vec2<int>{2, 19}, 1);
    out.color = select(cell.y < 16, texture(picture, uv), select(cell.y < 20, at_level, fetched));
  }
};

}  // namespace

Frame functions_sheet(Sharing sharing) { return sheet_of_cases("functions", {}, sharing); }

Frame open_cases_sheet() {
  return sheet_of_cases(
      "open_cases", {{"Picture", noise(Format::Rgba8, 13, 9), {.mip_filter = MipFilter::Linear}},
                     {"OwnTarget", TargetId{0}}});
}

Frame constants_sheet() { return sheet_of_cases("constants"); }

Frame sampler_modes_sheet() {
  using enum Format;
  using enum Wrap;
  constexpr Filter nearest = Filter::Nearest;
  constexpr Filter linear = Filter::Linear;
  // The first nine are among those for which native stages have code of their own.
  const std::vector<std::pair<Format, SamplerState>> modes{
      {Rgba8, {}},
      {Rgba8, {linear, linear}},
      {Rgba8, {linear, linear, MipFilter::None, Repeat, Repeat}},
      {Rgba8, {nearest, nearest, MipFilter::Linear}},
      {Rgba8, {nearest, nearest, MipFilter::Linear, Repeat, Repeat}},
      {R16f, {}},
      {Rgba16f, {linear, linear}},
      {R32f, {}},
      {Depth24, {}},
      {Rgba8, {linear, nearest, MipFilter::Linear, MirroredRepeat, Repeat}},
      {Rgba8, {nearest, linear, MipFilter::Nearest, ClampToBorder, MirroredRepeat}},
      {Rgba32f, {linear, linear, MipFilter::Nearest, Repeat, ClampToBorder}},
      {Depth16, {nearest, linear, MipFilter::None, MirroredRepeat, ClampToEdge}},
      {Depth32f, {nearest, nearest, MipFilter::Linear, ClampToBorder, ClampToBorder}}};

  std::vector<std::vector<Input>> inputs;
  for (auto [format, state] : modes) {
    if (sampling::has_border(state)) state.border_color = {1.5F, 0.25F, -1, 0.75F};
    // Sides that are powers of two wrap in another way.
    const bool is_odd = inputs.size() % 2 == 1;
    inputs.push_back({{"Picture", noise(format, is_odd ? 13 : 16, is_odd ? 9 : 8), state}});
  }
  Shaders shaders = tile_shaders("sampler_modes");
  shaders.native = make_native_program<post::TriangleVertex, SamplerModesFragment>();
  return sheet_of("sampler_modes", std::move(shaders), inputs);
}

Frame lookups_sheet() {
  constexpr SamplerState smooth{Filter::Linear, Filter::Linear};
  constexpr SamplerState mipmapped{.mip_filter = MipFilter::Linear, .wrap_s = Wrap::Repeat};
  return sheet_of_cases("lookups", {{"Picture", noise(Format::Rgba8, 13, 9), mipmapped},
                                    {"Shadow", noise(Format::Depth24, 7, 5), smooth},
                                    {"Cube", noise(Format::Rgba16f, 3, 18), smooth},
                                    {"Buffer", noise(Format::R32i, 7, 5)}});
}

Frame triangles_sheet() {
  Frame frame;
  const auto add = [&](const char* name, Format format, const Vec4<float>& clear_value) {
    return frame.add_target(
        {.name = name, .width = 61, .height = 45, .format = format, .clear_value = clear_value});
  };
  constexpr Vec4<float> grey{0.3F, 0.3F, 0.3F, 1};
  DrawPass pass{.colors = {add("triangles_unorm", Format::Rgba8, grey),
                           add("triangles_half", Format::Rgba16f, grey),
                           add("triangles_float", Format::Rgba32f, grey)},
                .depth = add("triangles_depth", Format::Depth24, {1})};
  const auto shaders = std::make_shared<Shaders>(Shaders{
      ProgramSource{stage_of({"operands.glsl", "triangles.vert"}), stage_of({"triangles.frag"})}});

  // Each draw takes the next factors and equation, and the last ones do not blend.
  constexpr int factors = static_cast<int>(BlendFactor::SourceAlphaSaturate) + 1;
  constexpr int triangles_in_a_draw = 19;
  for (int i = 0; i < factors + 2; ++i) {
    DrawState state{.cull = static_cast<Cull>(i % 3),
                    .depth_compare = i % 4 == 0 ? Compare::LessEqual : Compare::Less,
                    .depth_write = true,
                    .depth_zero_to_one = i % 5 == 0,
                    .polygon_offset = i % 2 == 0 ? PolygonOffset{} : PolygonOffset{-1.3F, 7},
                    .blend_constant = {0.1F, 0.9F, 1.5F, 0.4F}};
    const BlendFunction function{static_cast<BlendFactor>(i % factors),
                                 static_cast<BlendFactor>(i * 7 % factors),
                                 static_cast<BlendEquation>(i % 5)};
    if (i < factors) state.colors.fill({Blend{function, {}}});
    pass.draws.push_back(
        {.shaders = shaders,
         .mesh = numbered_triangles(triangles_in_a_draw, 3 * triangles_in_a_draw * i),
         .state = state});
  }
  frame.passes.push_back({.name = "triangles", .work = std::move(pass)});
  return frame;
}

void expect_goldens(const Frame& sheet, Backend& backend) {
  backend.run(sheet);
  for (const Target& target : sheet.targets) {
    const GoldenResult result = check_golden(
        backend.read(target.name), sheet_file(target.name + extension_for(target.format)));
    EXPECT_TRUE(result.passed()) << result.message;
  }
}

}  // namespace ingot
