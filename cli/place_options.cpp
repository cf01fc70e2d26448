#include "cli/place_options.hpp"

#include <algorithm>

#include "passes/pack/text.hpp"
#include "passes/scenario/screen_size.hpp"

namespace ingot::cli {
namespace {

/// Far past any target or run, and far from overflow.
constexpr int farthest_place = 1'000'000'000;

Rect parse_area(const std::string& text, const SourceLocation& location, bool may_be_area) {
  std::string packed = text;
  std::erase_if(packed, [](char c) { return c == ' ' || c == '(' || c == ')'; });
  std::string_view rest = packed;
  const std::optional<std::int64_t> x = parse_integer(take_until(rest, ','));
  const std::optional<std::int64_t> y = parse_integer(take_until(rest, ','));
  if (!x || !y || (!rest.empty() && !may_be_area)) {
    throw InputError(location, "'{}' is not a texel", printable(text))
        .with_hint("write X,Y from the bottom left, such as 16,0{}",
                   may_be_area ? ", or 16,0,4x2 for a rectangle" : "");
  }
  const ScreenSize size = rest.empty() ? ScreenSize{1, 1} : ScreenSize::parse(rest, location);
  const auto narrowed = [](std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -farthest_place, farthest_place));
  };
  return {narrowed(*x), narrowed(*y), size.width, size.height};
}

}  // namespace

void add_frame_option(Options& options, std::optional<int>& frame) {
  options.add_number("--frame", "The frame, from 0 (default: the last)", frame, -farthest_place,
                     farthest_place);
}

Option& add_at_option(Options& options, std::optional<Rect>& area, bool may_be_area) {
  return options.add("--at", may_be_area ? "X,Y[,WxH]" : "X,Y",
                     may_be_area ? "A texel or a rectangle, from the bottom left"
                                 : "The pixel, from the bottom left",
                     [=, &area](const std::string& text, const SourceLocation& location) {
                       area = parse_area(text, location, may_be_area);
                     });
}

void add_reading_option(Options& options, std::optional<Reading>& reading) {
  options.add_choice<Reading>("--as", "How to read texels (default: as the scenario says)", reading,
                              reading_names);
}

}  // namespace ingot::cli
