// One stage on its way from text to SPIR-V, with what each step made.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "glsl/front/finding.hpp"
#include "glsl/front/preprocessor.hpp"
#include "glsl/front/shim.hpp"

namespace ingot::glsl {

struct Compilation {
  /// Throws InputError for a fault that stops it before glslang. Refers to `source.files`.
  Compilation(const ShaderSource& source, Stage stage);

  std::span<const std::string> files;
  Preprocessed preprocessed;
  /// Those of the preprocessor and of `repair`.
  Findings warnings;
  /// Repaired.
  Tokens tokens;
  ShimOptions options;
  /// The version at which glslang made the words.
  int glslang_version = 0;
  std::vector<std::uint32_t> words;
  /// One for each line with a fault. Empty if there are words.
  std::vector<InputError> errors;
};

}  // namespace ingot::glsl
