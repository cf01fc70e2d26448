// Builds one `Frame` from the game's targets and any number of post chains.
//
//   Assets assets({.packs = {"my pack"}}, warn);
//   const PostChain chain = load_post_chain(assets, {ResourceId::parse("transparency")});
//   // For each frame:
//   GameFrame game({.width = 854, .height = 480, .clock = GameClock::at_frame(index, 60)});
//   game.fill_main(background);
//   game.append(chain);
//   const std::string shown = game.keep("cps_last_data");
//   backend.run(std::move(game).finish());
//   const Texture texels = backend.read(shown);
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "passes/frame.hpp"
#include "passes/pack/game_uniforms.hpp"
#include "passes/pack/post_chain.hpp"

namespace ingot {

/// In the frame, the game's targets are named "main", "translucent" and so on, and a chain's own
/// are named as in "swap@minecraft:blur". A depth image has ":depth" added.
class GameFrame {
 public:
  /// Begins with main, cleared to the fog colour with alpha 0.
  explicit GameFrame(const GameState& state);
  /// Holds another renderer's frame, whose targets go by their exact names alone.
  GameFrame(const GameState& state, Frame whole)
      : state_(state), frame_(std::move(whole)), is_the_games_(false) {}

  [[nodiscard]] const GameState& state() const { return state_; }

  /// Throws InputError unless shaders for that game would get the uniforms and depth they expect.
  void require_game(const GameRules& game) const;

  /// Copies an RGBA8 image of the screen's size into main. Its row 0 is the bottom.
  void fill_main(std::shared_ptr<const Texture> image);

  /// The chain need not outlive the frame. In games with loose uniforms, a chain that runs while
  /// the level is drawn also sees the level's, such as ModelViewMat.
  void append(const PostChain& chain, const Uniforms& level = {});
  /// Gives a chain that has not run in this frame its targets, so that the persistent ones last.
  void declare(const PostChain& chain);

  /// One of `game_targets()`, added on first use: cleared to 0, or to far depth.
  TargetId game_target(std::string_view name);
  TargetId depth_of(TargetId color);
  /// For targets and passes that are not part of a chain. What feeds such a target is kept.
  Frame& frame() { return frame_; }

  /// Finds a target as a user names it, and keeps the passes that feed it. Returns its name in the
  /// frame. Takes "main", "minecraft:main", "swap", "swap@blur" where several chains have a "swap",
  /// and any of them with ":depth". Throws InputError at `location` with the names that exist.
  std::string keep(std::string_view name, const SourceLocation& location = {});
  /// Turns culling off.
  void keep_every_pass();

  /// Without the chains' passes that feed none of the game's targets, no persistent target and
  /// nothing kept.
  [[nodiscard]] Frame finish() &&;

 private:
  using ChainTargets = std::map<ResourceId, TargetId>;

  const ChainTargets& add_targets_of(const PostChain& chain);
  TargetId resolve(const ChainTargets& own, const TargetImage& image);
  void add_clear(const ChainPass& pass, TargetId target);
  void set_frame_uniforms(const ChainPass& pass, const ChainTargets& own, const Uniforms& shared,
                          Uniforms& uniforms);
  Draw draw_of(const ChainPass& pass, const ChainTargets& own, TargetId output);
  std::optional<TargetId> find_color(std::string_view name, const SourceLocation& location);
  [[nodiscard]] std::vector<std::string> simplest_names() const;

  GameState state_;
  Uniforms shared_uniforms_;
  Frame frame_;
  /// By effect.
  std::map<ResourceId, ChainTargets> chain_targets_;
  /// Chains' targets whose final contents nobody looks at.
  std::set<TargetId> scratch_;
  bool culls_ = true;
  bool is_the_games_ = true;
};

}  // namespace ingot
