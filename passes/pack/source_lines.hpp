// The author's lines within a stage's expanded text, for quoting.
#pragma once

#include <map>
#include <string_view>
#include <utility>

namespace ingot {

/// By the file's number and the line. Each is without its indentation, and cut short if it is long.
/// Blank ones are left out.
using SourceLines = std::map<std::pair<int, int>, std::string_view>;

/// Follows the #line directives of a `ShaderSource`'s text, which must outlive the result.
SourceLines split_into_lines(std::string_view text);

}  // namespace ingot
