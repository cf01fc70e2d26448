// Small frames that reach the corners of docs/numerics.md. Each target has a golden of its name in
// tests/matrix/sheets, beside the GLSL.
#pragma once

#include <cstdint>

#include "passes/backend.hpp"
#include "passes/frame.hpp"

namespace ingot {

/// Whether the invocations of a vector have operands of their own. The pixels are the same.
enum class Sharing : std::uint8_t { None, Operands };

/// Every operator and built-in function on awkward operands.
Frame functions_sheet(Sharing sharing = Sharing::None);
/// What GLSL leaves open about variables, indices, fetches and derivatives.
Frame open_cases_sheet();
/// Expressions that are folded before the shader runs.
Frame constants_sheet();
/// Every format, filter and wrap. Only this sheet has native stages too.
Frame sampler_modes_sheet();
/// The other texture functions, and the other kinds of sampler.
Frame lookups_sheet();
/// Clipping, interpolation, polygon offset, depth tests and blending.
Frame triangles_sheet();

/// Runs a sheet, and fails the current test for each target that differs from its golden.
void expect_goldens(const Frame& sheet, Backend& backend);

}  // namespace ingot
