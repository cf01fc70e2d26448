// All of GLSL's built-in functions apart from texturing, under their names in snake_case. Each is
// a branch-free formula on lanes, and so has the same bits everywhere. See docs/maths.md.
#pragma once

// IWYU pragma: begin_exports
#include "raster/math/basic.hpp"
#include "raster/math/bits.hpp"
#include "raster/math/common.hpp"
#include "raster/math/exponential.hpp"
#include "raster/math/geometric.hpp"
#include "raster/math/half.hpp"
#include "raster/math/matrix.hpp"
#include "raster/math/trigonometry.hpp"
// IWYU pragma: end_exports
