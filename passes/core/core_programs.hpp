// Every core program that a version of the game builds as it loads its packs, whether or not Ingot
// draws with it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/game_version.hpp"
#include "passes/pack/resource_id.hpp"
#include "passes/pack/shader_preprocessor.hpp"

namespace ingot {

struct CoreProgram {
  /// A pipeline, such as "entity_solid". Where the game has program files, the name of
  /// shaders/core/NAME.json, such as "rendertype_entity_solid".
  std::string name;
  /// Such as "minecraft:core/entity".
  ResourceId vertex;
  ResourceId fragment;
  ShaderDefines defines;
  /// Those of its vertex format.
  std::vector<std::string> attributes;
  /// What the game gives its shaders. The uniforms are blocks where the game has them.
  std::vector<std::string> samplers;
  std::vector<std::string> uniforms;

  /// The id of its program file, in a game that has them.
  [[nodiscard]] ResourceId file_id() const { return {.path = "core/" + name}; }
};

/// As the game's own files describe them. There are none before 1.17.
std::vector<CoreProgram> core_programs(const GameRules& game);

/// The game must have one of that name.
CoreProgram core_program(const GameRules& game, std::string_view name);

/// Order-independent transparency draws each translucent thing once in each phase.
enum class OitPhase : std::uint8_t { DepthBounds, Transmittance, Accumulate };

/// Whether the pipeline `name` is translucent, and so has a program for each phase.
bool has_oit_programs(std::string_view name);

/// What stands for the translucent pipeline `name` in one phase.
CoreProgram oit_program(const GameRules& game, std::string_view name, OitPhase phase);

}  // namespace ingot
