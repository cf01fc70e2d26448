// Holds what a program reads against what its version of the game gives it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "reference/check/builds.hpp"

namespace ingot::check {

struct StageInput {
  enum class Kind : std::uint8_t { Attribute, Loose, Block, Sampler, VertexId };

  Kind kind = Kind::Loose;
  /// A block goes by its own name, not by its instance's.
  std::string name;
  bool is_used = false;
  bool has_initializer = false;
  SourceLocation first_use;
  /// Of a block.
  struct Member {
    std::string name;
    std::size_t offset_bytes = 0;
  };
  std::vector<Member> members;
};

/// From the words of a stage that compiled.
std::vector<StageInput> inputs_of(std::span<const std::uint32_t> words, const ShaderSource& stage);

/// `inputs` are those of both stages.
void check_inputs(const Build& build, std::span<const StageInput> inputs, FindingList& findings);

/// For a build that does not compile, and so has only its text to go by.
void check_declarations(const Build& build, FindingList& findings);

}  // namespace ingot::check
