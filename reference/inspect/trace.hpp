// The history of one pixel in a frame, and of one vertex (docs/inspect.md). The back end runs the
// passes, and the oracle follows only the pixel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/inspect/chosen_frame.hpp"
#include "reference/inspect/execution.hpp"

namespace ingot {

/// In the order of the pipeline.
enum class Fate : std::uint8_t {
  TooNear,
  TooFar,
  Culled,
  Scissored,
  Hidden,  ///< By the depth test.
  Discarded,
  Endless,
  Written,
};

/// A triangle that lies over the pixel.
struct TracedFragment {
  /// Within the mesh.
  std::size_t triangle = 0;
  std::array<std::uint32_t, 3> vertices{};
  Fate fate = Fate::Written;
  bool faces_front = true;
  /// Its own, and if there is a depth image, what that held.
  float depth = 0;
  std::optional<float> stored_depth;
  /// If the shader ran, and has GLSL.
  std::optional<Execution> execution;
  /// If it was written: the shader's colour for the target, and what the target then held.
  std::optional<Vec4<float>> color;
  std::optional<DecodedTexel> result;
};

struct TracedDraw {
  /// Within the pass.
  std::size_t number = 0;
  /// The files of its stages, or empty if it has no GLSL.
  std::string vertex_shader;
  std::string fragment_shader;
  Compare depth_compare = Compare::Always;
  ColorState color_state;
  bool is_outside_viewport = false;
  std::size_t triangles = 0;
  /// Those that were dropped for a position that is NaN or infinite.
  std::size_t broken_triangles = 0;
  std::vector<TracedFragment> fragments;
};

struct TracedPass {
  enum class Kind : std::uint8_t { Draw, Clear, Copy };

  std::size_t number = 0;
  std::string name;
  Kind kind = Kind::Draw;
  std::string target;
  DecodedTexel before;
  /// Absent if the pass failed.
  std::optional<DecodedTexel> after;
  std::vector<TracedDraw> draws;
};

struct PixelTrace {
  int frame = 0;
  std::string target;
  int x = 0;
  int y = 0;
  /// Empty if the texel has no name.
  std::string field;
  /// Those that write the target.
  std::vector<TracedPass> passes;
  /// What ended the frame early, such as a loop that never ends.
  std::optional<InputError> error;
};

struct VertexTrace {
  int frame = 0;
  std::size_t pass = 0;
  std::string pass_name;
  std::size_t draw = 0;
  int vertex = 0;
  std::optional<Execution> execution;
  std::array<float, 4> clip_position{};
  /// x and y in pixels, and depth. Absent unless w is positive and all are finite.
  std::optional<std::array<float, 3>> window_position;
  /// The planes of the view that it lies beyond: "left", "near" and so on.
  std::vector<std::string> beyond;
  /// Those that are drawn with it, within the mesh.
  std::vector<std::size_t> triangles;
  std::optional<InputError> error;
};

struct TraceOptions {
  /// Only this pass is followed, and the frame ends with it.
  std::optional<std::size_t> pass;
  /// Only this draw of it.
  std::optional<std::size_t> draw;
  std::optional<Reading> reading;
  LineFilter lines;
};

/// Throws InputError if the options name a draw that the pass lacks.
void require_draw(const ChosenFrame& chosen, const TraceOptions& options);

/// The back end must have run the frames before, and the selection is one texel.
PixelTrace trace_pixel(const ChosenFrame& chosen, Backend& backend, const Selection& pixel,
                       const TraceOptions& options);

/// Throws InputError unless the options name a pass whose draw has that gl_VertexID.
void require_vertex(const ChosenFrame& chosen, int vertex, const TraceOptions& options);

/// The back end must have run the frames before. The draw is the first, unless the options say.
VertexTrace trace_vertex(const ChosenFrame& chosen, Backend& backend, int vertex,
                         const TraceOptions& options);

}  // namespace ingot
