// Where the members of a loose struct or nested array lie among the words that a draw gives for it.
// OpenGL cannot say, since it hides the members that are not used, so Ingot's front end is asked.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "raster/program/source.hpp"

namespace ingot::gl {

/// The first word of every part of every loose uniform, by names such as `lights[1].color`. Throws
/// InputError.
std::map<std::string, std::size_t> loose_layout(const ProgramSource& source);

}  // namespace ingot::gl
