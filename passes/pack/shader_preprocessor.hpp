// The game's step before the GLSL compiler: imports, #version merging and pipeline defines. In
// every dialect the result is GLSL for OpenGL.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "passes/pack/file.hpp"
#include "passes/pack/pack_stack.hpp"
#include "passes/pack/resource_id.hpp"
#include "passes/pack/warning.hpp"
#include "raster/program/source.hpp"

namespace ingot {

/// Macro names and their values. A flag's value is empty.
using ShaderDefines = std::map<std::string, std::string>;

/// `file` is such as "minecraft:shaders/post/blit.fsh". If it is missing, the error is at
/// `wanted_at`; other errors are in the shader's own files.
ShaderSource preprocess_shader(const PackStack& packs, const ResourceId& file,
                               const ShaderDefines& defines, const SourceLocation& wanted_at,
                               const WarningSink& warn);

}  // namespace ingot
