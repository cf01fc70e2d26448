// Which post effects there are, when the game runs them, and the targets that it gives them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/assets.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/resource_id.hpp"

namespace ingot {

/// Of the warning that an effect runs without one of its textures.
inline constexpr const char* missing_texture_code = "chain-missing-texture";

/// The targets that the game itself owns: "main", "entity_outline" and the Fabulous layers.
const std::vector<std::string>& game_targets();

/// Those that an effect may use. In a game with layers, one that it never starts may use all.
std::vector<std::string> game_targets_for(const ResourceId& effect, const GameRules& game);

/// Whether the game ever starts it by itself.
bool is_started_by_game(const ResourceId& effect, const GameRules& game);

inline ResourceId end_of_frame_effect() { return {.path = "end_of_frame"}; }
/// Whether the game runs that effect on every frame: it is new enough, and a pack defines it.
bool has_end_of_frame(const PackStack& packs);

/// The file that defines it in that game.
ResourceId effect_file(const ResourceId& effect, const GameRules& game);
inline ResourceId program_file_of(const ResourceId& id) { return id.file("shaders/", ".json"); }

/// An effect's or a program's file, parsed as strictly as that game does.
Json read_shader_json(const PackStack& packs, const ResourceId& file,
                      const SourceLocation& wanted_at, const WarningSink& warn);

/// The id of a program or shader that such a file names. Older games put `folder` before it.
Reference program_part(const Json& name, std::string_view folder, const GameRules& game,
                       const WarningSink& warn);

/// Part of a chain that shows its schema.
struct SchemaSign {
  ChainSchema schema{};
  Json where;
};
/// The first that does not fit `expected`.
std::optional<SchemaSign> sign_of_other_schema(const Json& chain, ChainSchema expected);

/// The programs and shader files that an effect names. Its faults are left for `load_post_chain`
/// to report.
std::vector<ResourceId> shader_files_of(const PackStack& packs, const ResourceId& effect);

/// Every effect of that game, the base's included. Sorted.
std::vector<PackEntry> all_effects(const PackStack& packs);

/// The packs' files that define an effect only where another generation of the game looks for it.
std::vector<ResourceId> misplaced_effect_files(const PackStack& packs);

/// The effects that the packs define, without the base's. Sorted.
std::vector<ResourceId> pack_effects(const PackStack& packs);

/// The effect to show for packs that come with no scenario: `transparency` or `end_of_frame` if
/// they define it, since the game runs it every frame; else their only effect, or the first that
/// the game can start; else a vanilla effect whose shaders they replace. Nothing if they touch no
/// effect. Throws InputError, listing them, if they have several that only a name can choose
/// between, and no core shader to show instead.
std::optional<ResourceId> default_effect(const PackStack& packs);

/// Throws InputError if there is no such effect: at `location`, with the nearest name.
void require_effect(const PackStack& packs, const ResourceId& effect,
                    const SourceLocation& location);

}  // namespace ingot
