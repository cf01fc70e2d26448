// One draw under the oracle's rasterizer, for one pixel or one vertex.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>

#include "reference/inspect/line_recorder.hpp"
#include "reference/inspect/trace.hpp"

namespace ingot {

/// Where greater depths win, the near plane is at 1.
bool has_reversed_depth(const DrawState& state);

/// The forms of a draw's shaders that a trace runs, each made when it is first needed.
class TracePrograms {
 public:
  explicit TracePrograms(LineFilter filter) : filter_(std::move(filter)) {}

  /// For all of a mesh's vertices. Its varyings are those that `recorded` takes.
  const Program& fast(const Shaders& shaders);
  /// Null if there is no GLSL.
  RecordedProgram* recorded(const Shaders& shaders);

 private:
  LineFilter filter_;
  std::map<const Shaders*, std::shared_ptr<const Program>> compiled_;
  std::map<const Shaders*, RecordedProgram> recorded_;
};

/// A draw, with the images that it reads.
struct BoundDraw {
  const Draw* draw = nullptr;
  Resources resources;
  ReadDescriber describe_read;
};

/// One pixel of a pass's targets, from draw to draw.
struct PixelTargets {
  int x = 0;
  int y = 0;
  /// Of the pass's size, with its depth format if it has one. Its texels do not matter.
  Texture canvas;
  /// Of one texel each.
  std::optional<Texture> depth;
  std::optional<Texture> color;
  /// Which of the pass's colours that is.
  std::size_t color_output = 0;
  /// For the colour, or else the depth.
  Decoder decoder;
};

/// Draws into the targets. Fills in all but the result's number.
TracedDraw draw_pixel(const BoundDraw& bound, TracePrograms& programs, PixelTargets& targets);

/// Fills in the trace's execution and clip position. Throws InputError for a loop that never ends,
/// and leaves the execution up to there.
void shade_vertex(const BoundDraw& bound, TracePrograms& programs, VertexTrace& trace);

}  // namespace ingot
