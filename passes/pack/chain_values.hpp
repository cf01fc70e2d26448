// The numbers in a post effect's JSON, converted as the game converts them.
#pragma once

#include "passes/pack/game_version.hpp"
#include "passes/pack/json.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/program/resources.hpp"

namespace ingot {

/// A pass's "uniforms": block names, each with a list of typed values.
Uniforms parse_uniform_blocks(const Json& blocks, const GameRules& game, const WarningSink& warn);

/// An ARGB integer, or [r, g, b, a] from 0 to 1.
Vec4<float> parse_clear_color(const Json& color, const WarningSink& warn);

}  // namespace ingot
