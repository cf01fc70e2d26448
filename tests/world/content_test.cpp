// Entities, text and art. Expected values are worked from the game's rules, as the comments show.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "passes/core/mesh_edits.hpp"
#include "passes/pack/png.hpp"
#include "passes/world/scene_batches.hpp"
#include "passes/world/text_layout.hpp"
#include "tests/support/corpus.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"
#include "tests/world/batch_reading.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The exit status is 0 on success. Messages go to errors.txt.
int run_painter(const TemporaryFolder& folder, const std::filesystem::path& source) {
  const std::string command =
      fmt::format("'{}' '{}' '{}' 2>'{}'", INGOT_PAINTER, (folder / "out").string(),
                  source.string(), (folder / "errors.txt").string());
  return std::system(command.c_str());
}

TEST(Exhibits, AreThereOnlyForTheShadersThatAPackReplaces) {
  TemporaryFolder pack;
  pack.write("assets/minecraft/shaders/core/rendertype_lines.json", "{}");
  pack.write("assets/minecraft/shaders/core/position_tex.vsh", "");
  const auto added_in = [&](const char* game) {
    Assets assets({.packs = {pack.path()}, .game = parse_game_version(game)}, ignore_warning);
    const GameState state{
        .width = 320, .height = 240, .render_distance_chunks = 1, .game = assets.packs().game()};
    SceneBatches content(assets);
    std::vector<Batch> batches = content.build({.exhibits = true}, state);
    batches.erase(batches.begin(), batches.begin() + std::ssize(content.build({}, state)));
    return batches;
  };
  using enum CorePipeline;
  const auto is = [](CorePipeline pipeline) { return testing::Field(&Batch::pipeline, pipeline); };
  const std::vector<Batch> batches = added_in("1.20.1");
  ASSERT_THAT(batches, ElementsAre(is(Lines), is(Crosshair), is(GuiTextured), is(GuiTextured)));
  EXPECT_EQ(batches[0].mesh->vertex_count, 12 * 4);
  // The hotbar is 182 by 22, in the middle of the bottom edge.
  const Vec3<float> corner = vertex_position(*batches[2].mesh, 0);
  EXPECT_THAT((std::array{corner.x, corner.y, corner.z}), ElementsAre(69, 218, -90));
  EXPECT_THAT(added_in("1.21.6"), testing::IsEmpty());
}

TEST(Painter, ReproducesEveryCommittedTexture) {
  const TemporaryFolder folder;
  for (const auto& source : std::filesystem::directory_iterator(source_folder() / "tools/art")) {
    if (source.path().extension() != ".art") continue;
    ASSERT_EQ(run_painter(folder, source.path()), 0) << read_file(folder / "errors.txt");
  }
  const auto pictures_in = [](const std::filesystem::path& root, const std::string& under) {
    std::vector<std::filesystem::path> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / under)) {
      if (entry.path().extension() == ".png")
        found.push_back(entry.path().lexically_relative(root));
    }
    return found;
  };
  const auto painted = pictures_in(folder / "out", "data");
  EXPECT_THAT(painted, testing::IsSupersetOf(pictures_in(source_folder(), "data/base")));
  for (const std::filesystem::path& name : painted) {
    const Texture fresh = read_png(folder / "out" / name, FirstRow::Top).texture;
    const Texture committed = read_png(source_folder() / name, FirstRow::Top).texture;
    EXPECT_TRUE(fresh.width() == committed.width() && fresh.to_words() == committed.to_words())
        << name << " is out of date: build the target 'art'";
  }
}

TEST(Painter, PaintsRowsAndBoxesAndNamesTheLineOfAFault) {
  TemporaryFolder folder;
  const std::string source =
      "picture p 3 2\ncolors r=ff0000 b=0000ff80\nfill 2 2 r\nat 0 1\n| .bb\n";
  ASSERT_EQ(run_painter(folder, folder.write("good.art", source)), 0);
  EXPECT_THAT(read_png(folder / "out/p.png", FirstRow::Top).texture.to_words(),
              ElementsAre(0xff0000ff, 0xff0000ff, 0, 0xff0000ff, 0x80ff0000, 0x80ff0000));
  EXPECT_NE(run_painter(folder, folder.write("bad.art", source + "| r\n")), 0);
  EXPECT_THAT(read_file(folder / "errors.txt"), HasSubstr("bad.art:6: error: this paints outside"));
}

