// How each version feeds its core shaders. program_table.cpp has the programs themselves.
#pragma once

#include <cstdint>

#include "passes/pack/game_version.hpp"

namespace ingot {

/// What a vertex shader measures for fog. All but the last fade by a smoothstep.
enum class FogMeasure : std::uint8_t {
  ViewLength,    ///< The length of the position in view space.
  ViewShape,     ///< fog_distance(ModelViewMat, position, FogShape).
  Shape,         ///< fog_distance(position, FogShape).
  TwoDistances,  ///< A spherical and a cylindrical one, each with a linear ramp.
};

enum class LightmapRead : std::uint8_t {
  None,
  Fetch,     ///< The texel UV2 / 16.
  Smooth,    ///< Filtered, at UV2 / 256.
  Centered,  ///< The same, half a texel further on.
};

/// Where terrain finds the place of its section.
enum class SectionPlace : std::uint8_t {
  ChunkOffset,
  ModelOffset,
  ChunkSection,    ///< Which has ModelViewMat too.
  TerrainUniform,  ///< ChunkSection again, but ModelViewMat is in TerrainUniform.
};

enum class CloudForm : std::uint8_t {
  TexturedQuads,
  ColoredQuads,
  FaceBuffer,  ///< No attributes: the vertex shader reads CloudFaces.
};

/// The defaults are those of 1.21.6.
struct CoreRules {
  bool has_blocks = true;
  FogMeasure fog = FogMeasure::TwoDistances;
  LightmapRead terrain_light = LightmapRead::Smooth;
  LightmapRead other_light = LightmapRead::Fetch;
  SectionPlace sections = SectionPlace::ModelOffset;
  /// In DynamicTransforms, before ColorModulator.
  bool texture_matrix_second = false;
  bool normalizes_lights = false;

  /// Their vertices are already turned to the camera, and ModelViewMat is the identity.
  bool entities_in_view_space = false;
  bool sun_in_view_space = false;
  /// Other items are drawn into main, by the shader of translucent entities.
  bool only_glass_in_item_layer = false;
  /// All layers copy main's depth at once, when everything opaque is drawn.
  bool layers_start_together = false;

  CloudForm clouds = CloudForm::FaceBuffer;
  /// The clouds' alpha is in CloudColor, and not in their shader.
  bool cloud_color_has_alpha = false;

  /// The far plane is at four times the render distance, or here.
  float least_far_plane = 2048;
  /// The GUI is this far from its camera.
  float gui_distance = 11000;
  float gui_far_plane = 11000;
};

/// The fixed functions of 1.16 have the rules of 1.17, whose stand-ins draw for them.
constexpr CoreRules core_rules(const GameRules& game) {
  using enum CoreShaderSet;
  const auto before = [&](CoreShaderSet set) { return game.core_shaders < set; };
  CoreRules rules{.has_blocks = game.has_uniform_blocks,
                  .texture_matrix_second = !before(Format97),
                  .normalizes_lights = before(Format42),
                  .entities_in_view_space = before(Format32),
                  .sun_in_view_space = before(Format42),
                  .only_glass_in_item_layer = before(Format42),
                  .layers_start_together = !before(Format84),
                  .cloud_color_has_alpha = !before(Format75)};
  if (before(Format63)) {
    rules.fog = FogMeasure::Shape;
    rules.clouds = CloudForm::ColoredQuads;
    rules.least_far_plane = 0;
    rules.gui_far_plane = 21000;
  }
  if (before(Format42)) {
    rules.sections = SectionPlace::ChunkOffset;
    rules.clouds = CloudForm::TexturedQuads;
  }
  if (before(Format32)) rules.fog = FogMeasure::ViewShape;
  if (before(Format15)) {
    rules.gui_distance = 2000;
    rules.gui_far_plane = 3000;
  }
  if (before(Format8)) rules.fog = FogMeasure::ViewLength;

  if (!before(Format75)) {
    rules.sections = SectionPlace::ChunkSection;
    rules.terrain_light = LightmapRead::Centered;
  }
  if (!before(Format84)) rules.other_light = LightmapRead::Centered;
  if (!before(Format97)) rules.sections = SectionPlace::TerrainUniform;
  return rules;
}

}  // namespace ingot
