// Shields Ingot's arithmetic from a host program's rounding mode, flush-to-zero and traps.
#pragma once

#include <cfenv>

namespace ingot {

/// Round to nearest with denormals kept while it lives. Every entry point and task holds one. It
/// costs next to nothing if that is the state already.
class FloatEnvironment {
 public:
  FloatEnvironment();
  ~FloatEnvironment();
  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
  bool is_switched_;
  std::fenv_t callers_{};
};

}  // namespace ingot
