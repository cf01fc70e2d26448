// The window's loop: input, frames at the scenario's pace, edits to the files (docs/view.md).
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "reference/view/live_run.hpp"
#include "reference/view/recording.hpp"
#include "reference/view/window.hpp"

namespace ingot::view {

struct ViewerOptions {
  bool starts_paused = false;
  /// The window closes once this frame is drawn.
  std::optional<int> last_frame;
  /// Gets what the window says of reloads and errors.
  std::function<void(const std::string&)> note;
  /// Gets a pixel's trace.
  std::function<void(const std::string&)> print;
};

/// Opens the window, and returns when it closes. The recording may be null.
void run_viewer(Window& window, LiveRun& run, Recording* recording, const ViewerOptions& options);

}  // namespace ingot::view
