// What differs between the versions' core shaders, seen as a pack sees it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "glsl/front/link.hpp"
#include "passes/core/lightmap.hpp"
#include "passes/core/program_loader.hpp"
#include "tests/core/core_fixture.hpp"

namespace ingot {
namespace {

class Generations : public CoreTest {
 protected:
  void play(const char* name) { game = parse_game_version(name); }

  /// Replaces a fragment shader by one that writes `color`.
  void paint(const std::string& shader, std::string_view declarations, std::string_view color) {
    write(fmt::format("shaders/core/{}.fsh", shader),
          fmt::format("#version 150\n{}\nout vec4 c;\nvoid main() {{ c = {}; }}", declarations,
                      color));
  }

  Bytes seen(CorePipeline pipeline, float distance = 2) {
    return bytes_at(render({.batches = {square(pipeline, distance)}}));
  }
};

TEST_F(Generations, EachHasItsOwnNameForAShader) {
  struct Case {
    const char* game;
    CorePipeline pipeline;
    const char* shader;
  };
  using enum CorePipeline;
  int red = 0;
  for (const auto& [name, pipeline, shader] :
       std::vector<Case>{{"1.17", Gui, "position_color"},
                         {"1.20", Gui, "rendertype_gui"},
                         {"1.21.2", Gui, "gui"},
                         {"1.21", GuiTextured, "position_tex"},
                         {"1.21.2", GuiTextured, "position_tex_color"},
                         {"1.21", TerrainCutout, "rendertype_cutout"},
                         {"1.21.2", TerrainCutout, "terrain"},
                         {"1.20.4", Clouds, "position_tex_color_normal"},
                         {"1.21.11", Clouds, "rendertype_clouds"},
                         {"1.21", Item, "rendertype_entity_translucent_cull"},
                         {"1.21.11", Item, "rendertype_item_entity_translucent_cull"},
                         {"1.21.11", ItemCutout, "entity"},
                         {"26.1", ItemCutout, "item"},
                         {"26.1", Text, "rendertype_text"},
                         {"26.2", Text, "text"},
                         {"26.2", TextBackground, "text_background"}}) {
    play(name);
    paint(shader, "", fmt::format("vec4({} / 255.0, 0, 0, 1)", ++red));
    EXPECT_EQ(seen(pipeline), (Bytes{red, 0, 0, 255})) << shader << " in " << name;
  }
  play("1.16.5");
  EXPECT_EQ(seen(Gui), (Bytes{255, 255, 255, 255})) << "no pack can replace the fixed functions";
}

TEST_F(Generations, AProgramFileChoosesTheShadersAndWhichUniformsAreSet) {
  play("1.20.1");
  state.clock.ticks = 4800;
  const char* uniforms = "uniform float GameTime; uniform float Mine;";
  paint("rendertype_solid", uniforms, "vec4(GameTime, Mine, 0, 1)");
  EXPECT_EQ(seen(CorePipeline::TerrainSolid), (Bytes{0, 0, 0, 255}));

  paint("mine", uniforms, "vec4(GameTime, Mine, 1, 1)");
  write("shaders/core/rendertype_solid.json", R"({
    "vertex": "rendertype_solid", "fragment": "mine", "uniforms": [
      {"name": "ModelViewMat", "type": "matrix4x4", "count": 16, "values": [0]},
      {"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": [0]},
      {"name": "GameTime", "type": "float", "count": 1, "values": [1]},
      {"name": "Mine", "type": "float", "count": 1, "values": [0.4]}]})");
  EXPECT_EQ(seen(CorePipeline::TerrainSolid), (Bytes{51, 102, 255, 255}));

  play("1.21.5");
  paint("terrain", uniforms, "vec4(GameTime, Mine, 0, 1)");
  EXPECT_EQ(seen(CorePipeline::TerrainSolid), (Bytes{51, 0, 0, 255}));
}

TEST_F(Generations, AProgramFilesBlendCountsUpTo1206) {
  paint("rendertype_gui", "", "vec4(0.2, 0, 0, 1)");
  write("shaders/core/rendertype_gui.json", R"({
    "blend": {"func": "add", "srcrgb": "one", "dstrgb": "one"},
    "vertex": "rendertype_gui", "fragment": "rendertype_gui", "uniforms": [
      {"name": "ModelViewMat", "type": "matrix4x4", "count": 16, "values": [0]},
      {"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": [0]}]})");
  play("1.20.6");
  EXPECT_EQ(seen(CorePipeline::Gui)[0], 192 + 51);
  play("1.21");
  EXPECT_EQ(seen(CorePipeline::Gui)[0], 51);
}

