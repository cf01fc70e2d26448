// What a rasterizer needs from a pair of shader stages. Native stages, the JIT and the
// interpreter all supply it, so any of them runs under either rasterizer.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raster/program/resources.hpp"
#include "raster/program/source.hpp"
#include "raster/support/error.hpp"

namespace ingot {

inline constexpr int max_run_columns = 256;
/// A kernel may shade up to the next multiple of this, so channels have that room.
inline constexpr int run_padding_columns = 32;

/// One 32-bit input or output of every invocation in a run.
struct alignas(64) Channel {
  std::array<std::array<std::uint32_t, max_run_columns + run_padding_columns>, 2> rows;
};

/// Invocations to shade in one call: two rows, so columns 2k and 2k+1 are a quad of fragments.
/// Row 0 is the lower. Neighbouring quads need not belong to one triangle.
struct Run {
  /// Even, and at most `max_run_columns`.
  int columns = 0;
  /// All ones for a real invocation. Zero for a helper, and from `columns` up to the next multiple
  /// of `run_padding_columns`. Discard clears it.
  Channel* live = nullptr;
  const Channel* inputs = nullptr;
  Channel* outputs = nullptr;
};

/// Channel numbers. Attribute a has four channels from `attributes + 4 * a`.
namespace vertex_input {
inline constexpr int vertex_id = 0;
inline constexpr int attributes = 1;
}  // namespace vertex_input

namespace vertex_output {
inline constexpr int position = 0;
inline constexpr int varyings = 4;
}  // namespace vertex_output

namespace fragment_input {
inline constexpr int frag_coord = 0;
inline constexpr int front_facing = 4;  ///< 1 or 0.
inline constexpr int primitive_id = 5;
inline constexpr int varyings = 6;
}  // namespace fragment_input

/// Colour output c has four channels from `colors + 4 * c`.
namespace fragment_output {
inline constexpr int depth = 0;
inline constexpr int colors = 1;
}  // namespace fragment_output

/// A real invocation that passed `LoopLimits::iterations_per_invocation`.
struct EndlessLoop {
  int column = 0;
  int row = 0;
  SourceLocation loop;
};

struct RunResult {
  /// Loop iterations, summed over the real invocations.
  std::uint64_t iterations = 0;
  /// The one in the lowest column, then row. The run's outputs are then unspecified.
  std::optional<EndlessLoop> endless_loop;
};

/// All that a fragment kernel does: it packs the nearest RGBA8 texel of a sampler into colour 0.
struct TexelCopy {
  std::string_view sampler;
  /// The input channels that hold the coordinates.
  std::array<int, 2> uv{};
  /// They count texels, as for texelFetch.
  bool is_in_texels = false;
};

/// One stage, bound to one draw's resources. `shade` is called from many threads at once.
class Kernel {
 public:
  virtual ~Kernel() = default;
  [[nodiscard]] virtual RunResult shade(const Run& run) const = 0;
  /// An input channel that is not read need not be filled.
  [[nodiscard]] virtual bool reads_input(int /*channel*/) const { return true; }
  /// Lets a rasterizer that finds each pixel reading its own texel share the texture instead.
  [[nodiscard]] virtual std::optional<TexelCopy> as_copy() const { return std::nullopt; }
};

enum class Interpolation : std::uint8_t { Smooth, NoPerspective, Flat };

struct AttributeInput {
  std::string name;
  bool is_integer = false;
};

struct ProgramInterface {
  std::vector<AttributeInput> attributes;
  /// One for each scalar that passes between the stages.
  std::vector<Interpolation> varyings;
  /// The fragment kernel writes every channel of this many colours. Further targets are untouched.
  int color_outputs = 1;
  bool writes_depth = false;
  bool discards = false;
};

struct FragmentBinding {
  /// Bit c: write colour c as one `pack_rgba8` word, to the first of its channels.
  std::uint32_t packed_colors = 0;
  /// The varyings of any one vertex of the draw, for those that a program knows to be constant.
  std::span<const std::uint32_t> any_vertex_varyings;
  /// Bit c: in every run, input channel c has one value all along each row.
  std::uint64_t row_inputs = 0;
};

/// Thread-safe. A kernel may refer to its program and resources, which must outlive it.
class Program {
 public:
  virtual ~Program() = default;
  [[nodiscard]] virtual const ProgramInterface& interface() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const = 0;
};

/// One pair of native stages, built for the fast rasterizer and, on plain lanes, for the oracle.
struct NativeProgram {
  std::shared_ptr<const Program> simd;
  std::shared_ptr<const Program> plain;
};

}  // namespace ingot
