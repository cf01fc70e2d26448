// The order of the frame, what its chains see, and packs' own core shaders.
#include <fmt/format.h>

#include "passes/core/lightmap.hpp"
#include "tests/core/core_fixture.hpp"

namespace ingot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Window depth at a distance, with the near plane at 0.05 and the far one at 2048.
double depth_at_distance(double distance) {
  return (1 / 0.05 - 1 / distance) / (1 / 0.05 - 1.0 / 2048);
}

float middle_depth(const Texture& depth) { return depth.texel(test_width / 2, test_height / 2).x; }

const std::vector<Draw>& draws_of(const Frame& frame, std::string_view pass) {
  return std::get<DrawPass>(std::ranges::find(frame.passes, pass, &Pass::name)->work).draws;
}

class GameOrder : public CoreTest {
 protected:
  /// Something in every stage, given in the wrong order.
  FrameContent busy_frame() {
    using enum CorePipeline;
    FrameContent content{.spectator_effect = ResourceId{.path = "invert"}, .menu_open = true};
    for (const CorePipeline pipeline : {Gui, Weather, Clouds, TranslucentParticle, OpaqueParticle,
                                        TerrainTranslucent, Item, EntitySolid, TerrainSolid}) {
      content.batches.push_back(square(pipeline, 3));
    }
    content.batches[7].outline = opaque_white;
    content.batches.push_back(sky_batch());
    write_effect("mine", "color = vec4(1);");
    content.effects = {{{.path = "mine"}}};
    return content;
  }
};

TEST_F(GameOrder, Fancy) {
  EXPECT_THAT(
      pass_names_of(build(busy_frame())),
      ElementsAre("sky", "terrain", "entities", "outlines -> entity_outline", "translucent terrain",
                  "entity_outline", "particles", "clouds", "weather", "entity_outline -> main",
                  "mine", "clear depth", "invert", "blur", "gui"));
}

TEST_F(GameOrder, Fabulous) {
  FrameContent content = busy_frame();
  content.fabulous = true;
  EXPECT_THAT(
      pass_names_of(build(content)),
      ElementsAre("sky", "terrain", "depth -> item_entity", "entities", "entities -> item_entity",
                  "outlines -> entity_outline", "depth -> translucent",
                  "translucent terrain -> translucent", "entity_outline", "depth -> particles",
                  "particles", "particles -> particles", "clouds -> clouds", "weather -> weather",
                  "transparency", "entity_outline -> main", "mine", "clear depth", "invert", "blur",
                  "gui"));
}

TEST_F(GameOrder, From263ThereAreNoLayersAndEndOfFrameLeadsTheEffects) {
  game = parse_game_version("26.3");
  FrameContent content = busy_frame();
  content.fabulous = true;
  write_effect("end_of_frame", "color = vec4(1);");
  write_effect("also", "color = vec4(1);");
  content.effects.push_back({{.path = "also"}});
  EXPECT_THAT(
      pass_names_of(build(content)),
      ElementsAre("sky", "terrain", "opaque entities", "opaque particles", "oit depth bounds",
                  "oit_bounds -> oit_culled_bounds", "oit cull", "depth -> oit_cloud_depth",
                  "oit depth bounds of clouds", "oit transmittance", "oit transmittance of clouds",
                  "oit accumulate", "oit accumulate of clouds", "oit composite",
                  "outlines -> entity_outline", "entity_outline", "entity_outline -> main",
                  "end_of_frame", "mine", "also", "invert", "clear depth", "blur", "gui"));
}

TEST_F(GameOrder, ABareChainGetsNothingElse) {
  write_effect("end_of_frame", "color = vec4(1);");
  const FrameContent content{.background = plain_texture({1, 2, 3, 4}, test_width, test_height),
                             .fabulous = true,
                             .effects = {{{.path = "transparency"}}}};
  const Frame frame = build(content);
  EXPECT_THAT(pass_names_of(frame), ElementsAre("background", "transparency"));
  EXPECT_EQ(frame.passes.size(), 3);
}

