#include "passes/pack/game_version.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// Each rule, by the first pack format that has each of its values.
constexpr GameRules rules_at(int format) {
  const auto since = [format](int first) { return format >= first; };
  const auto by_format = [format]<class Value>(
                             Value value, std::initializer_list<std::pair<int, Value>> changes) {
    for (const auto& [first, changed] : changes) value = format >= first ? changed : value;
    return value;
  };
  using Core = CoreShaderSet;
  return {
      .has_filters = since(9),
      .has_overlays = since(16),
      .lenient_json = since(36) && !since(62),

      .dialect = since(93) ? GlslDialect::Vulkan : GlslDialect::OpenGl,
      .has_core_profile = since(7),
      .has_shader_ids = since(36),
      .has_program_files = !since(52),
      .has_uniform_blocks = since(57),
      .globals = by_format(GlobalsLayout::ScreenFirst, {{72, GlobalsLayout::CameraThenScreen},
                                                        {93, GlobalsLayout::CameraFirst}}),
      .packs_vec3 = since(93),
      .reversed_depth = since(85),

      .chain_schema = by_format(ChainSchema::InTargets, {{36, ChainSchema::Programs},
                                                         {52, ChainSchema::LooseUniforms},
                                                         {57, ChainSchema::UniformBlocks}}),
      .post_geometry = by_format(PostGeometry::PixelQuad,
                                 {{52, PostGeometry::Quad}, {65, PostGeometry::Triangle}}),
      .passes_clear = !since(52),
      .has_linear_passes = since(29),
      .sampler_per_input = since(70),
      .has_menu_blur = since(28),
      .has_layers = !since(90),
      .has_post_effect_command = since(91),

      .core_shaders = by_format(Core::FixedFunction, {{7, Core::Format7},
                                                      {8, Core::Format8},
                                                      {13, Core::Format13},
                                                      {15, Core::Format15},
                                                      {25, Core::Format32},
                                                      {34, Core::Format34},
                                                      {36, Core::Format42},
                                                      {43, Core::Format46},
                                                      {52, Core::Format55},
                                                      {57, Core::Format63},
                                                      {65, Core::Format69},
                                                      {72, Core::Format75},
                                                      {80, Core::Format84},
                                                      {85, Core::Format88},
                                                      {93, Core::Format97}}),
      .screen_vertex_shader = since(65) ? "core/screenquad" : "core/blit_screen",
      .per_face_lighting = since(69),
      .lightmap = by_format(LightmapLayout::NoShader, {{36, LightmapLayout::LooseUniforms},
                                                       {57, LightmapLayout::BrightFlag},
                                                       {65, LightmapLayout::AmbientColor},
                                                       {76, LightmapLayout::BlockTint}}),

      .has_atlas_files = since(12),
      .has_item_definitions = since(44),
      .has_items_atlas = since(73),
      .pads_sprites = since(72),
      .sprite_picks_pipeline = since(80),
  };
}

static_assert(rules_at(63) == GameRules{});

constexpr GameVersion version_at(std::string_view name, int format, int minor_format = 0) {
  return {rules_at(format), name, format, minor_format};
}

constexpr auto releases = std::to_array<GameVersion>({
    version_at("1.16", 5),     version_at("1.16.1", 5),   version_at("1.16.2", 6),
    version_at("1.16.3", 6),   version_at("1.16.4", 6),   version_at("1.16.5", 6),
    version_at("1.17", 7),     version_at("1.17.1", 7),   version_at("1.18", 8),
    version_at("1.18.1", 8),   version_at("1.18.2", 8),   version_at("1.19", 9),
    version_at("1.19.1", 9),   version_at("1.19.2", 9),   version_at("1.19.3", 12),
    version_at("1.19.4", 13),  version_at("1.20", 15),    version_at("1.20.1", 15),
    version_at("1.20.2", 18),  version_at("1.20.3", 22),  version_at("1.20.4", 22),
    version_at("1.20.5", 32),  version_at("1.20.6", 32),  version_at("1.21", 34),
    version_at("1.21.1", 34),  version_at("1.21.2", 42),  version_at("1.21.3", 42),
    version_at("1.21.4", 46),  version_at("1.21.5", 55),  version_at("1.21.6", 63),
    version_at("1.21.7", 64),  version_at("1.21.8", 64),  version_at("1.21.9", 69),
    version_at("1.21.10", 69), version_at("1.21.11", 75), version_at("26.1", 84),
    version_at("26.1.1", 84),  version_at("26.1.2", 84),  version_at("26.2", 88),
    version_at("26.3", 97, 1),
});

