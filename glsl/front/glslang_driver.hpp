// The calls into glslang, through its public interface alone: from version 14 on it installs no
// other. Each takes the shim's text, and the tokens that it was made from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glsl/front/diagnostics.hpp"

namespace ingot::glsl {

struct Attempt {
  /// Empty if a fault is an error.
  std::vector<std::uint32_t> words;
  std::vector<Diagnostic> faults;
};

Attempt run_glslang(const std::string& text, Stage stage, const Tokens& tokens);

/// Only parses the text, without the rules of SPIR-V, so that any version will do.
std::vector<Diagnostic> parse_faults(const std::string& text, Stage stage, const Tokens& tokens);

std::string glslang_version();

}  // namespace ingot::glsl
