// What the readers of a post effect's schemas share.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/pack/post_chain.hpp"
#include "passes/pack/program_file.hpp"

namespace ingot {

/// Runs `read`. With a sink, an error goes there and reading goes on.
void read_or_report(const ErrorSink& on_error, const auto& read) {
  try {
    read();
  } catch (const InputError& error) {
    if (!on_error) throw;
    on_error(error);
  }
}

/// With the "width" and "height" of `json`, where it has them.
ChainTarget sized_target(const ResourceId& id, const Json& json);

ChainInput target_input(std::string sampler, TargetImage image, bool is_bilinear,
                        const GameRules& game);
/// From a name such as "minecraft:noise".
ChainInput texture_input(std::string sampler, const Reference& name, bool is_bilinear,
                         Assets& assets, const PostChain& chain);

/// As `ChainPass::name`, for the next pass of the chain.
std::string next_pass_name(const PostChain& chain, const ResourceId& shader,
                           const ResourceId& output);

/// The programs of one chain, each read and looked over once. `assets` must outlive it.
class PassPrograms {
 public:
  explicit PassPrograms(Assets& assets) : assets_(&assets) {}

  const ShaderNeeds& needs_of(const ChainPass& pass);
  const ProgramFile& file(const Reference& program);

  /// Gives a pass that has its inputs the program's shaders and blend, and binds its samplers as
  /// the game does. Returns the uniforms that can be set.
  std::vector<ProgramUniform> bind(const ProgramFile& program, ChainPass& pass);

 private:
  bool mentions(const Shaders& shaders, const std::string& word);
  /// Each pass goes through all of its program, so the effect counts as if each had a copy.
  void count_copy(std::size_t bytes, const ChainPass& pass);

  Assets* assets_;
  std::size_t copied_bytes_ = 0;
  std::map<std::pair<const Shaders*, std::string>, bool> mentions_;
  std::map<const Shaders*, ShaderNeeds> needs_;
  std::map<ResourceId, ProgramFile> files_;
};

/// Sets the loose uniforms of one pass. A later call for a name beats an earlier one, and a name
/// that is not listed is passed over.
class LooseUniforms {
 public:
  LooseUniforms(ChainPass& pass, std::vector<ProgramUniform> listed);

  /// Its first components.
  void set(const std::string& name, std::span<const float> values);
  void supply(const FrameUniform& uniform);
  /// Of a target on each frame, or else what `json` says of a texture.
  void supply_size(const std::string& name, const ChainInput& input, const Json& json);
  /// The player's setting, if the chain is the one behind menus.
  void supply_menu_blur(const PostChain& chain);

  /// For those that the shaders read and nothing sets.
  void warn_of_unset(const ShaderNeeds& needs, const WarningSink& warn) const;

 private:
  ChainPass* pass_;
  std::vector<ProgramUniform> listed_;
};

/// The "values" of a chain's uniform: at most four.
std::vector<float> uniform_values(const Json& uniform);

/// For a game whose passes clear their outputs, and whose targets last from frame to frame: marks
/// the clears and the lasting targets that can be seen.
void mark_clears_and_feedback(PostChain& chain);

/// Each adds the targets and passes of `root` to a chain that has its id and game.
void read_in_targets_chain(const Json& root, Assets& assets, PostChain& chain,
                           const ErrorSink& on_error);
void read_inputs_chain(const Json& root, Assets& assets, PostChain& chain,
                       const ErrorSink& on_error);

}  // namespace ingot