/// One for each format from the oldest release's to the newest's.
const std::vector<GameVersion>& snapshots() {
  static std::deque<std::string> names;
  static const std::vector<GameVersion> all = [] {
    std::vector<GameVersion> versions;
    for (int format = releases.front().pack_format; format <= releases.back().pack_format;
         ++format) {
      versions.push_back(version_at(names.emplace_back(std::to_string(format)), format));
    }
    return versions;
  }();
  return all;
}

/// A vanilla file that only some releases have.
struct VersionedFile {
  std::string_view path;
  int first_format = 0;
  int last_format = 0;
  std::string_view replacement;
};

constexpr std::string_view use_triangle =
    "from 1.21.9, use \"minecraft:core/screenquad\" as the vertex shader; it passes only texCoord";
constexpr std::string_view use_quad =
    "before 1.21.9, use \"minecraft:post/blit\" as the vertex shader";

constexpr std::string_view use_end_of_frame =
    "from 26.3 there are no layers to combine; the effect 'end_of_frame' runs on every frame";
constexpr std::string_view use_own_code = "it is from a later version; write its code in the pack";
constexpr std::string_view use_loose =
    "before 1.21.6 there are no blocks; declare its uniforms one by one";

constexpr int newest_format = releases.back().pack_format;
constexpr auto versioned_files = std::to_array<VersionedFile>({
    {"shaders/post/blit.vsh", 0, 64, use_triangle},
    {"shaders/post/blur.vsh", 0, 64, use_triangle},
    {"shaders/post/invert.vsh", 0, 64, use_triangle},
    {"shaders/post/screenquad.vsh", 0, 64, use_triangle},
    {"shaders/post/sobel.vsh", 0, 64, use_triangle},
    {"shaders/core/screenquad.vsh", 65, newest_format, use_quad},
    {"post_effect/transparency.json", 0, 89, use_end_of_frame},
    {"shaders/post/transparency.fsh", 0, 89, use_end_of_frame},
    {"shaders/include/dynamictransforms.glsl", 57, newest_format, use_loose},
    {"shaders/include/globals.glsl", 57, newest_format, use_loose},
    {"shaders/include/animation_sprite.glsl", 72, newest_format, use_own_code},
    {"shaders/include/chunksection.glsl", 72, newest_format, use_own_code},
    {"shaders/include/sample_lightmap.glsl", 76, newest_format, use_own_code},
    {"shaders/include/oit.glsl", 90, newest_format, use_own_code},
    {"shaders/include/terrainglobals.glsl", 90, newest_format, use_own_code},
    {"shaders/include/texture_sampling.glsl", 90, newest_format, use_own_code},
});

}  // namespace

std::string GameVersion::format_name() const {
  return minor_format == 0 ? std::to_string(pack_format)
                           : fmt::format("{}.{}", pack_format, minor_format);
}

std::span<const GameVersion> game_versions() { return releases; }

std::optional<GameVersion> find_game_version(std::string_view name) {
  if (const auto* named = std::ranges::find(releases, name, &GameVersion::name);
      named != releases.end()) {
    return *named;
  }
  // Formats have had a minor number since 65. Below that, "26.4" is an unknown release.
  constexpr int first_with_minor = 65;
  std::string_view minor = name;
  const auto snapshot = std::ranges::find(snapshots(), take_until(minor, '.'), &GameVersion::name);
  if (snapshot == snapshots().end()) return std::nullopt;
  const bool has_minor = snapshot->pack_format >= first_with_minor && minor.size() == 1 &&
                         minor.front() >= '0' && minor.front() <= '9';
  if (name != snapshot->name && !has_minor) return std::nullopt;
  const auto* release =
      std::ranges::find(releases, snapshot->pack_format, &GameVersion::pack_format);
  return release == releases.end() ? *snapshot : *release;
}

GameVersion parse_game_version(std::string_view name, const SourceLocation& location) {
  if (const std::optional<GameVersion> version = find_game_version(name)) return *version;
  throw InputError(location, "game version '{}' is not supported", printable(name))
      .with_hint("use a release from {} to {}, or a pack format from {} to {}",
                 releases.front().name, releases.back().name, releases.front().format_name(),
                 releases.back().format_name());
}

int minor_format_of(int pack_format) {
  const auto* release = std::ranges::find(releases, pack_format, &GameVersion::pack_format);
  return release == releases.end() ? 0 : release->minor_format;
}

std::optional<std::string_view> replacement_for(std::string_view path, const GameVersion& version) {
  const auto* file = std::ranges::find(versioned_files, path, &VersionedFile::path);
  if (file == versioned_files.end() ||
      (version.pack_format >= file->first_format && version.pack_format <= file->last_format)) {
    return std::nullopt;
  }
  return file->replacement;
}

}  // namespace ingot
