#include "passes/pack/game_version.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr GameRules since_1_21_6;

constexpr GameRules since_1_21_9 = [] {
  GameRules rules = since_1_21_6;
  rules.post_geometry = PostGeometry::Triangle;
  rules.screen_vertex_shader = "core/screenquad";
  rules.per_face_lighting = true;
  rules.lightmap = LightmapLayout::AmbientColor;
  return rules;
}();

constexpr GameRules since_26_3 = [] {
  GameRules rules = since_1_21_9;
  rules.dialect = GlslDialect::Vulkan;
  rules.globals = GlobalsLayout::CameraFirst;
  rules.packs_vec3 = true;
  rules.reversed_depth = true;
  rules.sampler_per_input = true;
  rules.has_layers = false;
  rules.has_post_effect_command = true;
  rules.core_shaders = CoreShaderSet::ItemAndText;
  rules.lightmap = LightmapLayout::BlockTint;
  return rules;
}();

constexpr auto releases = std::to_array<GameVersion>({
    {since_1_21_6, "1.21.6", 63},
    {since_1_21_6, "1.21.7", 64},
    {since_1_21_6, "1.21.8", 64},
    {since_1_21_9, "1.21.9", 69},
    {since_1_21_9, "1.21.10", 69},
    {since_26_3, "26.3", 97, 1},
});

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

constexpr auto versioned_files = std::to_array<VersionedFile>({
    {"shaders/post/blit.vsh", 63, 64, use_triangle},
    {"shaders/post/blur.vsh", 63, 64, use_triangle},
    {"shaders/post/invert.vsh", 63, 64, use_triangle},
    {"shaders/post/screenquad.vsh", 63, 64, use_triangle},
    {"shaders/post/sobel.vsh", 63, 64, use_triangle},
    {"shaders/core/screenquad.vsh", 69, 97, use_quad},
    {"post_effect/transparency.json", 63, 69, use_end_of_frame},
    {"shaders/post/transparency.fsh", 63, 69, use_end_of_frame},
    {"shaders/include/chunksection.glsl", 97, 97, use_own_code},
    {"shaders/include/oit.glsl", 97, 97, use_own_code},
    {"shaders/include/sample_lightmap.glsl", 97, 97, use_own_code},
    {"shaders/include/terrainglobals.glsl", 97, 97, use_own_code},
    {"shaders/include/texture_sampling.glsl", 97, 97, use_own_code},
});

}  // namespace

std::string GameVersion::format_name() const {
  return minor_format == 0 ? std::to_string(pack_format)
                           : fmt::format("{}.{}", pack_format, minor_format);
}

std::span<const GameVersion> game_versions() { return releases; }

std::optional<GameVersion> find_game_version(std::string_view name) {
  for (const GameVersion& release : releases) {
    const std::string format = std::to_string(release.pack_format);
    if (name == release.name || name == format ||
        name == fmt::format("{}.{}", format, release.minor_format)) {
      return release;
    }
  }
  return std::nullopt;
}

GameVersion parse_game_version(std::string_view name, const SourceLocation& location) {
  if (const std::optional<GameVersion> version = find_game_version(name)) return *version;
  std::string known;
  for (const GameVersion& release : releases) {
    known +=
        fmt::format("{}{} ({})", known.empty() ? "" : ", ", release.name, release.format_name());
  }
  throw InputError(location, "game version '{}' is not supported", printable(name))
      .with_hint("use one of these versions, or its pack format: {}", known);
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
