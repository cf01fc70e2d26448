// A library user's pair of native stages: a slanted triangle with a rippled texture, "image".
#pragma once

#include "raster/program/program.hpp"

namespace ingot {

NativeProgram varied_ripple();
NativeProgram fixed_ripple();

}  // namespace ingot
