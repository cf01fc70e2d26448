// `DrawState` and `SamplerState` as OpenGL state.
#pragma once

#include <vector>

#include "raster/pipeline/state.hpp"
#include "raster/texture/format.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/program.hpp"

namespace ingot::gl {

/// What the bound framebuffer is like.
struct Attachments {
  Rect bounds;
  int colors = 0;
};

/// Sets all that a draw depends on. Targets for which `color_outputs` has no bit are masked, as
/// OpenGL would leave them undefined.
void apply(const DrawState& state, const Attachments& attachments, unsigned color_outputs);

/// One sampler object for each state in use.
class Samplers {
 public:
  GLuint get(SamplerState state, const SamplerSlot& slot, Format format);

 private:
  struct Entry {
    SamplerState state;
    bool is_shadow;
    Object sampler;
  };
  std::vector<Entry> entries_;
};

}  // namespace ingot::gl
