// The releases of the game that Ingot knows, and everything that differs between them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

/// What a post pass draws.
enum class PostGeometry : std::uint8_t {
  Quad,      ///< Four vertices, with Position from (0, 0, 0) to (1, 1, 0).
  Triangle,  ///< Three vertices, with no attributes.
};

enum class GlslDialect : std::uint8_t {
  /// #moj_import, gl_VertexID, varyings by name. A uniform that is not supplied reads zero.
  OpenGl,
  /// #include, gl_VertexIndex, varyings by location. A uniform that is not supplied is an error.
  Vulkan,
};

/// The members of the Globals block.
enum class GlobalsLayout : std::uint8_t { ScreenFirst, CameraFirst };

/// The members of LightmapInfo, and with them the formula of core/lightmap.
enum class LightmapLayout : std::uint8_t { BrightFlag, AmbientColor, BlockTint };

/// The names, defines and blocks of the core shaders: see passes/core/pipelines.cpp.
enum class CoreShaderSet : std::uint8_t { RenderTypes, ItemAndText };

/// What a generation of the game does. Code asks these, never the version or the format, so that a
/// new generation is one more row in game_version.cpp. The defaults are those of 1.21.6.
struct GameRules {
  GlslDialect dialect = GlslDialect::OpenGl;
  GlobalsLayout globals = GlobalsLayout::ScreenFirst;
  /// The game's writer gives a vec3 12 bytes, as std140 does, and not 16.
  bool packs_vec3 = false;
  /// Depth is 1 at the near plane and clears to 0. Clip z runs from 0 to w, as on most devices.
  bool reversed_depth = false;

  PostGeometry post_geometry = PostGeometry::Quad;
  /// Each input of a pass has its own filter and clamps, whatever its image is.
  bool sampler_per_input = false;
  /// The Fabulous targets, and the `transparency` chain.
  bool has_layers = true;
  /// `end_of_frame` and /posteffect. These and the spectator's effect see the level's depth.
  bool has_post_effect_command = false;

  CoreShaderSet core_shaders = CoreShaderSet::RenderTypes;
  /// The vertex shader of the passes that draw the lightmap and lay the outline over main.
  std::string_view screen_vertex_shader = "core/blit_screen";
  /// Entities that are not culled have a shade for each side of a quad.
  bool per_face_lighting = false;
  LightmapLayout lightmap = LightmapLayout::BrightFlag;

  bool operator==(const GameRules&) const = default;
};

struct GameVersion : GameRules {
  std::string_view name;
  int pack_format = 0;
  int minor_format = 0;

  /// "64" or "97.1".
  [[nodiscard]] std::string format_name() const;
};

/// What runs when nothing says otherwise.
inline constexpr std::string_view default_game_name = "1.21.10";

/// Oldest first.
std::span<const GameVersion> game_versions();

/// From a name such as "1.21.8", or a pack format such as "64", which gives its oldest release.
std::optional<GameVersion> find_game_version(std::string_view name);

/// As `find_game_version`, but throws InputError at `location` with the versions that are known.
GameVersion parse_game_version(std::string_view name, const SourceLocation& location = {});

/// Of the releases with that pack format, or 0.
int minor_format_of(int pack_format);

/// For a vanilla file (a path under assets/minecraft) that other releases have and this one lacks:
/// what to use in its place.
std::optional<std::string_view> replacement_for(std::string_view path, const GameVersion& version);

}  // namespace ingot