class SceneContent : public testing::Test {
 protected:
  /// Adds a pack below those added before. Its files are under assets/minecraft.
  void add_pack(const std::map<std::string, std::string>& files, const std::string& art = "") {
    const std::filesystem::path name = std::to_string(options.packs.size());
    folder.write("out" / name / "pack.mcmeta",
                 R"({"pack": {"description": "", "pack_format": 64}})");
    for (const auto& [path, bytes] : files) {
      folder.write("out" / name / "assets/minecraft" / path, bytes);
    }
    const std::string source = "folder " + name.string() + "/assets/minecraft/textures\n" + art;
    ASSERT_EQ(run_painter(folder, folder.write("pack.art", source)), 0);
    options.packs.push_back(folder / "out" / name);
  }

  Assets open_assets() {
    return {options, [this](const Warning& warning) { warnings.push_back(warning.code); }};
  }

  void add(const Entity& entity) { scene.entities.push_back(std::make_shared<Entity>(entity)); }

  std::vector<Batch> build() {
    Assets assets = open_assets();
    return SceneBatches(assets).build(scene, {.width = 854, .height = 480});
  }

  std::vector<float> line_widths(const std::string& text, float max_width = 1000) {
    Assets assets = open_assets();
    Font font(assets, {{.path = "default"}});
    std::vector<float> widths;
    for (const TextLine& line : lay_out_text(font, text, 0, {}, max_width).lines) {
      widths.push_back(line.width);
    }
    return widths;
  }

  TemporaryFolder folder;
  PackOptions options;
  std::vector<std::string> warnings;
  Scene scene{.world = false, .camera = {.eye_height = 1.5F}};
};

TEST_F(SceneContent, ParticleFacesTheCameraFromItsBottomRight) {
  // Facing west, north (-z) is on the right.
  scene.camera.yaw = 90;
  add({.kind = Particle{.color = 0xFBFE0102, .size = 0.25F},
       .position = {-3, 2, 1},
       .light = {3, 7}});
  const std::vector<Batch> batches = build();
  ASSERT_EQ(batches.size(), 1);
  EXPECT_EQ(batches[0].pipeline, CorePipeline::TranslucentParticle);
  const auto vertices = vertices_of<ParticleVertex>(batches[0]);
  expect_positions(
      vertices, 0,
      {{-3, 0.25F, 0.75F}, {-3, 0.75F, 0.75F}, {-3, 0.75F, 1.25F}, {-3, 0.25F, 1.25F}});
  std::vector<float> uvs;
  for (const ParticleVertex& vertex : vertices) {
    uvs.insert(uvs.end(), {vertex.uv.x, vertex.uv.y});
    EXPECT_THAT(vertex.color, ElementsAre(0xFE, 1, 2, 0xFB));
    EXPECT_THAT(vertex.light, ElementsAre(48, 112));
  }
  EXPECT_THAT(uvs, ElementsAre(1, 1, 1, 0, 0, 0, 0, 1));
}

TEST_F(SceneContent, ParticleLiesFlatUnderACameraThatLooksDown) {
  // South is then up on the screen, and west on the right.
  scene.camera.pitch = 90;
  add({.kind = Particle{.size = 1, .translucent = false}});
  const Batch batch = build().at(0);
  EXPECT_EQ(batch.pipeline, CorePipeline::OpaqueParticle);
  expect_positions(vertices_of<ParticleVertex>(batch), 0,
                   {{-1, -1.5F, -1}, {-1, -1.5F, 1}, {1, -1.5F, 1}, {1, -1.5F, -1}});
}

