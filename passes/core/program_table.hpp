// The table behind core_programs.hpp. Lists are words with spaces between them.
#pragma once

#include <span>
#include <string_view>

#include "passes/pack/game_version.hpp"

namespace ingot {

struct ProgramRow {
  CoreShaderSet first{};
  CoreShaderSet last{};
  /// One program for each.
  std::string_view names;
  /// Under core/: the vertex and the fragment shader, or one name for both. If empty, the
  /// program's.
  std::string_view shaders;
  std::string_view attributes;
  /// Samplers, and the uniforms that come with the usual matrices and ColorModulator. "Fog",
  /// "Lighting", "Offset" and "Sections" stand for what each version has of them, and "Bare" takes
  /// the usual ones away.
  std::string_view inputs;
  /// NAME or NAME=VALUE.
  std::string_view defines;
};

std::span<const ProgramRow> program_rows();
/// Those that a game has only with order-independent transparency.
std::span<const ProgramRow> oit_screen_rows();

/// A translucent pipeline, and its programs "oit_PHASE_SUFFIX".
struct OitRow {
  std::string_view pipeline;
  std::string_view suffix;
  std::string_view defines;
};

std::span<const OitRow> oit_rows();

}  // namespace ingot
