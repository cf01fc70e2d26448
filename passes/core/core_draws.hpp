// Makes the draws of the core pipelines: a batch with its shaders, samplers, uniforms and state.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "passes/core/core_uniforms.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_frame.hpp"

namespace ingot {

/// Loads each pipeline's shaders on first use, from the highest pack that has them.
class CoreDraws {
 public:
  /// The assets must outlive it.
  explicit CoreDraws(Assets& assets);

  [[nodiscard]] const CorePipelines& pipelines() const { return pipelines_; }

  /// Ingot's own lightmap is a fixed texture. One from a pack adds the pass that draws it.
  ImageSource add_lightmap(GameFrame& game);

  Draw draw_of(const Batch& batch, const CoreUniforms& uniforms, const ImageSource& lightmap);

  /// Blends an image over the whole output, and keeps the output's alpha.
  Draw overlay_of(TargetId image, const GameState& state);

  /// Loads the shaders of one pipeline.
  const std::shared_ptr<const Shaders>& shaders_of(CorePipeline pipeline);

 private:
  std::shared_ptr<const Shaders> load(std::string_view vertex, std::string_view fragment,
                                      const ShaderDefines& defines,
                                      const std::vector<std::string>& uniform_names);
  Draw screen_draw(std::string_view fragment_shader, const char* uniform_name,
                   const GameState& state);

  Assets* assets_;
  CorePipelines pipelines_;
  std::map<CorePipeline, std::shared_ptr<const Shaders>> shaders_;
  std::map<std::string_view, std::shared_ptr<const Shaders>> screen_shaders_;
  /// Null if the packs have a lightmap shader.
  std::shared_ptr<const Texture> lightmap_;
  std::shared_ptr<const Texture> overlay_;
  std::shared_ptr<const Texture> white_;
};

}  // namespace ingot
