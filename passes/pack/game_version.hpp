// The releases of the game that Ingot knows, and everything that differs between them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

/// What a post pass draws.
enum class PostGeometry : std::uint8_t {
  Quad,      ///< Four vertices, with Position from (0, 0, 0) to (1, 1, 0).
  Triangle,  ///< Three vertices, with no attributes.
};

/// The members of LightmapInfo, and with them the formula of core/lightmap.
enum class LightmapLayout : std::uint8_t { BrightFlag, AmbientColor };

/// What a generation of the game does. Code asks these, never the version or the format, so that a
/// new generation is one more row in game_version.cpp. The defaults are those of 1.21.6.
struct GameRules {
  PostGeometry post_geometry = PostGeometry::Quad;
  /// The vertex shader of the passes that draw the lightmap and lay the outline over main.
  std::string_view screen_vertex_shader = "core/blit_screen";
  /// Entities that are not culled have a shade for each side of a quad.
  bool per_face_lighting = false;
  LightmapLayout lightmap = LightmapLayout::BrightFlag;
};

struct GameVersion : GameRules {
  std::string_view name;
  int pack_format = 0;
};

/// Oldest first.
std::span<const GameVersion> game_versions();

/// From a name such as "1.21.8", or a pack format such as "64", which gives its oldest release.
std::optional<GameVersion> find_game_version(std::string_view name);

/// As `find_game_version`, but throws InputError at `location` with the versions that are known.
GameVersion parse_game_version(std::string_view name, const SourceLocation& location = {});

/// For a vanilla file (a path under assets/minecraft) that other releases have and this one lacks:
/// what to use in its place.
std::optional<std::string_view> replacement_for(std::string_view path, const GameVersion& version);

}  // namespace ingot
