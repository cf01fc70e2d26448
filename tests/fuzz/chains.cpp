// A post effect of any generation, from its JSON to a validated frame. The parts are the game, the
// effect, and the file of the program "own".
#include "passes/pack/effects.hpp"
#include "passes/pack/game_frame.hpp"
#include "tests/fuzz/scratch_pack.hpp"

namespace ingot::fuzz {
namespace {

void run_chains(const Parts& parts, std::uint64_t dice) {
  static ScratchPack pack({{"post_effect/trial.json", "shaders/post/trial.json"},
                           {"shaders/post/own.json", "shaders/program/own.json"}},
                          {{"textures/effect/sheet.png", "block/stone.png"}});
  const std::shared_ptr<Assets> assets = pack.open(parts);
  const Reference effect{{.path = "trial"}};
  if (dice % 8 == 0) {
    // As `ingot check` reads it.
    shader_files_of(assets->packs(), effect.id);
    load_post_chain(*assets, effect, [](const InputError& /*error*/) {});
  }
  const PostChain chain = load_post_chain(*assets, effect);
  GameFrame game({.width = 64, .height = 36, .game = assets->packs().game()});
  game.append(chain);
  if (dice % 2 == 0) game.keep_every_pass();
  validate(std::move(game).finish());
}

std::vector<Parts> chains_examples() {
  std::vector<Parts> examples;
  for (const auto& [game, folder] :
       {std::pair("1.16.5", "post_5_28/assets/minecraft/shaders/post"),
        std::pair("1.21", "post_29_35/assets/minecraft/shaders/post"),
        std::pair("1.21.4", "post_36_51/assets/minecraft/post_effect"),
        std::pair("1.21.5", "post_52_56/assets/minecraft/post_effect"),
        std::pair("1.21.6", "post_57_64/assets/minecraft/post_effect"),
        std::pair("26.3", "post_65_97/assets/minecraft/post_effect")}) {
    for (const std::filesystem::path& file : files_under(fmt::format("data/base/{}", folder))) {
      // In 26.3 only the game's own effect of that name has its target.
      if (file.stem() != "entity_outline") examples.push_back({game, read_file(file)});
    }
  }
  return examples;
}

}  // namespace

Target chains_target() { return {"chains", 3, run_chains, chains_examples}; }

}  // namespace ingot::fuzz
