// From an item display and its pack's files to vertices.
#include <array>
#include <cmath>
#include <cstring>

#include "passes/items/base_item.hpp"
#include "passes/items/model/model_file.hpp"
#include "tests/items/fixtures.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using Quad = std::array<EntityVertex, 4>;

std::vector<Quad> quads_of(const std::vector<Batch>& batches) {
  if (batches.empty()) return {};
  const Mesh& mesh = *batches.front().mesh;
  std::vector<Quad> quads(mesh.vertex_data.size() / sizeof(Quad));
  std::memcpy(static_cast<void*>(quads.data()), mesh.vertex_data.data(),
              quads.size() * sizeof(Quad));
  return quads;
}

/// To three decimals, and without a negative zero.
double rounded(double value) { return std::round(value * 1000) / 1000 + 0.0; }

/// In sixteenths, as in the model.
std::string corners_of(const Quad& quad) {
  std::string text;
  for (const EntityVertex& vertex : quad) {
    const auto at = [&](int axis) { return rounded(16.0 * vertex.position[axis] + 8); };
    text += fmt::format("{}{:g} {:g} {:g}", text.empty() ? "" : ", ", at(0), at(1), at(2));
  }
  return text;
}

/// In texels of the 32x32 sheet.
std::string uvs_of(const Quad& quad) {
  std::string text;
  for (const EntityVertex& vertex : quad) {
    text += fmt::format("{}{:g} {:g}", text.empty() ? "" : ", ", rounded(32.0 * vertex.uv.x),
                        rounded(32.0 * vertex.uv.y));
  }
  return text;
}

std::vector<std::string> each(const std::vector<Quad>& quads,
                              std::string (*describe)(const Quad&)) {
  std::vector<std::string> texts(quads.size());
  std::ranges::transform(quads, texts.begin(), describe);
  return texts;
}

std::string one_element(const std::string& element) {
  return R"({"textures": {"t": "block/a"}, "elements": [{)" + element + "}]}";
}

const std::string south_square = one_element(
    R"("from": [0, 0, 8], "to": [16, 16, 8], "faces": {"south": {"texture": "#t", "tintindex": 0}})");

class Items : public ItemFixture {
 protected:
  ItemDisplay& item() { return std::get<ItemDisplay>(entity.kind); }
  std::vector<Quad> quads() { return quads_of(packs->displays.batches(entity, scene)); }
  std::string error() {
    return error_from([&] { return quads(); });
  }

  Items& with_model(const std::string& json, Files files = {}, Base base = Base::Tiny) {
    files["models/thing.json"] = json;
    files["items/thing.json"] = R"({"model": {"type": "model", "model": "thing"}})";
    open(files, base);
    return *this;
  }

  /// In `node`, @ and a digit stand for a square with that digit as its tint.
  void define(std::string node, Base base = Base::Tiny) {
    for (auto at = node.find('@'); at != std::string::npos; at = node.find('@')) {
      node.replace(at, 2,
                   fmt::format(R"({{"type": "model", "model": "square",
          "tints": [{{"type": "constant", "value": {}}}]}})",
                               node[at + 1]));
    }
    open({{"models/square.json", south_square},
          {"textures/block/a.png", png_of(16, 16)},
          {"items/thing.json", R"({"model": )" + node + "}"}},
         base);
  }

  std::string shown() {
    std::string digits;
    for (const Quad& quad : quads()) digits += std::to_string(quad[0].color[2]);
    return digits;
  }

  std::vector<Quad> bake(const std::string& json, const Files& files = {}, Base base = Base::Tiny) {
    return with_model(json, files, base).quads();
  }
  std::string error_in(const std::string& json, const Files& files = {}) {
    return with_model(json, files, Base::StandIn).error();
  }

  /// At the eye, and turned so that the model's axes are the world's.
  Entity entity{.kind = ItemDisplay{.item = named("paper"), .item_model = named("thing")},
                .position = {0, 1.62F, 0},
                .yaw = 180,
                .location = {"play.json", 7}};
  Scene scene;
};

