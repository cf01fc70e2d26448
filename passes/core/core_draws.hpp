// Makes the draws of the core pipelines: a batch with its shaders, samplers, uniforms and state.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "passes/core/core_uniforms.hpp"
#include "passes/core/program_loader.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/game_frame.hpp"

namespace ingot {

/// What the core draws of one frame share.
struct CoreInputs {
  CoreUniforms uniforms;
  ImageSource lightmap;
};

/// Loads each program on first use, from the highest pack that has its files.
class CoreDraws {
 public:
  /// The assets must outlive it.
  explicit CoreDraws(Assets& assets);

  [[nodiscard]] const CorePipelines& pipelines() const { return pipelines_; }

  /// Ingot's own lightmap is a fixed texture. One from a pack adds the pass that draws it.
  ImageSource add_lightmap(GameFrame& game);

  /// In a phase, the caller adds that phase's own samplers and state.
  Draw draw_of(const Batch& batch, const CoreInputs& inputs, std::optional<OitPhase> phase = {});

  /// A program that covers its whole output, without samplers.
  Draw screen_draw(std::string_view program, const Uniforms& uniforms);

  /// Blends an image over the whole output, and keeps the output's alpha.
  Draw overlay_of(TargetId image, const Uniforms& uniforms);

 private:
  /// For what the game draws with shaders that no pack can replace, or with none.
  Assets& fixed_assets();
  const LoadedCoreProgram& loaded(std::string_view name, std::optional<OitPhase> phase = {});
  [[nodiscard]] Draw screen_draw(const LoadedCoreProgram& program, const Uniforms& uniforms) const;

  Assets* assets_;
  std::unique_ptr<Assets> fixed_assets_;
  CorePipelines pipelines_;
  std::map<std::pair<std::string_view, std::optional<OitPhase>>, LoadedCoreProgram> programs_;
  /// Null if the packs have a lightmap shader.
  std::shared_ptr<const Texture> lightmap_;
  std::shared_ptr<const Texture> overlay_;
  std::shared_ptr<const Texture> white_;
};

}  // namespace ingot
