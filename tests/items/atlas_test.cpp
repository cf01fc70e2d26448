// The blocks atlas: its sources, layout, mip levels and animations.
#include <array>
#include <cmath>
#include <random>

#include "passes/items/atlas/mip_level.hpp"
#include "passes/items/atlas/packing.hpp"
#include "passes/items/atlas/translucent_texels.hpp"
#include "tests/items/fixtures.hpp"

namespace ingot {
namespace {

constexpr std::uint32_t opaque_red = 0xff0000ff;
constexpr std::uint32_t opaque_blue = 0xffff0000;

class BlocksAtlas : public ItemFixture {
 protected:
  std::array<int, 2> place_of(const std::string& id) {
    const Sprite& sprite = packs->atlas.sprite(named(id));
    return {sprite.x, sprite.y};
  }

  std::uint32_t texel_of(const std::string& id, int x = 0, int y = 0, std::int64_t ticks = 0) {
    const auto [left, top] = place_of(id);
    return packs->atlas.texture(ticks)->words().row(top + y)[left + x];
  }

  std::string error_for(const std::string& id) {
    return error_from([&] { return place_of(id); });
  }
};

TEST_F(BlocksAtlas, PlacesSpritesByHeightThenWidthThenName) {
  open({{"textures/block/z.png", png_of(32, 32)}, {"textures/block/y.png", png_of(32, 16)}});
  EXPECT_THAT(place_of("block/z"), ElementsAre(0, 0));
  EXPECT_THAT(place_of("block/y"), ElementsAre(32, 0));
  EXPECT_THAT(place_of("block/a"), ElementsAre(32, 16));
  EXPECT_THAT(place_of("block/b"), ElementsAre(48, 16));
  EXPECT_THAT(place_of("missingno"), ElementsAre(0, 32));
  EXPECT_EQ(packs->atlas.texture()->width(), 64);
  EXPECT_EQ(packs->atlas.texture()->height(), 64);
  EXPECT_EQ(texel_of("missingno", 7, 7), 0xff000000);
  EXPECT_EQ(texel_of("missingno", 8, 7), 0xfff800f8);
}

TEST(SheetPacking, NeverOverlapsOrLeavesTheSheet) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<SheetRectangle> sizes(1 + random() % 40);
    for (SheetRectangle& size : sizes) {
      size.width = 1 + static_cast<int>(random() % 100);
      size.height = 1 + static_cast<int>(random() % 100);
    }
    const SheetLayout layout = pack_sheet(sizes).value();
    for (const SheetRectangle& a : layout.places) {
      ASSERT_TRUE(a.x % 16 == 0 && a.x + a.width <= layout.width) << round;
      ASSERT_TRUE(a.y % 16 == 0 && a.y + a.height <= layout.height) << round;
      const auto overlaps = [&](const SheetRectangle& b) {
        return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
               b.y < a.y + a.height;
      };
      ASSERT_EQ(std::ranges::count_if(layout.places, overlaps), 1) << round;
    }
  }
}

TEST(SheetPacking, RefusesASheetPastTheLimits) {
  const std::vector<SheetRectangle> sizes(5, {.width = 4096, .height = 4096});
  EXPECT_TRUE(pack_sheet(std::span(sizes).first(4)));
  EXPECT_FALSE(pack_sheet(sizes));
}

TEST_F(BlocksAtlas, KeepsTheTopRowFirstAndColoursUnderNoAlpha) {
  open({{"textures/block/a.png", png_of(2, 2, {opaque_red, 0x00123456, opaque_blue})}});
  EXPECT_EQ(texel_of("block/a", 0, 0), opaque_red);
  EXPECT_EQ(texel_of("block/a", 1, 0), 0x00123456);
  EXPECT_EQ(texel_of("block/a", 0, 1), opaque_blue);
}

TEST_F(BlocksAtlas, HasAsManyMipLevelsAsEverySpriteAllows) {
  EXPECT_EQ(open({}).atlas.texture()->levels(), 5);
  EXPECT_EQ(open({{"textures/block/c.png", png_of(16, 12)}}).atlas.texture()->levels(), 3);
  EXPECT_EQ(open({{"textures/block/c.png", png_of(3, 16)}}).atlas.texture()->levels(), 1);
}

TEST(SpriteMipLevels, AverageInLight) {
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    SpritePicture picture{2, 2};
    double light = 0;
    for (int i = 0; i < 4; ++i) {
      const auto red = static_cast<std::uint32_t>(random() % 256);
      picture.texels.push_back(0xff000000 | red);
      light += std::pow(red / 255.0, 2.2) / 4;
    }
    const double exact = 255 * std::pow(light, 1 / 2.2);
    if (std::abs(exact - std::round(exact)) < 1e-3) continue;
    ASSERT_EQ(next_mip_level(picture, false).texels.at(0),
              0xff000000 | static_cast<unsigned>(exact));
  }
}

TEST(SpriteMipLevels, CountHolesAsBlackAndDropFaintAlpha) {
  // 255 x (1/4)^(1/2.2) is 135.8, and 128 x (1/4)^(1/2.2) is 68.2.
  EXPECT_EQ(next_mip_level({2, 2, {opaque_red, 0x00ffffff, 0, 0}}, true).texels.at(0), 0x87000087);
  EXPECT_EQ(next_mip_level({2, 2, {0x800000ff, 0, 0, 0}}, true).texels.at(0), 0x00000087);
}

