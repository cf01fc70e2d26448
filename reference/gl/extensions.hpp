// GLSL wants each #extension before the first declaration. Mesa insists; NVIDIA's driver and Ingot
// do not, and an import can easily put code first.
#pragma once

#include "raster/program/source.hpp"

namespace ingot::gl {

/// With the extensions that are asked for after code enabled from the start. Lines keep their
/// numbers.
ShaderSource with_extensions_first(ShaderSource source);

}  // namespace ingot::gl
