// Ties a stage's instructions back to its source, where the SPIR-V alone would mislead.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "glsl/front/module.hpp"
#include "passes/pack/source_lines.hpp"
#include "raster/program/source.hpp"

namespace ingot {

/// What a pointer points to.
struct Place {
  /// Empty for the compiler's own variables, and for a block without a name.
  std::string name;
  bool is_global = false;
};

class StageIndex {
 public:
  /// Both must outlive it.
  StageIndex(const ShaderSource& source, const glsl::Module& module);

  /// The first of its statement.
  [[nodiscard]] glsl::Line line_of(const glsl::Instruction& instruction) const;
  /// With the lines that continue it.
  [[nodiscard]] std::string statement_at(glsl::Line line) const;

  /// At first those of the variables and parameters.
  std::map<glsl::Id, Place> places;
  /// Jumps that the source spells out. The others have only the line of what came before them.
  std::set<const glsl::Instruction*> written_jumps;
  /// The branches within `&&` and `||`, whose whole result is what a reader looks for.
  std::set<const glsl::Instruction*> short_circuits;

 private:
  [[nodiscard]] std::string_view source_of(glsl::Line line) const;
  [[nodiscard]] bool continues_line_before(glsl::Line line) const;
  void add(const glsl::Module& module, const glsl::Function& function);
  void hide_argument_copies(const glsl::Instruction& instruction);
  void find_line_of_bare_test(const glsl::Block& block);

  SourceLines sources_;
  std::map<const glsl::Instruction*, glsl::Line> corrected_lines_;
  /// The files and lines among those.
  std::set<std::pair<int, int>> tested_lines_;
};

}  // namespace ingot
