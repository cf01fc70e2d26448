// Turns a driver's compile log into an error at the author's file and line.
//
// Drivers cannot be trusted with #line: Mesa reports most errors in source 0, and before GLSL 3.30
// the directive counts from another line. So the log comes from a text without the directives.
#pragma once

#include <string>
#include <string_view>

#include "raster/program/source.hpp"
#include "raster/support/error.hpp"

namespace ingot::gl {

/// With each #line directive left as an empty line.
std::string without_line_directives(std::string_view text);

/// The first error in the log of compiling `without_line_directives(source.text)`, in the form of
/// Mesa, NVIDIA or AMD. A log in any other form is quoted whole.
InputError error_from_log(const ShaderSource& source, std::string_view log);

}  // namespace ingot::gl
