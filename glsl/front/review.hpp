// Everything that is wrong with a shader, or that only some drivers accept, in one run.
// Both functions are thread-safe, and throw nothing for bad input.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "glsl/front/finding.hpp"
#include "glsl/front/stage.hpp"
#include "raster/program/source.hpp"

namespace ingot::glsl {

struct StageReview {
  /// As `compile_to_spirv` gives them. Empty if a finding is an error.
  std::vector<std::uint32_t> words;
  Findings findings;
};

StageReview review_stage(const ShaderSource& source, Stage stage);

/// What arises only between two stages that have words. If none is an error, `link` succeeds.
Findings review_link(const ProgramSource& source, std::span<const std::uint32_t> vertex_words,
                     std::span<const std::uint32_t> fragment_words);

}  // namespace ingot::glsl
