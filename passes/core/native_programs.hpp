// The core shaders of the stand-in base pack (data/base) as native stages, with the same bits.
#pragma once

#include <optional>

#include "passes/pack/native_query.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// Nothing for a pair of shaders, or a set of defines, that no core pipeline has.
std::optional<NativeProgram> find_native_core_program(const NativeQuery& query);

}  // namespace ingot