TEST_F(Generations, EntitiesComeTurnedToTheCameraBefore1205) {
  // Looking west at a square 5 blocks away.
  facing.yaw_degrees = 90;
  std::vector<EntityVertex> vertices = square_at(5);
  for (EntityVertex& v : vertices) v.position = {v.position.z, v.position.y, -v.position.x};
  const Batch wall{CorePipeline::EntitySolid, quad_mesh(vertices), plain_texture({})};
  write("shaders/core/rendertype_entity_solid.vsh", R"(#version 150
uniform mat4 ProjMat, ModelViewMat;
uniform mat3 IViewRotMat;
in vec3 Position;
out vec4 told;
void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1);
    told = vec4(vec2(Position.z, (IViewRotMat * Position).x) / -25.0, ModelViewMat[0].x, 1);
})");
  paint("rendertype_entity_solid", "in vec4 told;", "told");
  play("1.17");
  EXPECT_EQ(bytes_at(render({.batches = {wall}})), (Bytes{51, 0, 255, 255}));
  play("1.20.4");
  EXPECT_EQ(bytes_at(render({.batches = {wall}})), (Bytes{51, 51, 255, 255}));
  play("1.20.5");
  EXPECT_THAT(bytes_at(render({.batches = {wall}})),
              testing::ElementsAre(testing::Le(2), 0, 0, 255));
}

TEST_F(Generations, FogIsASphereFromThreeQuartersOfTheWayIn117) {
  play("1.17");
  // The square's corners are 168 blocks away, halfway from 144 to 192.
  const Batch black = square(CorePipeline::TerrainSolid, 168 / std::sqrt(1.5F), {0, 0, 0, 255});
  EXPECT_NEAR(bytes_at(render({.batches = {black}}))[0], 96, 1);
}

TEST_F(Generations, ChunkSectionHoldsTheViewAndTheSectionsPlaceIn12111) {
  play("1.21.11");
  paint("terrain",
        "layout(std140) uniform ChunkSection { mat4 view; float seen; ivec2 size; ivec3 place; };",
        "vec4(vec3(place.xy, size.y) / 255.0, seen * view[1].y)");
  state.camera_position = {32.25F, 64.5F, 0};
  Batch section = square(CorePipeline::TerrainSolid, 10);
  section.model_offset = {-0.25F, -0.5F, 0};
  EXPECT_EQ(bytes_at(render({.batches = {section}})), (Bytes{32, 64, 1, 255}));
}

TEST_P(EveryCoreSet, ACloudsSideIsShadedAndBlended) {
  const Texture image =
      render({.background = plain_texture({0, 0, 0, 255}, test_width, test_height),
              .batches = {square(CorePipeline::Clouds, 20)}});
  // From 1.21.6 it fades over 480 blocks; its corners are at (6, 2, 20).
  const double fade = game.pack_format >= 63 ? 1 - std::sqrt(440) / 480 : 1;
  EXPECT_NEAR(bytes_at(image)[0], 255 * 0.8 * 0.8 * fade, 1);
}

TEST_F(Generations, ALineIsTwoAndAHalfPixelsWide) {
  const std::array ends{LineVertex{{0, -1, -4}, {0, 0, 0, 255}, {0, 127, 0}},
                        LineVertex{{0, 1, -4}, {0, 0, 0, 255}, {0, 127, 0}}};
  for (const char* name : {"1.17", "1.21.6", "1.21.11"}) {
    play(name);
    const Texture image = render({.batches = {{CorePipeline::Lines, line_mesh(ends)}}});
    // It covers x from 17.75 to 20.25.
    for (int x = 16; x < 22; ++x) EXPECT_EQ(bytes_at(image, x)[0] < 9, x == 18 || x == 19) << name;
  }
}

