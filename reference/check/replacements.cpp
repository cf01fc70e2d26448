#include "reference/check/replacements.hpp"

#include <algorithm>
#include <array>

#include "passes/pack/text.hpp"

namespace ingot::check {
namespace {

struct LostNames {
  NameKind kind;
  /// With spaces between them.
  std::string_view names;
  bool (*is_lost)(const GameRules&);
  Replacement replacement;
};

bool has_blocks(const GameRules& game) { return game.has_uniform_blocks; }
bool lacks_blocks(const GameRules& game) { return !game.has_uniform_blocks; }

template <CoreShaderSet First>
bool is_from(const GameRules& game) {
  return game.core_shaders >= First;
}

template <CoreShaderSet First>
bool is_before(const GameRules& game) {
  return game.core_shaders < First;
}

// The first row that fits counts.
// clang-format off
constexpr auto lost_names = std::to_array<LostNames>({
    {NameKind::Loose, "FogColor", has_blocks,
     {"from 1.21.6 it is in the block Fog: remove the declaration, and import <minecraft:fog.glsl>"}},
    {NameKind::Loose, "FogStart FogEnd FogShape", has_blocks,
     {"from 1.21.6 the block Fog of <minecraft:fog.glsl> has FogEnvironmentalStart and -End, and "
      "FogRenderDistanceStart and -End"}},
    {NameKind::Loose, "ProjMat", has_blocks,
     {"from 1.21.6 it is in the block Projection: remove the declaration, and import "
      "<minecraft:projection.glsl>"}},
    {NameKind::Loose, "ModelViewMat ColorModulator ModelOffset TextureMat LineWidth", has_blocks,
     {"from 1.21.6 it is in the block DynamicTransforms: remove the declaration, and import "
      "<minecraft:dynamictransforms.glsl>"}},
    {NameKind::Loose, "GameTime ScreenSize GlintAlpha", has_blocks,
     {"from 1.21.6 it is in the block Globals: remove the declaration, and import "
      "<minecraft:globals.glsl>"}},
    {NameKind::Loose, "Time", has_blocks,
     {"use fract(GameTime * 1200.0), from the block Globals of <minecraft:globals.glsl>"}},
    {NameKind::Loose, "Light0_Direction Light1_Direction", has_blocks,
     {"from 1.21.6 it is in the block Lighting: remove the declaration, and import "
      "<minecraft:light.glsl>"}},
    {NameKind::Loose, "OutSize InSize", has_blocks,
     {"from 1.21.6, declare `layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };`"}},
    {NameKind::Loose, "ChunkOffset", has_blocks,
     {"use ModelOffset, from the block DynamicTransforms of <minecraft:dynamictransforms.glsl>"}},
    {NameKind::Loose, "ChunkOffset", is_from<CoreShaderSet::Format42>,
     {"from 1.21.2 its name is ModelOffset", "ModelOffset"}},
    {NameKind::Loose, "ModelOffset", is_before<CoreShaderSet::Format42>,
     {"before 1.21.2 its name is ChunkOffset", "ChunkOffset"}},
    {NameKind::Loose, "IViewRotMat", is_from<CoreShaderSet::Format32>,
     {"from 1.20.5, Position is already in the world's axes; ModelViewMat has the rotation", "", true}},

    {NameKind::Block, "Fog", lacks_blocks,
     {"before 1.21.6, declare FogStart, FogEnd, FogShape and FogColor as loose uniforms"}},
    {NameKind::Block, "Projection DynamicTransforms Globals Lighting SamplerInfo LightmapInfo", lacks_blocks,
     {"before 1.21.6, declare each of its members as a loose uniform"}},
    {NameKind::Block, "ChunkSection", is_before<CoreShaderSet::Format75>,
     {"before 1.21.11, terrain has ModelViewMat and ModelOffset, as other core shaders do"}},

    {NameKind::Function, "linear_fog linear_fog_fade", has_blocks,
     {"from 1.21.6, <minecraft:fog.glsl> has apply_fog and total_fog_value in its place"}},
    {NameKind::Function, "fog_distance cylindrical_distance", has_blocks,
     {"from 1.21.6, <minecraft:fog.glsl> has fog_spherical_distance and fog_cylindrical_distance"}},
    {NameKind::Function, "apply_fog total_fog_value linear_fog_value fog_spherical_distance "
                         "fog_cylindrical_distance", lacks_blocks,
     {"before 1.21.6, fog.glsl has linear_fog and fog_distance in its place"}},
});
// clang-format on

bool lists(std::string_view names, std::string_view name) {
  while (!names.empty()) {
    if (take_until(names, ' ') == name) return true;
  }
  return false;
}

}  // namespace

std::optional<Replacement> find_replacement(NameKind kind, std::string_view name,
                                            const GameRules& game) {
  const auto* row = std::ranges::find_if(lost_names, [&](const LostNames& lost) {
    return lost.kind == kind && lost.is_lost(game) && lists(lost.names, name);
  });
  return row == lost_names.end() ? std::nullopt : std::optional(row->replacement);
}

std::optional<std::string_view> advice_for_error(std::string_view message, const GameRules& game) {
  take_until(message, '\'');
  const std::string_view name = take_until(message, '\'');
  const bool is_call = message.find("function") != std::string_view::npos;
  const bool is_name = message.find("undeclared") != std::string_view::npos ||
                       message.find("redefinition") != std::string_view::npos;
  if (!is_call && !is_name) return std::nullopt;
  const auto found = find_replacement(is_call ? NameKind::Function : NameKind::Loose, name, game);
  return found ? std::optional(found->advice) : std::nullopt;
}

}  // namespace ingot::check
