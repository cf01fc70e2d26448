// What is known of a pair of shaders whose text is, to the letter, that of a built-in pack.
#pragma once

#include <cstdint>
#include <string>

#include "passes/pack/game_version.hpp"
#include "passes/pack/shader_preprocessor.hpp"

namespace ingot {

/// The packs under data/. Each has a row in built_in_programs.cpp.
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

}  // namespace ingot