TEST_F(SceneContent, TextDisplayStandsOnItsPositionAtFortyPixelsToABlock) {
  // "Hi" is 6 + 2 wide and "i" 2, so w = 8 and h = 19. At yaw 0, the pixel (x, y) lies at
  // ((x + 1 - w / 2) / 40, (h - y) / 40) from the position, which is (1, 0.5, 3) from the eye.
  add({.kind = TextDisplay{.text = "Hi\ni", .color = 0x80102030}, .position = {1, 2, 3}});
  const std::vector<Batch> batches = build();
  ASSERT_EQ(batches.size(), 2);
  EXPECT_EQ(batches[0].pipeline, CorePipeline::TextBackground);
  const auto box = vertices_of<TextBackgroundVertex>(batches[0]);
  expect_positions(box, 0, {{0.9F, 1, 3}, {0.9F, 0.5F, 3}, {1.125F, 0.5F, 3}, {1.125F, 1, 3}});
  EXPECT_THAT(box[0].color, ElementsAre(0, 0, 0, 0x40));

  EXPECT_EQ(batches[1].pipeline, CorePipeline::TextPolygonOffset);
  const auto glyphs = vertices_of<TextVertex>(batches[1]);
  ASSERT_EQ(glyphs.size(), 12);
  expect_positions(
      glyphs, 0,
      {{0.925F, 0.975F, 3}, {0.925F, 0.775F, 3}, {1.125F, 0.775F, 3}, {1.125F, 0.975F, 3}});
  expect_positions(glyphs, 4, {{1.075F, 0.975F, 3}});
  // Centred: at the pixel (3, 10).
  expect_positions(glyphs, 8, {{1, 0.725F, 3}});
  EXPECT_THAT(glyphs[0].color, ElementsAre(0x10, 0x20, 0x30, 0x80));
  EXPECT_THAT(glyphs[0].light, ElementsAre(0, 240));
}

TEST_F(SceneContent, BillboardedTextReadsFromTheCameraAndLiesInFrontOfItsShadow) {
  // Facing south, x falls to the right. w = 2 and h = 9.
  add({.kind = TextDisplay{.pose = {.billboard = Billboard::Center, .scale = {40, 40, 40}},
                           .text = "i",
                           .background = 0,
                           .see_through = true,
                           .shadow = true},
       .position = {0, 1.5F, 5}});
  const std::vector<Batch> batches = build();
  ASSERT_EQ(batches.size(), 1);
  EXPECT_EQ(batches[0].pipeline, CorePipeline::TextSeeThrough);
  const auto glyphs = vertices_of<TextVertex>(batches[0]);
  expect_positions(glyphs, 0, {{-1, 8, 5}, {-1, 0, 5}, {-9, 0, 5}, {-9, 8, 5}, {0, 9, 4.97F}});
  EXPECT_THAT(glyphs[0].color, ElementsAre(63, 63, 63, 255));
}

TEST_F(SceneContent, GuiTextFollowsTheMenuShadeAndItsOwnBox) {
  scene.menu_open = true;
  scene.gui_text = {
      {.text = "a l\nb", .x = 10, .y = 20, .background = 0x80000000, .shadow = false}};
  const std::vector<Batch> batches = build();
  ASSERT_EQ(batches.size(), 3);
  // 854x480 has a GUI scale of 2.
  expect_positions(vertices_of<PositionTexColorVertex>(batches[0]), 1,
                   {{0, 240, 0}, {427, 240, 0}});
  // The first line is 6 + 4 + 3 wide, and lines are 9 apart.
  expect_positions(vertices_of<PositionColorVertex>(batches[1]), 0,
                   {{9, 19, 0}, {9, 38, 0}, {23, 38, 0}, {23, 19, 0}});
  const auto glyphs = vertices_of<TextVertex>(batches[2]);
  ASSERT_EQ(glyphs.size(), 12);
  expect_positions(glyphs, 4, {{20, 20, 0}, {20, 28, 0}, {28, 28, 0}, {28, 20, 0}, {10, 29, 0}});
  EXPECT_THAT(glyphs[0].light, ElementsAre(240, 240));
}

