// The limits on input (docs/limits.md).
//
//   Limit, all_limits        their names, defaults and ceilings
//   set_limit, ScopedLimit   change one for the whole process
//   set_overrun_handler      hear of a shader that outlasts `compile-seconds`
#pragma once

#include "raster/support/compile_watch.hpp"
#include "raster/support/limits.hpp"
