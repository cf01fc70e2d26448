// What a game would hand to its shader compiler because of a pack.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "passes/pack/assets.hpp"
#include "reference/check/finding_list.hpp"

namespace ingot::check {

/// What the game gives a program, by name.
struct Supply {
  std::set<std::string> attributes;
  /// Loose ones, blocks and samplers. Absent for a pass, whose loader looks after them.
  std::optional<std::set<std::string>> uniforms;
  /// The blocks that a pass's own JSON fills.
  Uniforms blocks;
};

/// A pipeline, a pass, or one stage that belongs to no whole program.
struct Build {
  GameVersion game;
  Occasion occasion;
  ShaderDefines defines;
  /// A stage that is absent has no files.
  std::shared_ptr<const ProgramSource> source;
  Supply supply;

  [[nodiscard]] bool is_whole() const {
    return !source->vertex.files.empty() && !source->fragment.files.empty();
  }
};

struct Builds {
  std::vector<Build> list;
  std::set<ResourceId> effects;
};

/// Loads every effect and pipeline that has a file of the pack's, and notes what does not load.
void add_builds(Assets& assets, Builds& builds, FindingList& findings);

}  // namespace ingot::check
