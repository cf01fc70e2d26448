// The limits on input (docs/limits.md).
//
//   Limit, all_limits        their names, defaults and ceilings
//   set_limit, ScopedLimit   change one for the whole process
#pragma once

#include "raster/support/limits.hpp"