// On a 32x32 sheet each UV moves an eighth of the way to the middle of its face.
TEST_F(Items, ABoxHasTheGamesFaceOrderCornersUvsAndNormals) {
  const auto box = bake(one_element(R"("from": [1, 2, 3], "to": [9, 6, 5], "faces": {
      "east": {"texture": "#t"}, "west": {"texture": "#t"}, "south": {"texture": "#t"},
      "north": {"texture": "#t"}, "up": {"texture": "#t"}, "down": {"texture": "t"}})"));
  ASSERT_THAT(each(box, corners_of),
              ElementsAre("1 2 5, 1 2 3, 9 2 3, 9 2 5", "1 6 3, 1 6 5, 9 6 5, 9 6 3",
                          "9 6 3, 9 2 3, 1 2 3, 1 6 3", "1 6 5, 1 2 5, 9 2 5, 9 6 5",
                          "1 6 3, 1 2 3, 1 2 5, 1 6 5", "9 6 5, 9 2 5, 9 2 3, 9 6 3"));
  EXPECT_THAT(each(box, uvs_of),
              ElementsAre("1.5 11.125, 1.5 12.875, 8.5 12.875, 8.5 11.125",
                          "1.5 3.125, 1.5 4.875, 8.5 4.875, 8.5 3.125",
                          "7.5 10.25, 7.5 13.75, 14.5 13.75, 14.5 10.25",
                          "1.5 10.25, 1.5 13.75, 8.5 13.75, 8.5 10.25",
                          "3.125 10.25, 3.125 13.75, 4.875 13.75, 4.875 10.25",
                          "11.125 10.25, 11.125 13.75, 12.875 13.75, 12.875 10.25"));
  EXPECT_THAT(box[0][0].normal, ElementsAre(0, -127, 0, 0));
  EXPECT_THAT(box[2][0].normal, ElementsAre(0, 0, -127, 0));
  EXPECT_THAT(box[5][0].normal, ElementsAre(127, 0, 0, 0));
  EXPECT_EQ(box[0][0].color, opaque_white);
  EXPECT_THAT(box[0][0].overlay, ElementsAre(0, 10));
}

TEST_F(Items, AFaceTurnsItsUvsAndCulledFacesComeLast) {
  entity.light = {3, 9};
  const auto faces = bake(one_element(R"("from": [0, 0, 0], "to": [16, 16, 16], "light_emission": 5,
      "faces": {"down": {"texture": "#t", "cullface": "down"},
                "south": {"texture": "#t", "uv": [16, 0, 8, 16], "rotation": 90}})"));
  EXPECT_THAT(each(faces, uvs_of),
              ElementsAre("15.5 15, 8.5 15, 8.5 1, 15.5 1", "1 1, 1 15, 15 15, 15 1"));
  EXPECT_THAT(faces.at(0)[0].light, ElementsAre(80, 144));
}

TEST_F(Items, AnElementTurnsAboutItsOriginAndCanKeepItsWidth) {
  const auto turned = [&](const std::string& rest) {
    return bake(one_element(R"("from": [8, 0, 8], "to": [16, 4, 8], "faces": {"south":
        {"texture": "#t"}}, "rotation": {"origin": [8, 0, 8], "axis": "y", )" +
                            rest + "}"))
        .at(0);
  };
  const Quad plain = turned(R"("angle": 30)");
  EXPECT_EQ(corners_of(plain), "8 4 8, 8 0 8, 14.928 0 4, 14.928 4 4");
  EXPECT_THAT(plain[0].normal, ElementsAre(0, 0, 127, 0));
  const Vec3<float> far_corner = turned(R"("angle": -45, "rescale": true)")[2].position;
  EXPECT_NEAR(far_corner.x, 0.5, 1e-4);
  EXPECT_NEAR(far_corner.z, 0.5, 1e-4);
}

TEST_F(Items, AChildTakesElementsTexturesAndEachDisplayEntryFromItsNearestAncestor) {
  with_model(R"({"parent": "middle", "textures": {"inner": "block/b"},
                 "display": {"gui": {"translation": [1, 0, 0]}}})",
             {{"models/middle.json", R"({"parent": "minecraft:square",
                  "textures": {"t": "#inner", "inner": "block/a"},
                  "display": {"gui": {"scale": [2, 2, 2]},
                              "firstperson_righthand": {"translation": [4, 0, 0],
                                  "rotation": [0, 0, 90], "scale": [0.5, 1, 1]}}})"},
              {"models/square.json", south_square}});
  EXPECT_THAT(each(quads(), uvs_of), ElementsAre("17 1, 17 15, 31 15, 31 1"));
  const auto corners_in = [&](const std::string& context) {
    item().context = context;
    return corners_of(quads().at(0));
  };
  EXPECT_EQ(corners_in("head"), "0 16 8, 0 0 8, 16 0 8, 16 16 8");
  EXPECT_EQ(corners_in("gui"), "1 16 8, 1 0 8, 17 0 8, 17 16 8");
  EXPECT_EQ(corners_in("firstperson_righthand"), "4 4 8, 20 4 8, 20 12 8, 4 12 8");
  EXPECT_EQ(corners_in("firstperson_lefthand"), "12 12 8, -4 12 8, -4 4 8, 12 4 8");
}

