// The options with which `inspect`, `trace` and `view` name a place in a run.
#pragma once

#include <optional>
#include <string>

#include "cli/options.hpp"
#include "reference/inspect/texels.hpp"

namespace ingot::cli {

/// --frame. One that the run lacks is refused later, with those that it has.
void add_frame_option(Options& options, std::optional<int>& frame);
/// --at, which takes "X,Y", and if `may_be_area` also "X,Y,WxH".
Option& add_at_option(Options& options, std::optional<Rect>& area, bool may_be_area);
/// --as.
void add_reading_option(Options& options, std::optional<Reading>& reading);

}  // namespace ingot::cli
