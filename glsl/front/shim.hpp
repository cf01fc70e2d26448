// Rewrites a stage of any version into the GLSL that glslang takes.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "glsl/front/survey.hpp"

namespace ingot::glsl {

/// What glslang calls its copy of a constant that is indexed dynamically. The shim renames an
/// author's variable of this name.
inline constexpr std::string_view table_copy_name = "indexable";

struct ShimOptions {
  Stage stage = Stage::Vertex;
  /// The one that the author wrote for.
  int version = 110;
  /// The global `const` declarations, counted from 1, that lose their `const`.
  std::set<int> variables;
  /// The one that glslang will be given.
  int target_version = 330;
};

/// The text that follows the #version and #extension lines. It names file F as "F", or as "F.K"
/// within the Kth global `const` declaration.
std::string shim(const Tokens& tokens, const ShimOptions& options,
                 const Insertions& insertions = {});

/// Undoes the shim's renaming in a name or a message.
std::string with_authors_names(std::string_view text);

}  // namespace ingot::glsl