TEST_F(Items, AGeneratedLayerIsASlabWithARimAroundItsTexels) {
  const auto slab =
      bake(R"({"parent": "builtin/generated", "textures": {"layer0": "block/a"}})",
           {{"textures/block/a.png", png_of(4, 4, {0, 0, 0, 0, 0, 0x01000000, 0xff000000, 0})}});
  ASSERT_THAT(each(slab, corners_of), ElementsAre("16 16 7.5, 16 0 7.5, 0 0 7.5, 0 16 7.5",
                                                  "0 16 8.5, 0 0 8.5, 16 0 8.5, 16 16 8.5",
                                                  "4 12 7.5, 4 12 8.5, 12 12 8.5, 12 12 7.5",
                                                  "4 8 8.5, 4 8 7.5, 12 8 7.5, 12 8 8.5",
                                                  "4 12 7.5, 4 8 7.5, 4 8 8.5, 4 12 8.5",
                                                  "12 12 8.5, 12 8 8.5, 12 8 7.5, 12 12 7.5"));
  EXPECT_EQ(uvs_of(slab[0]), "3.75 0.25, 3.75 3.75, 0.25 3.75, 0.25 0.25");
  EXPECT_EQ(uvs_of(slab[2]), "1.125 1.063, 1.125 1.938, 2.875 1.938, 2.875 1.063")
      << "the rim shows the texels that it edges";
  EXPECT_THAT(slab[4][0].normal, ElementsAre(-127, 0, 0, 0));
}

TEST_F(Items, ADisplayIsScaledTurnedTranslatedAndPlacedFromTheEye) {
  with_model(south_square);
  // The top left corner, (-0.5, 0.5, 0), after the half turn that every item display gets.
  const auto expect_corner = [&](float x, float y, float z) {
    const Vec3<float> corner = quads().at(0)[0].position;
    using testing::FloatNear;
    EXPECT_THAT((std::array{corner.x, corner.y, corner.z}),
                ElementsAre(FloatNear(x, 1e-5F), FloatNear(y, 1e-5F), FloatNear(z, 1e-5F)));
  };
  entity.yaw = 0;
  entity.position = {10, 0, 20};
  expect_corner(10.5F, -1.12F, 20);
  const float root = std::sqrt(0.5F);
  item().pose = {.translation = {0, 0, 3}, .left_rotation = {0, 0, root, root}, .scale = {2, 4, 1}};
  expect_corner(8, -0.62F, 23);
  entity.yaw = 90;
  expect_corner(7, -0.62F, 18);

  // A camera that looks straight down from facing north has east to its right and north above.
  entity.position = {0, 1.62F, 0};
  item().pose = {.billboard = Billboard::Center};
  scene.camera = {.yaw = 180, .pitch = 90};
  expect_corner(0.5F, 0, -0.5F);
  item().pose.billboard = Billboard::Vertical;
  expect_corner(0.5F, 0.5F, 0);
}

TEST_F(Items, ConditionsFollowTheKeysAndTheStack) {
  define(R"({"type": "minecraft:composite", "models": [
      {"type": "condition", "property": "minecraft:keybind_down", "keybind": "key.jump",
       "on_true": @1, "on_false": {"type": "empty"}},
      {"type": "condition", "property": "custom_model_data", "index": 1,
       "on_true": @2, "on_false": @3},
      {"type": "condition", "property": "using_item", "on_true": @4, "on_false": @5}]})");
  scene.keys = {"key.use"};
  EXPECT_EQ(shown(), "35");
  scene.keys = {"key.jump"};
  item().custom_model_data.flags = {false, true};
  EXPECT_EQ(shown(), "125");
  item().count = 0;
  EXPECT_EQ(shown(), "");
}

TEST_F(Items, SelectTakesTheMatchingCaseOrTheFallback) {
  define(R"({"type": "select", "property": "custom_model_data", "fallback": @9, "cases": [
      {"when": ["a", "b"], "model": @1},
      {"when": "c", "model": {"type": "select", "property": "display_context",
                              "cases": [{"when": "gui", "model": @2}]}}]})");
  EXPECT_EQ(shown(), "9");
  item().custom_model_data.strings = {"b", "c"};
  EXPECT_EQ(shown(), "1");
  item().custom_model_data.strings = {"c"};
  EXPECT_THAT(error(), Says("items/thing.json:", "display_context", "fallback"));
  item().context = "gui";
  EXPECT_EQ(shown(), "2");
}

