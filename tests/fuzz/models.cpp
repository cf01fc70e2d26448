// From an item's files to its quads, and from a font's to lines of glyphs. The parts are the game,
// the definition, the models item/own and block/parent, the atlases' sources, the .mcmeta of
// block/a, and the font.
#include "passes/items/item_display.hpp"
#include "passes/world/text_layout.hpp"
#include "tests/fuzz/scratch_pack.hpp"

namespace ingot::fuzz {
namespace {

/// In place of the stand-in, whose atlas takes far longer to make than any model.
std::filesystem::path empty_base() {
  static TemporaryFolder base;
  base.write("assets/minecraft/lang/en_us.json", "{}");
  return base.path();
}

void run_models(const Parts& parts, std::uint64_t dice) {
  static ScratchPack pack({{"items/own.json"},
                           {"models/item/own.json"},
                           {"models/block/parent.json"},
                           {"atlases/blocks.json", "atlases/items.json"},
                           {"textures/block/a.png.mcmeta"},
                           {"font/own.json"}},
                          {{"textures/block/a.png", "block/poppy.png"},
                           {"textures/block/b.png", "block/red_stained_glass.png"},
                           {"textures/item/c.png", "item/stick.png"}},
                          empty_base());
  const std::shared_ptr<Assets> assets = pack.open(parts);
  Font font(*assets, {{.path = "own"}});
  lay_out_text(font, "ab §lc§n d\néa", 0xffffffff, {}, 12);

  Atlas atlas(*assets);
  ItemDisplays displays(*assets, atlas);
  ItemDisplay item{.item = {{.path = "paper"}}, .item_model = Reference{{.path = "own"}}};
  Scene scene;
  displays.batches({item}, scene);
  item.count = 9;
  item.custom_model_data = {{2, -1}, {true}, {"red"}, {0x123456}};
  item.color = 0x654321;
  item.context = "gui";
  scene.keys = {"key.attack"};
  displays.batches({item}, scene, static_cast<std::int64_t>(dice % 64));
}

std::vector<Parts> models_examples() {
  Parts parts = models_target().split(read_file(in_checkout("tests/fuzz/seeds/models-plain.txt")));
  std::vector<Parts> examples;
  for (const char* model : {"cube_mirrored", "carpet", "stairs", "tinted_cross"}) {
    std::string text = read_file(
        in_checkout(fmt::format("data/base/assets/minecraft/models/block/{}.json", model)));
    // Their own parents are not in the pack.
    if (const std::size_t key = text.find("parent"); key != std::string::npos) text[key] = '_';
    parts[3] = text;
    examples.push_back(parts);
  }
  return examples;
}

}  // namespace

Target models_target() { return {"models", 7, run_models, models_examples}; }

}  // namespace ingot::fuzz
