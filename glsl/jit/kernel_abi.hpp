// How compiled code is called.
#pragma once

#include <cstdint>

#include "raster/program/program.hpp"

namespace ingot::glsl::jit {

inline constexpr std::uint64_t channel_row_words = sizeof(Channel) / sizeof(std::uint32_t) / 2;

/// In `KernelArguments::loop_counts`, with the loop's number: this invocation passed the limit.
inline constexpr std::uint32_t stalled_bit = 1U << 31;

struct Report;

struct KernelArguments {
  Channel* live;
  const Channel* inputs;
  Channel* outputs;
  /// The prologue's results.
  const std::uint32_t* hoisted;
  /// Indexed as in `ir::memory`.
  const std::uint32_t* const* memories;
  /// One word more than the function's, for every lane of a batch.
  std::uint32_t* scratch;
  /// Each real invocation's loop iterations. Written only by a function that has loops.
  Channel* loop_counts;
  std::uint32_t columns;
  std::uint32_t iteration_limit;
  /// For a function that reports: it fills the record in, then calls.
  Report* report;
  void (*deliver)(const Report*);
  /// Where the count of a helper's iterations starts.
  std::uint32_t first_helper_iteration;
};

/// Returns the columns that it shaded: all of them, unless an invocation stalled.
using KernelFunction = std::uint32_t (*)(const KernelArguments*);

/// The lanes that run together: `parts` machine vectors, which alternate between its rows.
/// More parts hide latency; fewer compile faster and spill less.
struct BatchShape {
  int vector_lanes = 8;
  int parts = 2;
  /// 1 only if no derivative is taken.
  int rows = 2;

  [[nodiscard]] int lanes() const { return vector_lanes * parts; }
  [[nodiscard]] int columns() const { return lanes() / rows; }
  [[nodiscard]] int first_column_of(int part) const { return part / rows * vector_lanes; }
};

}  // namespace ingot::glsl::jit