TEST_F(Items, RangeDispatchTakesTheGreatestThresholdReached) {
  define(R"({"type": "range_dispatch", "property": "custom_model_data", "scale": 2, "fallback": @0,
      "entries": [{"threshold": 8, "model": @3}, {"threshold": 1, "model": @1},
                  {"threshold": 3, "model": @2}]})");
  std::string digits;
  for (const float value : {-1.0F, 0.49F, 0.5F, 1.49F, 1.5F, 4.0F, 1e30F}) {
    item().custom_model_data.floats = {value};
    digits += shown();
  }
  EXPECT_EQ(digits, "0011233");

  define(R"({"type": "range_dispatch", "property": "count", "fallback": @0,
             "entries": [{"threshold": 0.5, "model": @1}]})");
  item().count = 31;
  EXPECT_EQ(shown(), "0");
  item().count = 32;
  EXPECT_EQ(shown(), "1");
}

TEST_F(Items, TintsReadTheStackOrTheirDefault) {
  const auto color_with = [&](const std::string& tint) {
    define(R"({"type": "model", "model": "square", "tints": [)" + tint + "]}");
    return quads().at(0)[0].color;
  };
  EXPECT_THAT(color_with(R"({"type": "constant", "value": [1, 0.5, 0]})"),
              ElementsAre(255, 127, 0, 255));
  EXPECT_THAT(color_with(R"({"type": "dye", "default": -6265536})"),
              ElementsAre(0xa0, 0x65, 0x40, 255));
  item().color = 0x010203;
  item().custom_model_data.colors = {0, 0x040506};
  EXPECT_THAT(color_with(R"({"type": "potion", "default": 0})"), ElementsAre(1, 2, 3, 255));
  EXPECT_THAT(color_with(R"({"type": "custom_model_data", "index": 1, "default": 0})"),
              ElementsAre(4, 5, 6, 255));
}

TEST_F(Items, TheBaseItemPicksThePipeline) {
  for (const char* name : {"paper", "red_stained_glass", "slime_block", "copper_sword"}) {
    EXPECT_EQ(pipeline_of_item(named(name)), CorePipeline::Item) << name;
  }
  for (const char* name : {"stone", "glass", "minecraft:oak_sign", "string", "carrot"}) {
    EXPECT_EQ(pipeline_of_item(named(name)), CorePipeline::ItemCutout) << name;
  }
  EXPECT_THAT(error_from([] { return pipeline_of_item(named("diamond_swrod")); }),
              Says("play.json:7", "did you mean 'diamond_sword'"));
  EXPECT_THAT(error_from([] { return pipeline_of_item(named("my:wand")); }),
              Says(R"("item_model": "my:wand")"));
}

TEST_F(Items, AMissingFileIsNamedWithTheNearestMatch) {
  EXPECT_THAT(error_in("{\n\"parent\": \"item/genrated\"}"),
              Says("models/thing.json:2", "item/genrated.json", "models/item/generated.json?"));
  EXPECT_THAT(error_in(R"({"parent": "block/cube_all", "textures": {"all": "block/stome"}})"),
              Says("models/thing.json:1", "block/stome.png", "textures/block/stone.png?"));
  EXPECT_THAT(error_in(R"({"parent": "block/cube_all", "textures": {"al": "block/stone"}})"),
              Says("models/thing.json:1", "'#all' is not set", "cube_all.json:", "is 'al'"));
  define(R"({"type": "model", "model": "sqaure"})");
  EXPECT_THAT(error(), Says("items/thing.json:1", "sqaure.json", "models/square.json?"));
  item().item_model = named("thin");
  EXPECT_THAT(error(), Says("play.json:7", "items/thin.json", "items/thing.json?"));
}

