// The comparison that the depth test and shadow samplers share.
#pragma once

#include "raster/lanes/lanes.hpp"
#include "raster/texture/sampler_state.hpp"

namespace ingot {

template <Lanes L>
Mask<L> passes(Compare compare, const Float<L>& incoming, const Float<L>& stored) {
  // clang-format off
  switch (compare) {
    case Compare::Never: return false;
    case Compare::Less: return incoming < stored;
    case Compare::Equal: return incoming == stored;
    case Compare::LessEqual: return incoming <= stored;
    case Compare::Greater: return incoming > stored;
    case Compare::NotEqual: return incoming != stored;
    case Compare::GreaterEqual: return incoming >= stored;
    case Compare::Always: break;
  }
  // clang-format on
  return true;
}

}  // namespace ingot
