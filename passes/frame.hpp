// A frame as plain values in running order, so that every back end runs the same thing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "raster/pipeline/mesh.hpp"
#include "raster/pipeline/state.hpp"
#include "raster/program/program.hpp"
#include "raster/texture/texture.hpp"

namespace ingot {

/// An index into `Frame::targets`.
enum class TargetId : std::uint32_t {};

/// One colour or depth image.
struct Target {
  /// Unique in the frame. It is the target's identity from one frame to the next.
  std::string name;
  int width = 0;
  int height = 0;
  Format format = Format::Rgba8;
  /// What it holds when a frame begins. Depth takes the first component.
  Vec4<float> clear_value;
  /// Keeps its texels instead, while its size and format stay the same.
  bool persistent = false;
};

/// A target of this frame, or a fixed texture. Back ends may cache a texture by its address.
using ImageSource = std::variant<TargetId, std::shared_ptr<const Texture>>;

struct Input {
  /// The GLSL sampler's name.
  std::string sampler;
  ImageSource image;
  SamplerState state;
};

/// At least one form. Back ends cache what they compile by this object's address.
struct Shaders {
  std::optional<ProgramSource> glsl;
  /// Gives the same bits as `glsl`, with no compile step.
  std::optional<NativeProgram> native;
};

struct Draw {
  std::shared_ptr<const Shaders> shaders;
  std::shared_ptr<const Mesh> mesh;
  std::vector<Input> inputs;
  Uniforms uniforms;
  DrawState state;
  /// A multi-draw: only these parts of the mesh are shaded and drawn, in order. Empty means all.
  std::vector<IndexRange> ranges;
};

/// Draws into targets of one size. An input that is also an output reads as it was before the pass.
struct DrawPass {
  std::vector<TargetId> colors;
  std::optional<TargetId> depth;
  std::vector<Draw> draws;
};

struct ClearPass {
  TargetId target{};
  Vec4<float> value;
};

/// Between images of one size and format.
struct CopyPass {
  ImageSource source;
  TargetId target{};
};

struct Pass {
  std::string name;
  std::variant<DrawPass, ClearPass, CopyPass> work;
  /// Where the user declared it, for errors.
  SourceLocation location;
};

struct Frame {
  std::vector<Target> targets;
  std::vector<Pass> passes;

  TargetId add_target(Target target);
  [[nodiscard]] const Target& target(TargetId id) const;
  [[nodiscard]] std::optional<TargetId> find_target(std::string_view name) const;
};

/// The targets that a pass writes.
std::vector<TargetId> outputs_of(const Pass& pass);

/// Throws InputError for a frame that is inconsistent or past a limit, before anything is
/// allocated.
void validate(const Frame& frame);

}  // namespace ingot
