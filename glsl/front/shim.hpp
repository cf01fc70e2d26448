// Rewrites a preprocessed stage of any version into the GLSL that glslang turns into SPIR-V.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "glsl/front/preprocessor.hpp"

namespace ingot::glsl {

/// What glslang calls its copy of a constant that is indexed dynamically. The shim renames an
/// author's variable of this name.
inline constexpr std::string_view table_copy_name = "indexable";

/// The text that follows the #version line. It names file F as "F", or as "F.K" within the Kth
/// global `const` declaration, from 1. Those in `variables` lose their `const`.
std::string shim(const Preprocessed& source, Stage stage, const std::set<int>& variables);

/// Undoes the shim's renaming in a name or a message.
std::string with_authors_names(std::string_view text);

}  // namespace ingot::glsl
