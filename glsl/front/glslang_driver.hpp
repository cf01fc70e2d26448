// The calls into glslang. Each takes the shim's text, and the tokens that it was made from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glsl/front/diagnostics.hpp"

namespace ingot::glsl {

/// Either words or errors.
struct Attempt {
  std::vector<std::uint32_t> words;
  std::vector<Diagnostic> errors;
};

Attempt run_glslang(const std::string& text, Stage stage, const Tokens& tokens);

/// Only parses the text, whose #version line says `version`.
std::vector<Diagnostic> parse_errors(const std::string& text, int version, Stage stage,
                                     const Tokens& tokens);

std::string glslang_version();

}  // namespace ingot::glsl
