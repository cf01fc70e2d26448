// Lays out a stage's uniforms and samplers. For link.cpp alone.
#pragma once

#include "glsl/front/link.hpp"

namespace ingot::glsl {

/// Fills `uniforms`, `samplers`, `default_uniform_words` and `uniform_sources`.
/// A loose uniform takes its initialiser from either stage.
void bind_uniforms(LinkedStage& stage, const Module& other_stage);

}  // namespace ingot::glsl