TEST_F(CoreTest, EachLayerStartsFromTheDepthThatMainHadByThen) {
  using enum CorePipeline;
  const std::unique_ptr<Backend> backend = make_backend();
  backend->run(build(
      {.batches = {square(TerrainSolid, 8), square(EntitySolid, 4), square(OpaqueParticle, 2)},
       .fabulous = true}));
  const auto depth = [&](const char* target) { return middle_depth(backend->read(target)); };
  EXPECT_NEAR(depth("item_entity:depth"), depth_at_distance(8), 1e-6);
  EXPECT_NEAR(depth("translucent:depth"), depth_at_distance(4), 1e-6);
  EXPECT_NEAR(depth("particles:depth"), depth_at_distance(4), 1e-6);
  EXPECT_NEAR(depth("main:depth"), depth_at_distance(2), 1e-6);
  EXPECT_EQ(depth("clouds:depth"), 1);
}

TEST_F(CoreTest, FabulousShowsWaterBehindAnItemThatFancyHides) {
  FrameContent content{.background = plain_texture({0, 0, 0, 255}, test_width, test_height),
                       .batches = {square(CorePipeline::Item, 2, {255, 0, 0, 102}),
                                   square(CorePipeline::TerrainTranslucent, 4, {0, 0, 255, 255})}};
  EXPECT_LT(bytes_at(render(content))[2], 2);
  content.fabulous = true;
  // The air adds about one step of the fog's red.
  EXPECT_NEAR(bytes_at(render(content))[0], 0.4 * 252 + 1, 1);
  EXPECT_NEAR(bytes_at(render(content))[2], 0.6 * 252, 1.5);
}

TEST_P(EveryGame, NearerThingsHideFartherOnesAndEffectsSeeTheirDepth) {
  FrameContent content{.batches = {square(CorePipeline::TerrainSolid, 100, {255, 0, 0, 255}),
                                   square(CorePipeline::EntitySolid, 101, {0, 255, 0, 255})}};
  EXPECT_GT(bytes_at(render(content))[0], 240);
  const bool is_reversed = game.name == "26.3";
  const Texture depth = render(content, "main:depth");
  EXPECT_EQ(depth.texel(0, 0).x, is_reversed ? 0 : 1);
  // Reversed, it keeps a float's relative precision.
  EXPECT_NEAR(middle_depth(depth),
              is_reversed ? 1 - depth_at_distance(100) : depth_at_distance(100),
              is_reversed ? 2e-10 : 1e-6);

  content.batches = {square(CorePipeline::TerrainSolid, 0.2F)};
  const char* show_depth = "color = texelFetch(DepthSampler, ivec2(gl_FragCoord.xy), 0);";
  write_effect("mine", show_depth);
  content.effects = {{{.path = "mine"}}};
  EXPECT_EQ(bytes_at(render(content))[0], is_reversed ? 64 : 191);
  write_effect("creeper", show_depth);
  content.spectator_effect = ResourceId{.path = "creeper"};
  EXPECT_EQ(bytes_at(render(content))[0], is_reversed ? 64 : 255);
}

TEST_P(EveryGame, TheNearPlaneClipsAndTextWinsOverItsBackground) {
  EXPECT_EQ(bytes_at(render({.batches = {square(CorePipeline::TerrainSolid, 0.04F)}}))[0], 192);
  EXPECT_GT(bytes_at(render({.batches = {square(CorePipeline::TerrainSolid, 0.06F)}}))[0], 250);
  const FrameContent sign{.batches = {square(CorePipeline::TextPolygonOffset, 5, {255, 0, 0, 255}),
                                      square(CorePipeline::TextBackground, 5, {0, 0, 0, 255})}};
  EXPECT_GT(bytes_at(render(sign))[0], 240);
}

