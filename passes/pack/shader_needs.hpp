// What a program seems to expect of its pass. It goes by the words of the text, without compiling,
// so it is fit for warnings only.
#pragma once

#include <set>
#include <string>

#include "raster/program/source.hpp"

namespace ingot {

/// Each is declared outside any #if, and it or one of its members is named again.
struct ShaderNeeds {
  std::set<std::string> samplers;
  std::set<std::string> blocks;
};

ShaderNeeds find_shader_needs(const ProgramSource& program);

}  // namespace ingot
