// Something that runs frames and keeps their persistent targets.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/frame.hpp"
#include "raster/pipeline/draw.hpp"

namespace ingot {

struct PassReport {
  std::string name;
  /// Wall time. Absent on a back end that overlaps passes.
  std::optional<double> ms;
  /// Absent on a back end that cannot count.
  std::optional<DrawCounters> counters;
};

class Backend {
 public:
  /// Called after each pass, when `read` gives what that pass left.
  using PassObserver = std::function<void(const Pass&)>;

  virtual ~Backend() = default;

  /// Validates the frame and runs it to the end. Throws InputError for a bad frame or shader. What
  /// else a native stage throws comes nested in a std::runtime_error that names the pass.
  virtual std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) = 0;
  std::vector<PassReport> run(const Frame& frame) { return run(frame, {}); }

  /// A target of the latest frame, which must have one of that name.
  [[nodiscard]] virtual Texture read(std::string_view target) = 0;

  /// Forgets every target, as a resource reload does. Compiled shaders are kept.
  virtual void reset_targets() = 0;

  /// What does the work, for reports: a driver's name, or the instruction set.
  [[nodiscard]] virtual std::string description() const = 0;
};

}  // namespace ingot
