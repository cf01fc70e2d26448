// Lays out a stage's uniforms and samplers. For link.cpp alone.
#pragma once

#include "glsl/front/link.hpp"

namespace ingot::glsl {

/// Fills `uniforms`, `samplers`, `default_uniform_words` and `uniform_sources`.
void bind_uniforms(LinkedStage& stage);

}  // namespace ingot::glsl