TEST_F(SceneContent, FormattingCodesColourThickenSlantAndUnderline) {
  scene.gui_text = {
      {.text = "§c§li§r§oi§r§n ", .x = 0, .y = 0, .color = 0x80FFFFFF, .shadow = false}};
  const auto glyphs = vertices_of<TextVertex>(build().at(0));
  ASSERT_EQ(glyphs.size(), 16);
  EXPECT_THAT(glyphs[0].color, ElementsAre(0xFF, 0x55, 0x55, 0x80));
  EXPECT_THAT(glyphs[8].color, ElementsAre(0xFF, 0xFF, 0xFF, 0x80));
  // Bold is drawn twice, a pixel apart and a tenth larger, and advances one more.
  expect_positions(glyphs, 3, {{8.1F, -0.1F, 0}, {0.9F, -0.1F, 0}});
  // Italic leans a pixel each way.
  expect_positions(glyphs, 8, {{4, 0, 0}, {2, 8, 0}});
  expect_positions(glyphs, 12, {{5, 9, 0}, {9, 9, 0}, {9, 8, 0}, {5, 8, 0}});
}

TEST_F(SceneContent, GlyphsAdvanceAsTheGamesDo) {
  const std::map<float, std::string> narrow_or_wide{
      {2, "!',.:;i|"}, {3, "`l"}, {4, " \"()*I[]t{}"}, {5, "<>fk"}, {7, "@~"}};
  std::string lines;
  std::vector<float> expected;
  for (char character = ' '; character <= '~'; ++character) {
    lines += {character, '\n'};
    expected.push_back(6);
    for (const auto& [advance, characters] : narrow_or_wide) {
      if (characters.find(character) != std::string::npos) expected.back() = advance;
    }
  }
  lines.pop_back();
  EXPECT_EQ(line_widths(lines), expected);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(SceneContent, LinesBreakAtTheLastSpaceOrElseInsideTheWord) {
  EXPECT_THAT(line_widths("aa aa aa", 28), ElementsAre(28, 12));
  EXPECT_THAT(line_widths("aa aa aa", 27), ElementsAre(12, 12, 12));
  EXPECT_THAT(line_widths("aaaaa", 13), ElementsAre(12, 12, 6));
  EXPECT_THAT(line_widths("aa", 1), ElementsAre(6, 6));
  EXPECT_THAT(line_widths("a\n\na\n"), ElementsAre(6, 0, 6, 0));
  EXPECT_THAT(line_widths(""), testing::IsEmpty());
}

TEST_F(SceneContent, HigherPacksGlyphsWinAndTheRestShowThrough) {
  add_pack({{"font/default.json", R"({"providers": [{"type": "space", "advances": {"a": 20}}]})"}});
  add_pack(
      {{"font/default.json", R"({"providers": [{"type": "space", "advances": {"a": 30, "b": -2}},
                                      {"type": "space", "advances": {"b": 40}}]})"}});
  EXPECT_THAT(line_widths("a\nab\nc"), ElementsAre(20, 18, 6));
}

TEST_F(SceneContent, PackBitmapIsScaledToItsHeightAndHungFromItsAscent) {
  add_pack({{"font/icons.json", R"({"providers": [{"type": "bitmap", "file": "icons.png",
                                    "height": 6, "ascent": 5, "chars": ["x\ue000"]}]})"}},
           "picture icons 8 2\ncolors r=ff0000 g=00ff00\n| ....r\n| .....g\n");
  scene.gui_text = {{.text = "\ue000\ue000",
                     .x = 0,
                     .y = 0,
                     .shadow = false,
                     .font = Reference{{.path = "icons"}}}};
  const Batch batch = build().at(0);
  const auto glyphs = vertices_of<TextVertex>(batch);
  // A cell of 4x2 at three times its size, 7 - 5 from the top. Two columns are inked: 2 * 3 + 1.
  expect_positions(glyphs, 0, {{0, 2, 0}, {0, 8, 0}, {12, 8, 0}, {12, 2, 0}, {7, 2, 0}});
  ASSERT_EQ(batch.texture->width(), 256);
  const int left = static_cast<int>(glyphs[0].uv.x * 256);
  const int top = static_cast<int>(glyphs[0].uv.y * 256);
  EXPECT_NEAR(glyphs[2].uv.x * 256, left + 3.99, 1e-4);
  EXPECT_NEAR(glyphs[2].uv.y * 256, top + 1.99, 1e-4);
  EXPECT_EQ(batch.texture->words().row(top)[left], 0xff0000ff);
  EXPECT_EQ(batch.texture->words().row(top + 1)[left + 1], 0xff00ff00);
}

