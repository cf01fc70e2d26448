// How instrumented code tells the host what it saw. See `ir::Kind::Report` and instrument.hpp.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "raster/program/program.hpp"

namespace ingot::glsl::jit {

/// One bit for each of 32 columns in the lower row, then in the upper.
using LaneBits = std::uint64_t;

class Listener;

/// One `Report` instruction, as some whole quads of a run met it.
struct Report {
  std::uint32_t site = 0;
  /// Even. Bit 0 is this column of the run.
  std::int32_t first_column = 0;
  /// The real invocations that ran it with its mask true. Never none, and never a helper.
  LaneBits lanes = 0;
  /// If its value is a mask: where that holds. Bits outside `lanes` mean nothing.
  LaneBits holds = 0;
  /// If its value is a number: the bits of it, by the run's rows and columns.
  Channel* values = nullptr;
  /// That of the thread which asked for the run.
  Listener* listener = nullptr;

  /// Calls `visit(column, row)` for each of `lanes`, with its place in the run.
  void for_each_lane(const auto& visit) const {
    for (LaneBits left = lanes; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      visit(first_column + bit % 32, bit / 32);
    }
  }
};

/// Hears the reports of the kernels that this thread runs while it lives. With none, they are
/// dropped. Each invocation's come in the order it ran; how lanes are grouped varies by machine.
class Listener {
 public:
  Listener() : outer_(std::exchange(current, this)) {}
  virtual ~Listener() { current = outer_; }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  static Listener* of_this_thread() { return current; }

  /// What compiled code calls.
  static void deliver(const Report* report) noexcept {
    if (report->listener) report->listener->hear(*report);
  }

 private:
  /// Must not throw: compiled code cannot be unwound.
  virtual void hear(const Report& report) = 0;

  static constinit inline thread_local Listener* current = nullptr;
  Listener* outer_;
};

}  // namespace ingot::glsl::jit