TEST_P(EveryGame, AGlowingEntityIsOutlinedThroughAWall) {
  Batch mob = square(CorePipeline::EntityCutoutNoCull, 9);
  mob.outline = VertexColor{0, 255, 0, 255};
  const Texture image = render_every_way(
      build({.background = plain_texture({0, 0, 0, 77}, test_width, test_height),
             .batches = {mob, square(CorePipeline::TerrainSolid, 1, {0, 0, 0, 255})}}));
  // The square's left edge lies between pixels 12 and 13.
  EXPECT_GT(bytes_at(image, 13)[1], 100);
  EXPECT_EQ(bytes_at(image, 12)[0], 0);
  EXPECT_EQ(bytes_at(image, 12)[3], 77);
  EXPECT_EQ(bytes_at(image)[1], 0);
  EXPECT_EQ(bytes_at(image, 5), (Bytes{0, 0, 0, 77}));
}

TEST_F(CoreTest, NeighboursShareABufferAndSortingMovesOnlyIndices) {
  std::vector<Batch> batches{square(CorePipeline::Item, 2), square(CorePipeline::EntitySolid, 1),
                             square(CorePipeline::Item, 5), square(CorePipeline::Item, 3)};
  for (Batch& batch : batches) batch.texture = batches.front().texture;
  const Frame frame = build({.batches = batches});
  const std::vector<Draw>& draws = draws_of(frame, "entities");
  ASSERT_EQ(draws.size(), 2);
  EXPECT_EQ(draws[0].mesh, batches[1].mesh);
  EXPECT_THAT(draws[1].mesh->indices,
              ElementsAre(4, 5, 6, 6, 7, 4, 8, 9, 10, 10, 11, 8, 0, 1, 2, 2, 3, 0));
}

TEST_F(CoreTest, WaterIsSortedFromTheCameraAndOnlyWhenThatMoves) {
  std::vector<EntityVertex> vertices = square_at(1);
  for (const EntityVertex& vertex : square_at(3)) vertices.push_back(vertex);
  Batch water = square(CorePipeline::TerrainTranslucent, 1);
  water.mesh = mesh_in(VertexFormat::Terrain, vertices);
  Assets assets({.game = game}, ignore_warning);
  GameRenderer renderer(assets);
  const auto mesh_at = [&](float z) {
    water.model_offset.z = z;
    GameFrame frame(state);
    renderer.add_passes(frame, {.batches = {water}});
    return draws_of(frame.frame(), "translucent terrain").front().mesh;
  };
  const std::shared_ptr<const Mesh> first = mesh_at(0);
  EXPECT_EQ(first->indices.front(), 4);
  EXPECT_EQ(mesh_at(0), first);
  EXPECT_EQ(mesh_at(10)->indices.front(), 0);
}

TEST_F(CoreTest, ABatchThatDoesNotSuitItsPipelineIsRefused) {
  const auto error_for = [&](const Batch& batch) {
    return error_from([&] { return build({.batches = {batch}}); });
  };
  Batch batch = square(CorePipeline::Text, 1);
  batch.pipeline = CorePipeline::OpaqueParticle;
  EXPECT_THAT(error_for(batch),
              HasSubstr("'opaque_particle' pipeline has vertices of another format"));
  batch.texture = nullptr;
  EXPECT_THAT(error_for(batch), HasSubstr("has no texture"));
  EXPECT_THAT(error_for({CorePipeline::Gui}), HasSubstr("has no mesh"));
  EXPECT_THAT(error_from([] { return quad_mesh(std::vector<PositionVertex>(5)); }),
              HasSubstr("not whole quads"));
}

