// What is known of a pair of shaders whose text is, to the letter, that of a built-in pack.
#pragma once

#include <cstdint>
#include <string>

#include "passes/pack/game_version.hpp"
#include "passes/pack/shader_preprocessor.hpp"

namespace ingot {

/// data/base and data/keydisplay.
enum class BuiltInPack : std::uint8_t { Base, KeyDisplay };

struct BuiltInShader {
  /// Such as "minecraft:post/blit".
  std::string id;
  /// The pack that has the shader's own file.
  BuiltInPack pack = BuiltInPack::Base;
};

struct NativeQuery {
  BuiltInShader vertex;
  BuiltInShader fragment;
  ShaderDefines defines;
  GameVersion game;
};

}  // namespace ingot
