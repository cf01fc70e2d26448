#include "raster/support/float_environment.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace ingot {
namespace {

/// On x86 the whole environment takes longer to save and load than a texel takes to convert.
bool is_known_to_be_default() {
#ifdef __x86_64__
  // The second is the x87's mode, which the C library reads and prints numbers by.
  return (_mm_getcsr() & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK && std::fegetround() == FE_TONEAREST;
#else
  return false;
#endif
}

}  // namespace

FloatEnvironment::FloatEnvironment() : is_switched_(!is_known_to_be_default()) {
  if (!is_switched_) return;
  std::fegetenv(&callers_);
  std::fesetenv(FE_DFL_ENV);
}

FloatEnvironment::~FloatEnvironment() {
  if (is_switched_) std::fesetenv(&callers_);
}

}  // namespace ingot
