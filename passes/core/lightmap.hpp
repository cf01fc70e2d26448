// The two small textures that the game makes for itself: Sampler2 and Sampler1.
#pragma once

#include "passes/pack/game_version.hpp"
#include "raster/program/resources.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

inline constexpr int lightmap_side = 16;

/// Block light along x and sky light along y: noon in the overworld, at the default brightness.
Texture noon_lightmap(const GameVersion& game);
/// The uniforms of that moment, for a pack's own core/lightmap.
Uniforms noon_lightmap_uniforms(const GameRules& game);

/// The red of a hurt entity in rows 0 to 7, and above them a white flash that grows along x.
Texture entity_overlay();

}  // namespace ingot
