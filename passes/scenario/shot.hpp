// Names one image of a run.
#pragma once

#include <optional>
#include <string>

#include "raster/support/error.hpp"

namespace ingot {

/// A target as one frame leaves it.
struct Shot {
  /// The last, if absent.
  std::optional<int> frame;
  /// As `GameFrame::keep` takes it.
  std::string target = "main";
  SourceLocation location;
};

}  // namespace ingot