TEST_F(CoreTest, APacksVertexShaderCanMoveAQuadToAPixelByItsVertexId) {
  write("shaders/core/particle.vsh", R"(#version 150
#moj_import <minecraft:globals.glsl>
in vec4 Color;
out float sphericalVertexDistance, cylindricalVertexDistance;
out vec2 texCoord0;
out vec4 vertexColor;
void main() {
    int corner = gl_VertexID % 4;
    vec2 pixel = vec2(gl_VertexID / 4 + corner / 2, corner == 0 || corner == 3);
    gl_Position = vec4(pixel / ScreenSize * 2.0 - 1.0, 0.0, 1.0);
    sphericalVertexDistance = cylindricalVertexDistance = 0.0;
    texCoord0 = vec2(0.0);
    vertexColor = Color;
})");
  std::vector<Batch> batches{square(CorePipeline::TranslucentParticle, 1, {1, 2, 3, 255}),
                             square(CorePipeline::TranslucentParticle, 2, {4, 5, 6, 255})};
  batches[1].texture = batches[0].texture;
  const Texture layer = render({.batches = batches, .fabulous = true}, "particles");
  EXPECT_EQ(bytes_at(layer, 0, 0), (Bytes{1, 2, 3, 255}));
  EXPECT_EQ(bytes_at(layer, 1, 0), (Bytes{4, 5, 6, 255}));
  EXPECT_EQ(bytes_at(layer, 2, 0), (Bytes{0, 0, 0, 0}));
  EXPECT_EQ(bytes_at(layer), (Bytes{0, 0, 0, 0}));
}

TEST_F(CoreTest, NativeStagesRunOnlyForTheBuiltInText) {
  const auto is_native = [&](CorePipeline pipeline) {
    return draws_of(build({.batches = {square(pipeline, 1)}}), "gui")
        .front()
        .shaders->native.has_value();
  };
  const Assets assets({.game = game}, ignore_warning);
  const auto built_in = [&](const char* path) {
    return assets.packs().read({.path = path}, {}).bytes;
  };

  std::string with_crlf;
  for (const char c : built_in("shaders/core/gui.fsh"))
    with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
  write("shaders/core/gui.fsh", with_crlf);
  EXPECT_TRUE(is_native(CorePipeline::Gui));

  write("shaders/include/fog.glsl", built_in("shaders/include/fog.glsl") + "const int mine = 1;\n");
  EXPECT_TRUE(is_native(CorePipeline::Gui));
  EXPECT_FALSE(is_native(CorePipeline::GuiText));

  write("shaders/core/gui.fsh",
        "#version 150\nout vec4 c;\nvoid main() { c = vec4(0.2, 0, 0, 1); }");
  EXPECT_FALSE(is_native(CorePipeline::Gui));
  EXPECT_EQ(bytes_at(render({.batches = {square(CorePipeline::Gui, 1)}})), (Bytes{51, 0, 0, 255}));
}

TEST_P(EveryGame, APacksLightmapShaderLightsTheWorld) {
  const char* before = "float SkyFactor, BlockFactor, NightVision, Darkness, Boss";
  if (game.name != "26.3")
    before = "float Ambient, SkyFactor, BlockFactor, NightVision, Darkness, Boss";
  if (game.name == "1.21.6") {
    before = "float Ambient, SkyFactor, BlockFactor; int Bright; float NightVision, Darkness, Boss";
  }
  write("shaders/core/lightmap.fsh", fmt::format(R"(#version 330
#extension GL_ARB_separate_shader_objects : require
layout(std140) uniform LightmapInfo {{ {}; float Brightness; }};
layout(location = 0) in vec2 texCoord;
layout(location = 0) out vec4 light;
void main() {{ light = vec4(texCoord.x, SkyFactor * 0.2, Brightness * 0.8, 1); }})",
                                                 before));
  const Bytes seen = bytes_at(render({.batches = {square(CorePipeline::Text, 0.1F)}}));
  EXPECT_EQ(seen, (Bytes{247, 51, 102, 255}));
}

TEST_F(CoreTest, ABrokenCoreShaderIsNamedAtItsLine) {
  write("shaders/core/sky.fsh", "#version 150\nout vec4 c;\nvoid main() { c = missing; }");
  EXPECT_THAT(error_from([&] { return render({.batches = {sky_batch()}}); }),
              HasSubstr("core/sky.fsh:3"));
}

}  // namespace
}  // namespace ingot
