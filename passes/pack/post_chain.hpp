// A post effect of any version, loaded and checked once. `GameFrame` appends it to frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "passes/frame.hpp"
#include "passes/pack/assets.hpp"
#include "passes/pack/resource_id.hpp"

namespace ingot {

/// The block with the size of a pass's output, and then of each input.
inline constexpr const char* sampler_info_block = "SamplerInfo";

struct ChainTarget {
  ResourceId id;
  /// The screen's, if absent.
  std::optional<int> width;
  std::optional<int> height;
  bool persistent = false;
  Vec4<float> clear_color;
};

/// One of the chain's own targets or, if it declares none with that id, one of the game's.
struct TargetImage {
  ResourceId target;
  bool depth = false;
};

struct ChainInput {
  /// As the GLSL names it: "InSampler".
  std::string sampler;
  std::variant<TargetImage, std::shared_ptr<const Texture>> image;
  SamplerState state;
};

/// A loose uniform that the game sets for a pass on every frame.
struct FrameUniform {
  enum class Source : std::uint8_t {
    /// The game's uniform of that name, such as ProjMat or GameTime.
    Shared,
    TargetSize,
    /// From 0 to 1 in each second.
    Second,
  };

  std::string name;
  Source source = Source::Shared;
  ResourceId target;
};

struct ChainPass {
  /// Unique in the chain: "blur/2 post/box_blur -> swap" is the effect, the index in its file, the
  /// fragment shader and the output.
  std::string name;
  std::shared_ptr<const Shaders> shaders;
  std::vector<ChainInput> inputs;
  ResourceId output;
  /// The blocks or loose uniforms that the files give.
  Uniforms uniforms;
  SourceLocation location;

  // For games without uniform blocks.
  std::vector<FrameUniform> frame_uniforms;
  std::optional<Blend> blend;
  /// What the pass does to its output before it draws.
  bool clears_color = false;
  bool clears_depth = false;
  bool writes_depth = false;
};

struct PostChain {
  ResourceId id;
  std::vector<ChainTarget> targets;
  /// All of them, whether or not anything uses what they draw.
  std::vector<ChainPass> passes;
  /// With `PostGeometry::PixelQuad`, each pass has `pixel_quad` in its place.
  std::shared_ptr<const Mesh> mesh;
  GameRules game;
};

/// What a pass over a whole target draws.
std::shared_ptr<const Mesh> post_mesh(PostGeometry geometry);

/// The quad of `PostGeometry::PixelQuad`, for an output of that size.
std::shared_ptr<const Mesh> pixel_quad(int width, int height);

using ErrorSink = std::function<void(const InputError&)>;

/// Reads the effect (such as "minecraft:blur") with its shaders and textures. Throws InputError
/// for one that is missing or that the game would refuse. With `on_error`, a bad target or pass is
/// reported there and left out instead.
PostChain load_post_chain(Assets& assets, const Reference& effect, const ErrorSink& on_error = {});

}  // namespace ingot