TEST_F(Items, ACycleIsSpeltOut) {
  EXPECT_THAT(error_in(R"({"parent": "other"})", {{"models/other.json", R"({"parent": "thing"})"}}),
              Says("models/other.json:1", "thing -> other -> thing"));
  EXPECT_THAT(error_in(R"({"parent": "block/cube_all", "textures": {"all": "#down"}})"),
              Says("models/thing.json:1", "all -> down -> all"));
}

TEST_F(Items, AnUnknownNameIsGivenWithTheNearestMatch) {
  define(R"({"type": "condition", "property": "keybind_down", "keybind": "key.atack",
             "on_true": @1, "on_false": @2})");
  EXPECT_THAT(error(), Says("items/thing.json:1", "did you mean 'key.attack'"));
  define(R"({"type": "condition", "property": "keybind_dwn"})");
  EXPECT_THAT(error(), Says("items/thing.json:1", "did you mean 'keybind_down'"));
  define(R"({"type": "composit"})");
  EXPECT_THAT(error(), Says("did you mean 'composite'"));
  EXPECT_THAT(error_in(one_element(R"("from": [0, 0, 0], "to": [1, 1, 1], "faces": {"nort": {}})")),
              Says("models/thing.json:1", "did you mean 'north'"));
  EXPECT_THAT(error_in(one_element(R"("from": [0, 0, 0], "to": [1, 33, 1], "faces": {})")),
              Says("elements[0].to", "-16 to 32"));
}

TEST_F(Items, HiddenBranchesAreCheckedUnlessTheyMayBeTheGamesOwn) {
  const auto hiding = [](const std::string& model) {
    return R"({"type": "condition", "property": "broken", "on_false": @1,
               "on_true": {"type": "model", "model": ")" +
           model + "\"}}";
  };
  define(hiding("item/trident"), Base::StandIn);
  EXPECT_EQ(shown(), "1");
  define(hiding("my:trident"), Base::StandIn);
  EXPECT_THAT(error(), Says("assets/my/models/trident.json"));
  define(hiding("item/trident"), Base::Tiny);
  EXPECT_THAT(error(), Says("models/item/trident.json"));
}

TEST_F(Items, EveryItemOfTheStandInDraws) {
  const std::vector<PackEntry> entries = open({{"models/square.json", south_square}}, Base::StandIn)
                                             .assets.packs()
                                             .list("items/", ".json");
  EXPECT_GE(entries.size(), 12);
  for (const PackEntry& entry : entries) {
    item() = {.item = {entry.id}};
    EXPECT_GE(quads().size(), 6) << entry.id.path;
  }
  EXPECT_THAT(warning_codes(), IsEmpty());
}

TEST_F(Items, OlderGamesTakeTheLastOverrideThatIsReached) {
  game_name = "1.19.2";
  const auto square_at = [](int z) {
    return fmt::format(R"({{"textures": {{"t": "anywhere/t"}}, "elements": [{{"from": [0, 0, {0}],
        "to": [16, 16, {0}], "faces": {{"south": {{"texture": "#t"}}}}}}]}})",
                       z);
  };
  open({{"models/item/paper.json", R"({"parent": "z1", "overrides": [
            {"predicate": {"custom_model_data": 5}, "model": "z2"},
            {"predicate": {"custom_model_data": 9, "damaged": 0}, "model": "z3"},
            {"predicate": {"custom_model_data": 9, "pulling": 1}, "model": "z1"}]})"},
        {"models/z1.json", square_at(1)},
        {"models/z2.json", square_at(2)},
        {"models/z3.json", square_at(3)},
        {"textures/anywhere/t.png", png_of(16, 16)}});
  item().item_model.reset();
  for (const auto& [data, z] : {std::pair{4.0F, 1}, {5.0F, 2}, {8.0F, 2}, {70.0F, 3}}) {
    item().custom_model_data.floats = {data};
    EXPECT_EQ(rounded(16.0 * quads().at(0)[0].position.z + 8), z) << data;
  }
}

TEST_F(Items, NewerGamesPadSpritesAndSplitAnItemByAlphaAndAtlas) {
  game_name = "26.1";
  with_model(
      R"({"textures": {"i": "item/half", "b": {"sprite": "block/a", "force_translucent": true}},
      "elements": [{"from": [0, 0, 0], "to": [16, 16, 16], "faces": {
        "down": {"texture": "#i", "uv": [8, 0, 16, 16]}, "up": {"texture": "#i"}, "north": {"texture": "#b"}}}]})",
      {{"textures/item/half.png", png_of(2, 1, {0x80ffffff, 0xff0000ff})},
       {"atlases/items.json", R"({"sources": [{"type": "single", "resource": "item/half"}]})"}});
  const std::vector<Batch> parts = packs->displays.batches(entity, scene);
  ASSERT_EQ(parts.size(), 3);
  EXPECT_EQ(parts[0].pipeline, CorePipeline::ItemCutout);
  EXPECT_EQ(parts[1].pipeline, CorePipeline::Item);
  EXPECT_EQ(parts[2].pipeline, CorePipeline::Item);
  EXPECT_EQ(parts[0].texture, parts[1].texture);

  // Three slots of 16 + 2 x 16 texels fit in 128x128, and block/a has the first.
  EXPECT_EQ(parts[2].texture->width(), 128);
  EXPECT_EQ(uvs_of(quads_of({parts[2]}).at(0)), "4 4, 4 8, 8 8, 8 4");
  EXPECT_EQ(parts[2].texture->texel(0, 0).w, 1);
  // The items atlas has no mip levels, so its border is one texel.
  const Texture& sheet = *parts[0].texture;
  const Vec2<float> corner = quads_of({parts[0]}).at(0)[2].uv;
  const Vec4<float> border =
      sheet.texel(static_cast<int>(corner.x * static_cast<float>(sheet.width())),
                  static_cast<int>(corner.y * static_cast<float>(sheet.height())));
  EXPECT_EQ(sheet.levels(), 1);
  EXPECT_TRUE(border.x == 1 && border.y == 0 && border.w == 1);
}

