// The shaders of the raycaster (data/raycaster) as native stages, with the same bits.
#pragma once

#include <optional>

#include "passes/pack/native_query.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// Nothing for a pair that the raycaster's own chain does not use.
std::optional<NativeProgram> find_native_raycaster_program(const NativeQuery& query);

}  // namespace ingot