TEST_F(SceneContent, UnknownCharacterIsABoxAndOneWarning) {
  EXPECT_THAT(line_widths("\u4e16\u4e16"), ElementsAre(12));
  EXPECT_THAT(warnings, ElementsAre("missing-glyph"));
}

TEST_F(SceneContent, BadFontsAndTooMuchTextAreNamed) {
  add_pack({{"font/loop.json", R"({"providers": [{"type": "reference", "id": "loop"}]})"},
            {"font/ragged.json", R"({"providers": [{"type": "bitmap", "file": "a.png", "ascent": 7,
                                     "chars": ["ab", "c"]}]})"}});
  const auto error_with = [&](const std::string& font, std::size_t length = 1) {
    scene.gui_text = {{.text = std::string(length, 'a'), .font = Reference{{.path = font}}}};
    return error_from([&] { return build(); });
  };
  EXPECT_THAT(error_with("loop"), AllOf(HasSubstr("loop.json:1"), HasSubstr("refers back")));
  EXPECT_THAT(error_with("ragged"), AllOf(HasSubstr("ragged.json:2"), HasSubstr("first has 2")));
  EXPECT_THAT(error_with("defualt"), AllOf(HasSubstr("defualt"), HasSubstr("default")));
  EXPECT_THAT(error_with("default", mebibyte + 1), HasSubstr("past the limit"));
}

