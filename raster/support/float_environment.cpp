#include "raster/support/float_environment.hpp"

namespace ingot {

FloatEnvironment::FloatEnvironment() {
  std::fegetenv(&callers_);
  std::fesetenv(FE_DFL_ENV);
}

FloatEnvironment::~FloatEnvironment() { std::fesetenv(&callers_); }

}  // namespace ingot
