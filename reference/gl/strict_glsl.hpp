// Rewrites, for a strict driver such as Mesa, what lenient ones and Ingot accept.
#pragma once

#include <optional>

#include "raster/program/source.hpp"

namespace ingot::gl {

/// With the extensions that are asked for after code enabled from the start. Lines keep their
/// numbers.
ShaderSource with_extensions_first(ShaderSource source);

/// As Ingot's front end reads it, in plain GLSL 4.50. `glsl::with_authors_names` undoes its
/// renaming. Nothing if the front end refuses it too.
std::optional<ProgramSource> in_standard_glsl(ProgramSource source);

}  // namespace ingot::gl