TEST_F(SceneContent, MobStandsOnItsPositionWithOutwardNormalsAndAPacksSkin) {
  add_pack({}, "picture entity/pig/temperate_pig 128 128\n");
  add({.kind = Mob{}, .position = {0, 1, 4}, .yaw = 90, .glowing = true, .glow_color = 0xFF102030});
  const Batch batch = build().at(0);
  EXPECT_EQ(batch.texture->width(), 128);
  EXPECT_THAT(batch.outline, testing::Optional(ElementsAre(0x10, 0x20, 0x30, 255)));
  const auto vertices = vertices_of<EntityVertex>(batch);
  const auto height_of = [](const EntityVertex& vertex) { return vertex.position.y; };
  EXPECT_NEAR(height_of(std::ranges::min(vertices, {}, height_of)), -0.5, 1e-6);
  for (std::size_t i = 0; i < vertices.size(); i += 4) {
    const Vec3<float> a = vertices[i + 1].position - vertices[i].position;
    const Vec3<float> b = vertices[i + 2].position - vertices[i].position;
    const Vec3<float> front =
        unit_vector({a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(vertices[i].normal[axis], 127 * front[axis], 1.01) << "vertex " << i;
    }
  }
}

TEST_F(SceneContent, ItemDisplayKeepsItsPlaceAmongTheEntities) {
  add_pack({{"items/card.json", R"({"model": {"type": "model", "model": "card"}})"},
            {"models/card.json", R"({"textures": {"t": "block/stone"}, "elements": [
               {"from": [0, 0, 8], "to": [16, 16, 8], "faces": {"south": {"texture": "#t"}}}]})"}});
  add({.kind = Particle{}});
  add({.kind = ItemDisplay{.item = {{.path = "paper"}}, .item_model = Reference{{.path = "card"}}},
       .position = {0, 1.5F, 2}});
  add({.kind = Particle{}});
  const std::vector<Batch> batches = build();
  ASSERT_EQ(batches.size(), 3);
  // Turned half round, so that the south face looks at the player.
  expect_positions(vertices_of<EntityVertex>(batches[1]), 0,
                   {{0.5F, 0.5F, 2}, {0.5F, -0.5F, 2}, {-0.5F, -0.5F, 2}, {-0.5F, 0.5F, 2}});
}

TEST_F(SceneContent, PacksBlockTextureReplacesOursOnTheTerrain) {
  add_pack({}, "picture block/water_still 16 16\ncolors m=ff00ff80\nfill 16 16 m\n");
  scene.world = true;
  const std::vector<Batch> batches = build();
  const auto water = std::ranges::find(batches, CorePipeline::TerrainTranslucent, &Batch::pipeline);
  ASSERT_NE(water, batches.end());
  const Texture& sheet = *water->texture;
  for (const TerrainVertex& vertex : vertices_of<TerrainVertex>(*water)) {
    const auto* row = sheet.words().row(static_cast<int>(vertex.uv.y * sheet.height()));
    ASSERT_EQ(row[static_cast<int>(vertex.uv.x * sheet.width())], 0x80ff00ff);
  }
}

TEST_F(SceneContent, FacesThatAPackAddsToTheCubeReachTheTerrainInTheGamesOrder) {
  add_pack({{"models/block/cube.json", R"({"textures": {"mark": "block/mark"}, "elements": [
    {"from": [4, 4, 4], "to": [4, 4, 4], "faces": {"up": {"texture": "#up"}}},
    {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"up": {"texture": "#up", "cullface": "up"}}},
    {"from": [8, 8, 8], "to": [8, 8, 8], "light_emission": 3,
     "faces": {"up": {"texture": "#mark", "uv": [8, 8, 8, 8], "cullface": "up"}}}]})"}},
           "picture block/mark 16 16\ncolors m=123456\nfill 16 16 m\n");
  scene.world = true;
  for (const char* game : {"1.16.5", "1.21.1", "1.21.6", "26.1"}) {
    SCOPED_TRACE(game);
    options.game = parse_game_version(game);
    int marks = 0;
    int loose_faces = 0;
    for (const Batch& batch : build()) {
      if (batch.pipeline != CorePipeline::TerrainSolid) continue;
      const auto vertices = vertices_of<TerrainVertex>(batch);
      const Texture& sheet = *batch.texture;
      for (std::size_t i = 0; i < vertices.size(); i += 4) {
        const auto [x, y, z] = vertices[i].position;
        if (x - std::floor(x) == 0.25F) ++loose_faces;
        const auto* row = sheet.words().row(static_cast<int>(vertices[i].uv.y * sheet.height()));
        if (row[static_cast<int>(vertices[i].uv.x * sheet.width())] != 0xff563412) continue;
        ++marks;
        ASSERT_GE(i, 4);
        ASSERT_THAT((std::array{x, y, z}), testing::Each(AllOf(testing::Gt(0), testing::Lt(16))));
        ASSERT_EQ(vertices[i].light[0], 48);
        // The top of the same block comes before it, and the face with no cullface after.
        expect_positions(vertices, i - 4,
                         {{x - 0.5F, y + 0.5F, z - 0.5F},
                          {x - 0.5F, y + 0.5F, z + 0.5F},
                          {x + 0.5F, y + 0.5F, z + 0.5F},
                          {x + 0.5F, y + 0.5F, z - 0.5F}});
        expect_positions(vertices, i + 3, {{x, y, z}, {x - 0.25F, y - 0.25F, z - 0.25F}});
        ASSERT_FALSE(HasFailure());
      }
    }
    EXPECT_GT(marks, 100);
    // A block under another loses its mark, but not its loose face.
    EXPECT_GT(loose_faces, marks);
  }
  EXPECT_THAT(warnings, testing::Not(testing::Contains("block-model")));
}

TEST_F(SceneContent, PlainOrBrokenBlockModelsLeaveTheTerrainAsItIs) {
  scene.world = true;
  const auto meshes = [&] {
    std::vector<decltype(Mesh::vertex_data)> all;
    for (const Batch& batch : build()) all.push_back(batch.mesh->vertex_data);
    return all;
  };
  const auto built_in = meshes();
  add_pack({{"models/block/cube_all.json", R"({"parent": "block/cube", "textures": {"up": "#all",
               "down": "#all", "north": "#all", "south": "#all", "west": "#all", "east": "#all"}})"},
            {"models/block/birch_log.json", R"({"parent": "block/cube_column",
               "textures": {"side": "block/birch_log", "end": "block/birch_log_top"}})"},
            {"models/block/cross.json", R"({"parent": "block/absent"})"}});
  EXPECT_TRUE(meshes() == built_in);
  EXPECT_EQ(std::ranges::count(warnings, "block-model"), 1);
}

}  // namespace
}  // namespace ingot
