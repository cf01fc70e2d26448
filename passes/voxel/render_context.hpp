// What a renderer is given: the frame so far, and the targets and state of its stage.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/voxel/pipeline.hpp"
#include "passes/voxel/scene.hpp"
#include "passes/voxel/targets.hpp"

namespace ingot::voxel {

/// Tells apart the passes of one renderer.
struct PassPart {
  std::string name;
  /// If the part is a chunk pass.
  std::optional<ChunkCounts> chunks;
};

class RenderContext {
 public:
  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Targets& targets() const { return targets_; }
  [[nodiscard]] const Frame& frame() const { return made_.frame; }

  /// From positions relative to the camera: a light's in the shadow stages, else the camera's. In
  /// Ortho and Done, from pixels.
  [[nodiscard]] Transform to_clip() const;
  /// The stage's usual depth test and blending.
  [[nodiscard]] DrawState state() const;

  /// Adds a pass on the stage's targets. Throws InputError in Before, which has none.
  void draw(std::vector<Draw> draws, const PassPart& part = {});
  /// Adds a pass on any targets. Both give each draw the uniform block "Scene": see `SceneBlock`.
  void draw(DrawPass pass, const PassPart& part = {});
  void copy(const CopyPass& pass, const PassPart& part = {});
  TargetId add_target(Target target);

 private:
  friend class Pipeline;

  RenderContext(const Settings& settings, const View& view);

  void add_pass(decltype(Pass::work) work, const PassPart& part);

  Settings settings_;
  View view_;
  Scene scene_;
  LabelledFrame made_;
  Targets targets_;
  Stage stage_ = Stage::Before;
  PassLabel label_;
};

/// The new colour over the old, by its alpha.
inline constexpr Blend blend_over{{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                                  {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
inline constexpr Blend blend_add{{BlendFactor::One, BlendFactor::One},
                                 {BlendFactor::One, BlendFactor::One}};

inline constexpr SamplerState bilinear{.min_filter = Filter::Linear, .mag_filter = Filter::Linear};
/// For the shadow maps: a filtered comparison, with light beyond their edges.
inline constexpr SamplerState shadow_sampling{.min_filter = Filter::Linear,
                                              .mag_filter = Filter::Linear,
                                              .wrap_s = Wrap::ClampToBorder,
                                              .wrap_t = Wrap::ClampToBorder,
                                              .border_color = {1, 1, 1, 1}};

/// Three vertices with no attributes, for a vertex stage that covers the target.
std::shared_ptr<const Mesh> screen_triangle();

}  // namespace ingot::voxel
