// Turns the interpreter's steps into an `Execution` of one lane.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "raster/program/program.hpp"
#include "reference/inspect/execution.hpp"

namespace ingot {

struct TextureRead {
  std::string sampler;
  /// Absent unless it reads a plane at just this place.
  std::optional<std::array<float, 2>> coordinate;
  /// Whether that is in texels, and not from 0 to 1.
  bool is_fetch = false;
};

/// Gives `TraceEvent::origin`.
using ReadDescriber = std::function<std::string(const TextureRead&)>;

/// An interpreted program. Use it from one thread at a time.
class RecordedProgram {
 public:
  enum class Stage : std::uint8_t { Vertex, Fragment };

  RecordedProgram(const ProgramSource& source, LineFilter filter);
  ~RecordedProgram();
  RecordedProgram(const RecordedProgram&) = delete;
  RecordedProgram& operator=(const RecordedProgram&) = delete;

  [[nodiscard]] const Program& program() const { return *program_; }

  /// `shade` runs one quad of a kernel of `program`. Lanes 0 and 1 are its lower row.
  std::optional<Execution> record(Stage stage, int lane, const ReadDescriber& describe,
                                  const std::function<void()>& shade);

 private:
  class Recorder;

  std::unique_ptr<Recorder> recorder_;
  std::shared_ptr<const Program> program_;
};

}  // namespace ingot
