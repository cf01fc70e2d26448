// A program's JSON file, which games up to 1.21.4 have for every core shader and post pass.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/assets.hpp"
#include "passes/pack/shader_needs.hpp"
#include "raster/pipeline/state.hpp"

namespace ingot {

struct ProgramUniform {
  std::string name;
  /// The GLSL type that the game uploads it as: "float", "ivec2", "mat4". Empty if it cannot.
  std::string type;
  /// Its value until something sets it, as `Uniforms` holds it.
  std::vector<std::uint32_t> words;
  SourceLocation location;

  /// A number in a file, as this uniform holds it.
  [[nodiscard]] std::uint32_t word_of(float value) const;
};

struct ProgramFile {
  /// For `Assets::shaders`, such as "minecraft:core/particle".
  Reference vertex;
  Reference fragment;
  ShaderDefines defines;
  /// The game sets no sampler and no uniform that is not listed here.
  std::vector<std::string> samplers;
  std::vector<ProgramUniform> uniforms;
  /// In core programs up to 1.21.1, the nth is bound to the nth attribute of the vertex format.
  std::vector<std::string> attributes;
  /// Nothing if it is opaque, or the game does not read "blend".
  std::optional<Blend> blend;
  SourceLocation location;
};

/// Reads shaders/PATH.json for an id such as "minecraft:core/particle" or "minecraft:program/blit".
/// Throws InputError for one that is missing or that the game would refuse.
ProgramFile load_program_file(const Assets& assets, const Reference& program);

/// Without those that the shaders declare with another type, which OpenGL refuses to set. Warns of
/// each.
std::vector<ProgramUniform> settable_uniforms(std::vector<ProgramUniform> listed,
                                              const ShaderNeeds& needs, const WarningSink& warn);

}  // namespace ingot
