// What one invocation of a shader did, line by line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "raster/support/error.hpp"

namespace ingot {

struct TracedValue {
  using Scalar = std::variant<float, std::int64_t, bool>;

  /// As the source would write it, with indices worked out: "lights[2].color".
  std::string name;
  /// Matrices by column. Of a long array, the first.
  std::vector<Scalar> scalars;
  bool has_more = false;

  bool operator==(const TracedValue&) const = default;
};

struct TracedLine;

struct TraceEvent {
  enum class Kind : std::uint8_t {
    Read,
    Write,
    /// `value` has the sampler's name, and the argument is the coordinate.
    Texture,
    /// `value` has the function's name, and what it returned.
    Call,
    /// Of an `if`, a loop, a `switch` or a `?:`.
    Condition,
    Discard,
  };

  Kind kind = Kind::Read;
  TracedValue value;
  std::vector<TracedValue> arguments;
  /// Of a texture read: the image, the texel, and what that holds.
  std::string origin;
  /// Of a call.
  std::vector<TracedLine> lines;
};

/// One time through a line.
struct TracedLine {
  SourceLocation location;
  std::string source;
  /// In order.
  std::vector<TraceEvent> events;
};

struct Execution {
  std::vector<TracedValue> inputs;
  /// Those of `main`.
  std::vector<TracedLine> lines;
  /// Whether it went on past `LineFilter::most_lines`.
  bool is_cut_short = false;
  std::vector<TracedValue> outputs;
};

/// Which lines an execution keeps.
struct LineFilter {
  /// A call that is nested deeper has no lines. Its texture reads, and its writes to global
  /// variables, go to the line that made it.
  std::optional<int> call_depth;
  /// If there are any: only the lines that read or write one of these variables or lie in one of
  /// these functions, and the calls that lead to them.
  std::vector<std::string> read;
  std::vector<std::string> written;
  std::vector<std::string> functions;
  /// With 0, there is no execution at all.
  std::size_t most_lines = 2000;
};

}  // namespace ingot
