// What a program expects of its pass. It goes by the words of the code that is certainly compiled,
// without compiling it, so that native stages and every back end are held to the same rules.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/warning.hpp"
#include "raster/program/source.hpp"
#include "raster/support/error.hpp"

namespace ingot {

struct ShaderNeeds {
  /// Each is declared, and it or one of its members is named again. Fit for warnings only.
  std::set<std::string> samplers;
  std::set<std::string> blocks;
  /// Every uniform and block, used or not.
  std::map<std::string, SourceLocation> declared;
  /// Of each loose uniform that is declared alone, and not as an array: "vec2".
  std::map<std::string, std::string> types;
  /// Those of `types` that are named again, and are neither samplers nor initialised.
  std::set<std::string> loose;
};

ShaderNeeds find_shader_needs(const ProgramSource& program);

/// Gives the vertex stage an output of zero for each input that the fragment stage reads
/// and the vertex stage never names. Warns of each.
void add_missing_varyings(ProgramSource& program, const WarningSink& warn);

/// Throws InputError at a uniform that `supplier`, such as "the 'sky' pipeline", does not give.
void require_supplied(const ShaderNeeds& needs, const std::vector<std::string>& supplied,
                      std::string_view supplier);

}  // namespace ingot