class AnyOrder : public Generations {
 protected:
  AnyOrder() { play("26.3"); }

  static FrameContent over_black(std::vector<Batch> batches) {
    return {.background = plain_texture({0, 0, 0, 255}, test_width, test_height),
            .batches = std::move(batches),
            .fabulous = true};
  }
};

TEST_F(AnyOrder, TheNearerOfTwoPanesCoversTheFartherWhicheverIsDrawnFirst) {
  const VertexColor red{255, 0, 0, 102};
  const VertexColor blue{0, 0, 255, 153};
  using enum CorePipeline;
  for (const auto& [nearer, farther] : {std::pair(TerrainTranslucent, TranslucentParticle),
                                        {TranslucentParticle, TerrainTranslucent}}) {
    const Frame frame = build(over_black({square(nearer, 0.5F, red), square(farther, 1, blue)}));
    const Bytes pixel = bytes_at(render_every_way(frame));
    // Together they cover 1 - 0.6 * 0.4. The game takes an eighth too little of the farther pane
    // out of its own absorbance, which leaves it a little dimmer than sorting would.
    const double behind = 0.6 * 0.6 * std::pow(0.4, 1 / 8.0);
    EXPECT_NEAR(pixel[0], 255 * 0.76 * 0.4 / (0.4 + behind), 2);
    EXPECT_NEAR(pixel[2], 255 * 0.76 * behind / (0.4 + behind), 2);
  }
}

TEST_F(AnyOrder, OpaqueThingsHideAndMainGetsTheNearestDepth) {
  using enum CorePipeline;
  const Batch pane = square(TerrainTranslucent, 4, {0, 0, 255, 153});
  EXPECT_LT(bytes_at(render(over_black({pane, square(TerrainSolid, 2, {0, 0, 0, 255})})))[2], 2);
  EXPECT_LT(bytes_at(render(over_black({pane, square(Text, 2, {0, 0, 0, 255})})))[2], 2);
  const Texture depth = render(over_black({pane, square(TerrainSolid, 8)}), "main:depth");
  EXPECT_NEAR(depth.texel(test_width / 2, test_height / 2).x, 0.05 / 4, 1e-4);
}

TEST_P(SlowEveryCoreSet, EveryProgramOfTheStandInLinksAndReadsOnlyItsAttributes) {
  Assets assets({.game = game}, ignore_warning);
  std::set<std::string> names;
  std::set<const Shaders*> linked;
  for (const CoreProgram& program : core_programs(game)) {
    EXPECT_TRUE(names.insert(program.name).second) << program.name;
    const std::string error = error_from([&] {
      const LoadedCoreProgram loaded = load_core_program(assets, program);
      if (!linked.insert(loaded.shaders.get()).second) return 0;
      for (const auto& attribute :
           glsl::compile_and_link(*loaded.shaders->glsl).interface.attributes) {
        EXPECT_THAT(program.attributes, testing::Contains(attribute.name)) << program.name;
      }
      return 0;
    });
    EXPECT_EQ(error, "no error") << program.name;
  }
}

TEST_P(SlowEveryCoreSet, TheStandInsLightmapShaderGivesTheFixedLightmap) {
  // A pack of 26.3 could not import the stand-in's parts as it does.
  if (game.lightmap == LightmapLayout::NoShader || game.dialect == GlslDialect::Vulkan) return;
  const Assets assets({.game = game}, ignore_warning);
  write("shaders/core/lightmap.fsh",
        assets.packs().read({.path = "shaders/core/lightmap.fsh"}, {}).bytes);
  const Texture drawn = render({.batches = {square(CorePipeline::Text, 1)}}, "lightmap");
  const Texture fixed = noon_lightmap(game);
  for (int i = 0; i < lightmap_side * lightmap_side; ++i) {
    for (int c = 0; c < 4; ++c) {
      ASSERT_NEAR(bytes_at(drawn, i % 16, i / 16)[c], bytes_at(fixed, i % 16, i / 16)[c], 1) << i;
    }
  }
}

}  // namespace
}  // namespace ingot