TEST_F(Items, ThatOverflowTheirAtlasGetSheetsOfTheirOwn) {
  game_name = "1.21.11";
  with_model(R"({"parent": "item/generated", "textures": {"layer0": "item/stick"}})",
             {{"textures/item/wide.png", png_of(16384, 1)}}, Base::StandIn);
  // The stick and missingno, with their borders, side by side.
  EXPECT_EQ(packs->displays.batches(entity, scene).at(0).texture->width(), 64);
  EXPECT_THAT(warning_codes(), testing::Contains("atlas-too-large"));
}

TEST_F(Items, NewerGamesTurnAnElementAboutThreeAxes) {
  const std::string model = one_element(R"("from": [0, 0, 8], "to": [16, 16, 8],
      "rotation": {"origin": [8, 8, 8], "x": 90, "y": 90}, "faces": {"south": {"texture": "#t"}})");
  EXPECT_THAT(error_in(model), Says("angle"));
  game_name = "1.21.11";
  EXPECT_EQ(corners_of(bake(model).at(0)), "16 8 16, 0 8 16, 0 8 0, 16 8 0");
}

using SlowItemsOfTheGame = Items;

TEST_F(SlowItemsOfTheGame, AllDrawUnlessTheyAreInTheGamesCode) {
  INGOT_SKIP_WITHOUT_CORPUS(corpus_path("Minecraft-src"));
  packs = std::make_unique<ItemPacks>(PackOptions{.base = corpus_path("Minecraft-src")}, warn);
  int drawn = 0;
  for (const PackEntry& entry : packs->assets.packs().list("items/", ".json")) {
    item() = {.item = {entry.id}};
    EXPECT_THAT(error(), testing::AnyOf("no error", Says("'special'"))) << entry.id.path;
    if (error() == "no error" && !quads().empty()) ++drawn;
  }
  EXPECT_GT(drawn, 1300);
  EXPECT_THAT(warning_codes(), IsEmpty());
}

TEST_F(SlowItemsOfTheGame, HaveTheVerticesThatTheStandInsParentsGive) {
  INGOT_SKIP_WITHOUT_CORPUS(corpus_path("Minecraft-src"));
  const auto base = corpus_path("Minecraft-src");
  const PackStack stand_in({}, warn);
  Files ours;
  const std::vector<PackEntry> models = stand_in.list("models/", ".json");
  for (const PackEntry& model : models) {
    // No model has these as its parent, and the stand-in puts bark on their ends.
    if (model.id.path == "block/birch_log" || model.id.path == "block/spruce_log") continue;
    const ResourceId file = model.id.file("models/", ".json");
    ours["assets/minecraft/" + file.path] = stand_in.read(file, {}).bytes;
  }
  ItemPacks game({.base = base}, warn);
  ItemPacks replaced({.packs = {pack(ours)}, .base = base}, warn);
  for (const PackEntry& entry : game.assets.packs().list("items/", ".json")) {
    for (const std::string& context : display_context_names()) {
      item() = {.item = {entry.id}, .context = context};
      std::vector<Batch> expected;
      if (error_from([&] { expected = game.displays.batches(entity, scene); }) != "no error")
        continue;
      if (expected.empty()) continue;
      ASSERT_TRUE(replaced.displays.batches(entity, scene).at(0).mesh->vertex_data ==
                  expected.front().mesh->vertex_data)
          << entry.id.path << " in " << context;
    }
  }
}

}  // namespace
}  // namespace ingot
