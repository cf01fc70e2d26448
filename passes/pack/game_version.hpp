// The versions of the game that Ingot knows, and everything that differs between them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "raster/support/error.hpp"

namespace ingot {

/// How a post effect's JSON is written. Oldest first.
enum class ChainSchema : std::uint8_t {
  InTargets,      ///< In shaders/post: "intarget", "auxtargets", and a program by name.
  Programs,       ///< In post_effect: "inputs", "output", and the id of a program.
  LooseUniforms,  ///< "vertex_shader" and "fragment_shader", with a list of uniforms.
  UniformBlocks,  ///< The same with blocks, and "persistent" and "clear_color".
};

/// What a post pass draws.
enum class PostGeometry : std::uint8_t {
  PixelQuad,  ///< Four vertices, with Position in the output's pixels and z 500.
  Quad,       ///< Four vertices, with Position from (0, 0, 0) to (1, 1, 0).
  Triangle,   ///< Three vertices, with no attributes.
};

enum class GlslDialect : std::uint8_t {
  /// #moj_import, gl_VertexID, varyings by name. A uniform that is not supplied reads zero.
  OpenGl,
  /// #include, gl_VertexIndex, varyings by location. A uniform that is not supplied is an error.
  Vulkan,
};

/// The members of the Globals block.
enum class GlobalsLayout : std::uint8_t {
  ScreenFirst,
  CameraThenScreen,  ///< The camera's two vectors, then the members of `ScreenFirst`.
  CameraFirst,       ///< As before, but a scalar follows each of the camera's vectors.
};

/// The members of LightmapInfo, and with them the formula of core/lightmap. Oldest first.
enum class LightmapLayout : std::uint8_t {
  NoShader,
  LooseUniforms,
  BrightFlag,
  AmbientColor,
  BlockTint,
};

/// The names, defines and uniforms of the core shaders, by the format of the first release that has
/// them. Oldest first. See passes/core/pipelines.cpp.
enum class CoreShaderSet : std::uint8_t {
  FixedFunction,  ///< 1.16
  Format7,        ///< 1.17
  Format8,        ///< 1.18: IViewRotMat, and fog shapes
  Format13,       ///< 1.19.4: text displays
  Format15,       ///< 1.20: the GUI's own shaders
  Format32,       ///< 1.20.5: no IViewRotMat, and positions are relative to the camera
  Format34,       ///< 1.21: no blend in a program's JSON
  Format42,       ///< 1.21.2: shared terrain and entity shaders, with defines
  Format46,       ///< 1.21.4
  Format55,       ///< 1.21.5: no program JSON
  Format63,       ///< 1.21.6: uniform blocks
  Format69,       ///< 1.21.9
  Format75,       ///< 1.21.11: ChunkSection
  Format84,       ///< 26.1: core/item
  Format88,       ///< 26.2: core/text
  Format97,       ///< 26.3
};

/// What the game does at one pack format. Code asks these, never the version or the format, so that
/// a new generation is one more row in game_version.cpp. The defaults are those of 1.21.6.
struct GameRules {
  /// "filter" and "overlays" in pack.mcmeta.
  bool has_filters = true;
  bool has_overlays = true;
  /// Chains and programs may have comments, and names and strings in single quotes or none.
  bool lenient_json = false;

  GlslDialect dialect = GlslDialect::OpenGl;
  /// Without it there are no imports at all, and a shader with no #version is GLSL 1.10.
  bool has_core_profile = true;
  /// Post shaders may import too, and imports and programs have namespaces.
  bool has_shader_ids = true;
  /// A JSON file names each program's shaders, and lists its samplers and uniforms.
  bool has_program_files = false;
  /// The game's uniforms come in blocks, not loose.
  bool has_uniform_blocks = true;
  GlobalsLayout globals = GlobalsLayout::ScreenFirst;
  /// The game's writer gives a vec3 12 bytes, as std140 does, and not 16.
  bool packs_vec3 = false;
  /// Depth is 1 at the near plane and clears to 0. Clip z runs from 0 to w, as on most devices.
  bool reversed_depth = false;

  ChainSchema chain_schema = ChainSchema::UniformBlocks;
  PostGeometry post_geometry = PostGeometry::Quad;
  /// A post pass first clears its output, colour and depth.
  bool passes_clear = false;
  /// A pass of `ChainSchema::InTargets` may have "use_linear_filter".
  bool has_linear_passes = true;
  /// Each input of a pass has its own filter and clamps, whatever its image is.
  bool sampler_per_input = false;
  /// The `blur` chain runs behind menus.
  bool has_menu_blur = true;
  /// The Fabulous targets, and the `transparency` chain. Later, transparency is order-independent.
  bool has_layers = true;
  /// `end_of_frame` and /posteffect. These and the spectator's effect see the level's depth.
  bool has_post_effect_command = false;

  CoreShaderSet core_shaders = CoreShaderSet::Format63;
  /// The vertex shader of the passes that draw the lightmap and lay the outline over main.
  std::string_view screen_vertex_shader = "core/blit_screen";
  /// Entities that are not culled have a shade for each side of a quad.
  bool per_face_lighting = false;
  LightmapLayout lightmap = LightmapLayout::BrightFlag;

  /// atlases/*.json says what an atlas holds. Without it, the models' textures do.
  bool has_atlas_files = true;
  /// items/*.json. Without it, an item's model picks among its "overrides".
  bool has_item_definitions = true;
  /// textures/item has an atlas of its own, apart from the blocks'.
  bool has_items_atlas = false;
  /// Sprites have a border in their atlas, and faces no longer pull their uv inwards.
  bool pads_sprites = false;
  /// A face's sprite, and not the base item, says whether it is drawn translucent.
  bool sprite_picks_pipeline = false;

  bool operator==(const GameRules&) const = default;
};

/// A release, or the snapshots of one pack format.
struct GameVersion : GameRules {
  /// "1.21.8", or for snapshots their format: "91". `find_game_version` takes it.
  std::string_view name;
  int pack_format = 0;
  int minor_format = 0;

  /// "64" or "97.1".
  [[nodiscard]] std::string format_name() const;
};

/// What runs when nothing says otherwise.
inline constexpr std::string_view default_game_name = "1.21.10";

/// The releases, oldest first.
std::span<const GameVersion> game_versions();

/// From a name such as "1.21.8", or a pack format such as "64", which gives its oldest release or
/// else its snapshots.
std::optional<GameVersion> find_game_version(std::string_view name);

/// As `find_game_version`, but throws InputError at `location` with the versions that are known.
GameVersion parse_game_version(std::string_view name, const SourceLocation& location = {});

/// Of the releases with that pack format, or 0.
int minor_format_of(int pack_format);

/// For a vanilla file (a path under assets/minecraft) that other releases have and this one lacks:
/// what to use in its place.
std::optional<std::string_view> replacement_for(std::string_view path, const GameVersion& version);

}  // namespace ingot
