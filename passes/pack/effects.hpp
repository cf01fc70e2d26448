// Which post effects there are, when the game runs them, and the targets that it gives them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "passes/pack/pack_stack.hpp"
#include "passes/pack/resource_id.hpp"

namespace ingot {

/// The targets that the game itself owns: "main", "entity_outline" and the Fabulous layers.
const std::vector<std::string>& game_targets();

/// Those that an effect may use. In a game with layers, one that it never starts may use all.
std::vector<std::string> game_targets_for(const ResourceId& effect, const GameRules& game);

inline ResourceId end_of_frame_effect() { return {.path = "end_of_frame"}; }
/// Whether the game runs that effect on every frame: it is new enough, and a pack defines it.
bool has_end_of_frame(const PackStack& packs);

/// The file that defines it.
ResourceId effect_file(const ResourceId& effect);

/// The shader files that an effect names. Its faults are left for `load_post_chain` to report.
std::vector<ResourceId> shader_files_of(const PackStack& packs, const ResourceId& effect);

/// The effects that the packs define, without the base's. Sorted.
std::vector<ResourceId> pack_effects(const PackStack& packs);

/// The effect to show for packs that come with no scenario: `transparency` or `end_of_frame` if
/// they define it, since the game runs it every frame; else their only effect, or the first that
/// the game can start; else a vanilla effect whose shaders they replace. Nothing if they touch no
/// effect. Throws InputError, listing them, if they have several that only a name can choose
/// between.
std::optional<ResourceId> default_effect(const PackStack& packs);

/// Throws InputError if there is no such effect (at `location`, with the nearest name), or if the
/// packs define it only where games before 1.21.2 look.
void require_effect(const PackStack& packs, const ResourceId& effect,
                    const SourceLocation& location);

}  // namespace ingot
