// The names that one version of the game gives its shaders and another does not.
#pragma once

#include <optional>
#include <string_view>

#include "passes/pack/game_version.hpp"

namespace ingot::check {

enum class NameKind : std::uint8_t { Loose, Block, Function };

struct Replacement {
  /// What to write for this game.
  std::string_view advice;
  /// The uniform that took its place, if a shader can read both to suit both versions.
  std::string_view successor;
  /// Its default value often does what the game's own did.
  bool is_harmless = false;
};

/// Nothing if the game has that name, or if no game does.
std::optional<Replacement> find_replacement(NameKind kind, std::string_view name,
                                            const GameRules& game);

/// For a compiler's error that quotes such a name.
std::optional<std::string_view> advice_for_error(std::string_view message, const GameRules& game);

}  // namespace ingot::check
