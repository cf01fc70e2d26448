// Packs with items, over a base whose atlas is small enough to lay out on paper.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "passes/items/atlas.hpp"
#include "passes/items/item_display.hpp"
#include "tests/pack/fixtures.hpp"

namespace ingot {

/// From texels as 0xAABBGGRR. The last is repeated to fill the picture.
inline std::string png_of(std::uint32_t width, std::uint32_t height,
                          const std::vector<std::uint32_t>& texels = {0xffffffff}) {
  PngRecipe png{.width = width, .height = height};
  for (std::size_t i = 0; i < std::size_t{width} * height; ++i) {
    if (i % width == 0) png.rows.push_back(0);
    const std::string bytes = little_endian(texels[std::min(i, texels.size() - 1)], 4);
    png.rows.insert(png.rows.end(), bytes.begin(), bytes.end());
  }
  return make_png(png);
}

/// The packs of one test, opened.
struct ItemPacks {
  ItemPacks(const PackOptions& options, const WarningSink& warn) : assets(options, warn) {}

  Assets assets;
  Atlas atlas{assets};
  ItemDisplays displays{assets, atlas};
};

class ItemFixture : public PackFixture {
 protected:
  using Files = std::map<std::string, std::string>;
  enum class Base : std::uint8_t { Tiny, StandIn };

  /// Paths are under assets/minecraft. The tiny base has block/a and block/b, which with missingno
  /// make a 32x32 sheet with block/a in its corner.
  ItemPacks& open(const Files& files, Base base = Base::Tiny) {
    PackOptions options{.packs = {vanilla_pack(files)}, .game = parse_game_version(game_name)};
    if (base == Base::Tiny) {
      options.base = vanilla_pack(
          {{"atlases/blocks.json",
            R"({"sources": [{"type": "directory", "source": "block", "prefix": "block/"}]})"},
           {"textures/block/a.png", png_of(16, 16)},
           {"textures/block/b.png", png_of(16, 16)}});
    }
    packs = std::make_unique<ItemPacks>(options, warn);
    return *packs;
  }

  static Reference named(const std::string& id) {
    return {ResourceId::parse(id), {"play.json", 7}};
  }

  std::string game_name = "1.21.6";
  std::unique_ptr<ItemPacks> packs;

 private:
  std::filesystem::path vanilla_pack(const Files& files) {
    Files placed;
    for (const auto& [path, bytes] : files) placed["assets/minecraft/" + path] = bytes;
    return pack(placed, fmt::format("pack{}", packs_written_++));
  }

  int packs_written_ = 0;
};

}  // namespace ingot
