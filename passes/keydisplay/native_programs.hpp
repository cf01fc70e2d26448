// The shaders of the key display (data/keydisplay) as native stages, with the same bits.
#pragma once

#include <optional>

#include "passes/pack/native_query.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// Nothing for a pair that has no native form.
std::optional<NativeProgram> find_native_key_display_program(const NativeQuery& query);

}  // namespace ingot
