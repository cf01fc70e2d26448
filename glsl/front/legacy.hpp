// The built-ins that the core profile lost, declared as ordinary variables and functions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "glsl/front/outline.hpp"

namespace ingot::glsl {

bool is_legacy(std::string_view word, Stage stage);

/// Whether it is fixed-function state that Ingot lacks, such as gl_LightSource.
bool is_missing_legacy(std::string_view word);

/// What feeds an input: "Position" for gl_Vertex, and gl_FrontColor for the fragment stage's
/// gl_Color. Other names stay.
std::string_view source_of_input(std::string_view name, Stage stage);

/// GLSL to put around a stage, in which every legacy name starts with `prefix`.
struct LegacyCode {
  std::string before;
  /// If not empty, it is `main`, and calls the author's, which must start with `prefix` too.
  std::string after;
};

/// For the legacy names that the stage uses and does not declare.
LegacyCode legacy_code(const Tokens& tokens, std::span<const Declaration> declarations, Stage stage,
                       std::string_view prefix);

}  // namespace ingot::glsl
