// The numbers in a post effect's JSON, converted as the game converts them.
#pragma once

#include "passes/pack/game_version.hpp"
#include "passes/pack/json.hpp"
#include "passes/pack/program_file.hpp"
#include "raster/lanes/vec.hpp"
#include "raster/program/resources.hpp"

namespace ingot {

/// A pass's "uniforms": block names, each with a list of typed values.
Uniforms parse_uniform_blocks(const Json& blocks, const GameRules& game, const WarningSink& warn);

/// One of a pass's "uniforms" in 1.21.5, with its name and type but all zero.
ProgramUniform parse_loose_uniform(const Json& uniform);
/// The same, from a type that is known to be one of a chain's, such as "matrix4x4".
ProgramUniform loose_uniform(const std::string& name, std::string_view type,
                             const SourceLocation& location);

/// An ARGB integer, or [r, g, b, a] from 0 to 1.
Vec4<float> parse_clear_color(const Json& color, const WarningSink& warn);

}  // namespace ingot
