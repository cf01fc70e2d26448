// Shields Ingot's arithmetic from a host program's rounding mode and flush-to-zero.
#pragma once

#include <cfenv>

namespace ingot {

/// Round to nearest with denormals kept while it lives. Every entry point and task holds one.
class FloatEnvironment {
 public:
  FloatEnvironment();
  ~FloatEnvironment();
  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
  std::fenv_t callers_{};
};

}  // namespace ingot
