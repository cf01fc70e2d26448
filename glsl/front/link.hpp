// Joins two stages, and ties their variables to a run's channels and a draw's resources.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "glsl/front/module.hpp"
#include "raster/program/program.hpp"

namespace ingot::glsl {

/// One scalar of an Input or Output variable, and its channel of `Run::inputs` or `Run::outputs`.
struct ChannelBinding {
  Id variable = 0;
  std::uint32_t scalar = 0;
  int channel = 0;
  /// A `Bool` channel holds 1 or 0.
  ScalarKind kind = ScalarKind::Float;
};

/// A used Uniform variable. Its scalars are consecutive in `uniform_words`.
struct UniformBinding {
  Id variable = 0;
  std::uint32_t first_word = 0;
};

struct SamplerSlot {
  /// As `Resources::sampler` takes it: `name`, `name[2]` or `name.member`.
  std::string name;
  SamplerType type;
};

/// Words to copy from one entry of `Resources::uniforms`.
struct UniformSource {
  struct Word {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    bool is_bool = false;
  };

  std::string name;
  std::vector<Word> words;
};

struct LinkedStage {
  Module module;
  /// Input scalars that are not listed are zero.
  std::vector<ChannelBinding> inputs;
  std::vector<ChannelBinding> outputs;
  /// The kernel writes zero to any channel below this that `outputs` does not list, apart from
  /// `fragment_output::depth`.
  int output_channels = 0;

  std::vector<UniformBinding> uniforms;
  std::vector<SamplerSlot> samplers;
  /// `uniform_words` with no resources. Its `Sampler` scalars hold their handles, which no draw
  /// changes, so a compiler can take those as constants.
  std::vector<std::uint32_t> default_uniform_words;
  std::vector<UniformSource> uniform_sources;
};

struct LinkedProgram {
  ProgramInterface interface;
  LinkedStage vertex;
  LinkedStage fragment;
};

/// From each stage's `compile_to_spirv`; `source` gives only file names and pragmas. Throws
/// InputError for stages that do not fit together, and as `Module` does.
LinkedProgram link(const ProgramSource& source, std::span<const std::uint32_t> vertex_words,
                   std::span<const std::uint32_t> fragment_words);

/// Compiles both stages, then links them.
LinkedProgram compile_and_link(const ProgramSource& source);

/// A stage's uniforms for one draw, each flattened like any other variable. Bools are 0 or 1.
std::vector<std::uint32_t> uniform_words(const LinkedStage& stage, const Resources& resources);

}  // namespace ingot::glsl
