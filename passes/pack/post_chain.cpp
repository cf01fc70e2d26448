#include "passes/pack/post_chain.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "passes/pack/chain_parts.hpp"
#include "passes/pack/effects.hpp"
#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

void refuse_other_schema(const Json& root, const GameVersion& game) {
  // In the order of `ChainSchema`.
  constexpr std::array how_written{
      R"("targets" is a list, and a pass has "name", "intarget" and "outtarget")",
      R"("targets" is an object, and a pass has "program", "inputs" and "output")",
      R"(a pass has "vertex_shader", "fragment_shader", "inputs", "output" and a list of "uniforms")",
      R"(a pass has "vertex_shader", "fragment_shader", "inputs" and "output", and "uniforms" )"
      R"(holds blocks, as in {"Config": [{"type": "float", "value": 1}]})"};
  const std::optional<SchemaSign> sign = sign_of_other_schema(root, game.chain_schema);
  if (!sign) return;
  std::vector<std::string_view> games;
  for (const GameVersion& other : game_versions()) {
    if (other.chain_schema == sign->schema) games.push_back(other.name);
  }
  throw sign->where
      .error("this is the chain schema of {}",
             games.size() == 1 ? fmt::format("game {}", games.front())
                               : fmt::format("games {} to {}", games.front(), games.back()))
      .with_hint("in game {}, {}. Or pass --game {}", game.name,
                 how_written[static_cast<std::size_t>(game.chain_schema)],
                 sign->schema < game.chain_schema ? games.back() : games.front());
}

std::shared_ptr<const Mesh> post_quad(float right, float top, float z) {
  const std::array<float, 12> corners{0, 0, z, right, 0, z, right, top, z, 0, top, z};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(corners));
  return std::make_shared<const Mesh>(Mesh{.attributes = {{.name = "Position", .components = 3}},
                                           .stride_bytes = 3 * sizeof(float),
                                           .vertex_count = 4,
                                           .vertex_data = {bytes.begin(), bytes.end()},
                                           .indices = {0, 1, 2, 2, 3, 0}});
}

}  // namespace

std::shared_ptr<const Mesh> post_mesh(PostGeometry geometry) {
  static const auto quad = post_quad(1, 1, 0);
  static const auto triangle =
      std::make_shared<const Mesh>(Mesh{.vertex_count = 3, .indices = {0, 1, 2}});
  return geometry == PostGeometry::Triangle ? triangle : quad;
}

std::shared_ptr<const Mesh> pixel_quad(int width, int height) {
  return post_quad(static_cast<float>(width), static_cast<float>(height), 500);
}

PostChain load_post_chain(Assets& assets, const Reference& effect, const ErrorSink& on_error) {
  const FloatEnvironment environment;
  const PackStack& packs = assets.packs();
  const GameVersion& game = packs.game();
  require_effect(packs, effect.id, effect.location);
  const Json root =
      read_shader_json(packs, effect_file(effect.id, game), effect.location, assets.warning_sink());
  refuse_other_schema(root, game);
  root.warn_of_misspelt_keys({"targets", "passes"}, assets.warning_sink());

  PostChain chain{.id = effect.id, .mesh = post_mesh(game.post_geometry), .game = game};
  if (game.chain_schema == ChainSchema::InTargets) {
    read_in_targets_chain(root, assets, chain, on_error);
  } else {
    read_inputs_chain(root, assets, chain, on_error);
  }
  if (game.passes_clear) mark_clears_and_feedback(chain);
  return chain;
}

}  // namespace ingot