TEST_F(BlocksAtlas, AnimatesByTicksAndKeepsItsAddressBetweenFrames) {
  open({{"textures/block/a.png", png_of(1, 3, {opaque_red, 0xff00ff00, opaque_blue})},
        {"textures/block/a.png.mcmeta",
         R"({"animation": {"frametime": 2, "frames": [2, {"index": 0, "time": 3}, 9]}})"}});
  std::vector<std::uint32_t> shown;
  for (const int ticks : {0, 1, 2, 4, 5}) shown.push_back(texel_of("block/a", 0, 0, ticks));
  EXPECT_THAT(shown, ElementsAre(opaque_blue, opaque_blue, opaque_red, opaque_red, opaque_blue));

  const std::shared_ptr<const Texture> earlier = packs->atlas.texture(0);
  EXPECT_EQ(packs->atlas.texture(1), earlier);
  EXPECT_NE(packs->atlas.texture(2), earlier);
  EXPECT_EQ(earlier->words().row(0)[0], opaque_blue);
}

TEST_F(BlocksAtlas, ShowsUnlistedFramesInRowsAndIgnoresAListOfOne) {
  const std::string picture = png_of(2, 2, {0xff000001, 0xff000002, 0xff000003, 0xff000004});
  open({{"textures/block/a.png", picture},
        {"textures/block/a.png.mcmeta",
         R"({"animation": {"width": 1, "height": 1, "frametime": 3}})"},
        {"textures/block/b.png", picture},
        {"textures/block/b.png.mcmeta",
         R"({"animation": {"width": 1, "height": 1, "frames": [2]}})"}});
  std::vector<std::uint32_t> reds;
  for (const int ticks : {0, 2, 3, 8, 11, 12})
    reds.push_back(texel_of("block/a", 0, 0, ticks) & 255);
  EXPECT_THAT(reds, ElementsAre(1, 1, 2, 3, 4, 1));
  EXPECT_EQ(texel_of("block/b", 0, 0, 5), 0xff000001);
}

TEST(SpriteTranslucency, IsFoundInJustTheRectanglesThatCoverIt) {
  // Two frames of 4x4, which are clear and opaque but for texel (1, 2) of the second.
  SpritePicture picture{4, 8, std::vector<std::uint32_t>(16, 0x00ffffff)};
  picture.texels.resize(32, opaque_red);
  picture.texels[16 + 2 * 4 + 1] = 0x80ffffff;
  const TranslucentTexels texels(SpriteImage(picture, PackFile{R"({"animation": {}})"}));
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    // In eighths of the sprite, from outside it to outside it.
    const auto eighths = [&] { return static_cast<float>(random() % 11) - 1; };
    const auto [left, right] = std::minmax({eighths(), eighths()});
    const auto [top, bottom] = std::minmax({eighths(), eighths()});
    EXPECT_EQ(texels.any_between({left / 8, top / 8}, {right / 8, bottom / 8}),
              left < 4 && right > 2 && top < 6 && bottom > 4)
        << left << ' ' << top << " to " << right << ' ' << bottom;
  }
}

TEST_F(BlocksAtlas, InterpolatesBetweenFrames) {
  open(
      {{"textures/block/a.png", png_of(1, 2, {0xff000064, 0xff002800})},
       {"textures/block/a.png.mcmeta", R"({"animation": {"frametime": 4, "interpolate": true}})"}});
  EXPECT_EQ(texel_of("block/a", 0, 0, 1), 0xff000a4b);
  EXPECT_EQ(texel_of("block/a", 0, 0, 7), 0xff000a4b);
}

TEST_F(BlocksAtlas, AddsEachPacksSourcesToThoseBelow) {
  open({{"textures/odd/one.png", png_of(1, 1, {opaque_red})},
        {"textures/more/deep/two.png", png_of(1, 1, {opaque_blue})},
        {"textures/odd/key.png", png_of(2, 1, {opaque_blue, opaque_red})},
        {"textures/odd/green.png", png_of(2, 1, {0, 0x8000ff00})},
        {"atlases/blocks.json", R"({"sources": [
          {"type": "minecraft:single", "resource": "odd/one", "sprite": "my:first"},
          {"type": "directory", "source": "more", "prefix": "x/"},
          {"type": "filter", "pattern": {"path": "k/b$"}},
          {"type": "paletted_permutations", "textures": ["odd/one"], "palette_key": "odd/key",
           "permutations": {"lime": "odd/green"}}]})"}});
  EXPECT_EQ(texel_of("my:first"), opaque_red);
  EXPECT_EQ(texel_of("x/deep/two"), opaque_blue);
  EXPECT_EQ(texel_of("odd/one_lime"), 0x8000ff00);
  EXPECT_EQ(texel_of("block/a"), 0xffffffff);
  EXPECT_THAT(error_for("block/b"), Says("play.json:7", "the filter at", "blocks.json:4"));
  EXPECT_THAT(error_for("odd/one"), Says("not in the blocks atlas", R"("resource": "odd/one")"));
}

TEST_F(BlocksAtlas, BlamesABadPictureOnlyWhenItIsUsed) {
  open({{"textures/block/broken.png", "GIF89a"},
        {"textures/block/strip.png", png_of(2, 5)},
        {"textures/block/strip.png.mcmeta", R"({"animation": {}})"}});
  EXPECT_EQ(texel_of("block/a"), 0xffffffff);
  EXPECT_THAT(error_for("block/broken"), Says("block/broken.png", "error"));
  EXPECT_THAT(error_for("block/strip"), Says("strip.png.mcmeta:1", "frames of 2x2"));
}

}  // namespace
}  // namespace ingot
