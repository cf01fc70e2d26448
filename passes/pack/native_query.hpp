// What is known of a pair of shaders whose text is, to the letter, that of a built-in pack.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "passes/pack/game_version.hpp"
#include "passes/pack/shader_preprocessor.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// The packs under data/. Each has a row in `built_in_packs`.
enum class BuiltInPack : std::uint8_t { Base, KeyDisplay, Raycaster };

struct BuiltInShader {
  /// Such as "minecraft:post/blit".
  std::string id;
  /// The first pack that, stacked on the base, gives the shader's text.
  BuiltInPack pack = BuiltInPack::Base;
};

struct NativeQuery {
  BuiltInShader vertex;
  BuiltInShader fragment;
  ShaderDefines defines;
  GameVersion game;
};

struct BuiltInPackRow {
  BuiltInPack pack;
  /// Under data/.
  std::string_view folder;
  /// Is asked about pairs of the pack's shaders, and pairs of one of them and one of the base's.
  std::optional<NativeProgram> (*find)(const NativeQuery&);
};

/// The base is first. Defined in passes/scenario, above the folders that have the stages.
std::span<const BuiltInPackRow> built_in_packs();

}  // namespace ingot
