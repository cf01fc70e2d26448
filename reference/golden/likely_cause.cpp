#include "reference/golden/likely_cause.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "reference/golden/compare.hpp"
#include "reference/golden/preview.hpp"

namespace ingot {
namespace {

constexpr std::int64_t max_probes = 8192;
/// Almost anything explains fewer pixels of a large picture.
constexpr std::int64_t min_differing_probes = 16;
/// With fewer than this, the scatter may have missed most of what differs.
constexpr std::ptrdiff_t ample_differing_probes = 128;
/// Levels of 255 that a GPU's rounding may account for.
constexpr int noise_levels = 2;

int level_of(std::uint32_t word, int channel) {
  return static_cast<int>((word >> (8 * channel)) & 0xffU);
}

/// How the capture may have been moved.
struct Movement {
  std::string name;
  bool flips_x = false;
  bool flips_y = false;
  int right = 0;
  int up = 0;
};

/// How its levels may have been changed. Level v may have become any from `low[v]` to `high[v]`,
/// since it was itself rounded.
struct ToneCurve {
  std::string name;
  std::array<int, 256> low{};
  std::array<int, 256> high{};
  bool premultiplies = false;
};

struct Explanation {
  const Movement* movement = nullptr;
  bool swaps_red_and_blue = false;
  const ToneCurve* curve = nullptr;

  [[nodiscard]] std::vector<std::string> parts() const {
    std::vector<std::string> names{
        movement->name, swaps_red_and_blue ? "has red and blue swapped (BGRA for RGBA)" : "",
        curve->name};
    std::erase(names, "");
    return names;
  }
};

Movement shift_by(int right, int up) {
  std::vector<std::string> steps;
  const auto add = [&](int count, const char* forwards, const char* backwards) {
    if (count == 0) return;
    steps.push_back(fmt::format("{} pixel{} {}", std::abs(count), std::abs(count) == 1 ? "" : "s",
                                count > 0 ? forwards : backwards));
  };
  add(right, "right", "left");
  add(up, "up", "down");
  return {fmt::format("is shifted {} (check the viewport and the pixel centres)",
                      fmt::join(steps, " and ")),
          false, false, right, up};
}

/// The likeliest first.
std::vector<Movement> usual_movements() {
  std::vector<Movement> movements{
      {},
      {"is flipped vertically (glReadPixels gives the bottom row first)", false, true},
      {"is flipped horizontally", true, false},
      {"is flipped both ways", true, true}};
  for (int distance = 1; distance <= 8; ++distance) {
    for (int up = -distance; up <= distance; ++up) {
      for (int right = -distance; right <= distance; ++right) {
        const bool is_likely = right == 0 || up == 0 || distance <= 4;
        if (is_likely && std::abs(right) + std::abs(up) == distance) {
          movements.push_back(shift_by(right, up));
        }
      }
    }
  }
  return movements;
}

ToneCurve curve_of(std::string name, const std::function<double(double)>& map) {
  ToneCurve curve{std::move(name)};
  const auto at = [&](double level) {
    return static_cast<int>(std::lround(255 * map(std::clamp(level / 255, 0.0, 1.0))));
  };
  for (int level = 0; level < 256; ++level) {
    curve.low[level] = at(level - 0.49);
    curve.high[level] = at(level + 0.49);
  }
  return curve;
}

ToneCurve power_curve(double exponent) {
  return curve_of(fmt::format("is gamma-shifted: {}, by a power of {:.2f}",
                              exponent < 1 ? "brighter" : "darker", exponent),
                  [=](double value) { return std::pow(value, exponent); });
}

/// The first changes nothing.
std::vector<ToneCurve> usual_curves() {
  const auto encode = [](double value) {
    return value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
  };
  const auto decode = [](double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  std::vector<ToneCurve> curves{
      curve_of("", std::identity()),
      curve_of("is gamma-shifted: encoded as sRGB (is the framebuffer's format sRGB?)", encode),
      curve_of("is gamma-shifted: decoded from sRGB (is a texture's format sRGB?)", decode),
      power_curve(1 / 2.2),
      power_curve(2.2),
      curve_of("has its colours premultiplied by alpha", std::identity())};
  curves.back().premultiplies = true;
  return curves;
}

/// Tries explanations on a scatter of pixels. It looks at colour alone.
class Detective {
 public:
  Detective(const Texture& expected, const Texture& actual)
      : expected_(expected.words()),
        actual_(actual.words()),
        width_(expected.width()),
        height_(expected.height()) {
    const std::int64_t pixels = std::int64_t{width_} * height_;
    // A prime above any area, so that no pixel comes twice and no row or column is favoured.
    constexpr std::int64_t stride = 2'654'435'761;
    for (std::int64_t i = 0; i < std::min(pixels, max_probes); ++i) {
      const auto index = static_cast<int>(i * stride % pixels);
      probes_.push_back(probe_at(index % width_, index / width_));
    }
    if (const std::optional<double> exponent = fitted_exponent()) {
      curves_.push_back(power_curve(*exponent));
    }
  }

  /// Differences of up to `slack` levels do not count.
  std::vector<std::string> explain(int slack) {
    const Explanation nothing{&movements_.front(), false, &curves_.front()};
    // Those that differ come first, so that a wrong explanation is soon given up.
    const auto agreeing = std::ranges::partition(
        probes_, [&](const Probe& probe) { return fits(nothing, probe, slack) == false; });
    std::ptrdiff_t differing = agreeing.begin() - probes_.begin();
    const std::int64_t pixels = std::int64_t{width_} * height_;
    std::vector<Probe> few;
    if (differing < ample_differing_probes) {
      few = every_misfit(nothing, slack, pixels);
      const std::vector<Probe> chosen = spread_over(few, ample_differing_probes);
      probes_.insert(probes_.erase(probes_.begin(), agreeing.begin()), chosen.begin(),
                     chosen.end());
      differing = std::ssize(chosen);
    }
    if (differing < std::clamp<std::int64_t>(pixels / 512, 2, min_differing_probes)) return {};

    Explanation best = nothing;
    std::ptrdiff_t limit = differing / 10;
    for (const Explanation& candidate : candidates(slack > 0)) {
      const std::optional<std::ptrdiff_t> left = misfits(candidate, slack, differing, limit);
      if (!left) continue;
      best = candidate;
      // A more involved explanation has to do much better.
      limit = *left / 4 - 1;
    }
    if (best.parts().empty()) return {};
    // Nor would the scatter show the few pixels that the explanation itself gets wrong.
    const std::ptrdiff_t allowed = std::ssize(few) / 10;
    if (!few.empty() && std::ssize(every_misfit(best, slack, allowed + 1)) > allowed) return {};
    return best.parts();
  }

 private:
  struct Probe {
    int x = 0;
    int y = 0;
    std::uint32_t found = 0;
  };

  [[nodiscard]] Probe probe_at(int x, int y) const { return {x, y, actual_.row(y)[x]}; }

  static std::vector<Probe> spread_over(const std::vector<Probe>& all, std::size_t most) {
    std::vector<Probe> chosen(std::min(all.size(), most));
    for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[i * all.size() / chosen.size()];
    return chosen;
  }

  /// Of the whole picture. It stops after the row in which there come to be `enough`.
  [[nodiscard]] std::vector<Probe> every_misfit(const Explanation& explanation, int slack,
                                                std::ptrdiff_t enough) const {
    std::vector<Probe> found;
    const bool changes_nothing = explanation.parts().empty();
    for (int y = 0; y < height_ && std::ssize(found) < enough; ++y) {
      const std::span row(expected_.row(y), width_);
      if (changes_nothing && std::ranges::equal(row, std::span(actual_.row(y), width_))) continue;
      for (int x = 0; x < width_; ++x) {
        if (fits(explanation, probe_at(x, y), slack) == false) found.push_back(probe_at(x, y));
      }
    }
    return found;
  }

  /// The simplest first.
  [[nodiscard]] std::vector<Explanation> candidates(bool with_curves) const {
    std::vector<Explanation> list;
    for (std::size_t changes = 1; changes <= 3; ++changes) {
      for (const Movement& movement : movements_) {
        const bool tries_curves = with_curves && movement.right == 0 && movement.up == 0;
        for (std::size_t i = 0; i < 2 * (tries_curves ? curves_.size() : 1); ++i) {
          const Explanation candidate{&movement, i % 2 == 1, &curves_[i / 2]};
          if (candidate.parts().size() == changes) list.push_back(candidate);
        }
      }
    }
    return list;
  }

  /// Nothing if the pixel would have come from outside the picture.
  [[nodiscard]] std::optional<bool> fits(const Explanation& explanation, const Probe& probe,
                                         int slack) const {
    const Movement& movement = *explanation.movement;
    const int x = (movement.flips_x ? width_ - 1 - probe.x : probe.x) - movement.right;
    const int y = (movement.flips_y ? height_ - 1 - probe.y : probe.y) - movement.up;
    if (x < 0 || x >= width_ || y < 0 || y >= height_) return std::nullopt;
    const std::uint32_t word = expected_.row(y)[x];
    const ToneCurve& curve = *explanation.curve;
    for (int i = 0; i < 3; ++i) {
      int level = level_of(word, explanation.swaps_red_and_blue ? 2 - i : i);
      if (curve.premultiplies) level = level * level_of(word, 3) / 255;
      const int found = level_of(probe.found, i);
      if (found < curve.low[level] - slack || found > curve.high[level] + slack) return false;
    }
    return true;
  }

  /// Nothing if there are more than `limit`, or if it says little of the first `differing` probes.
  [[nodiscard]] std::optional<std::ptrdiff_t> misfits(const Explanation& explanation, int slack,
                                                      std::ptrdiff_t differing,
                                                      std::ptrdiff_t limit) const {
    std::ptrdiff_t count = 0;
    std::ptrdiff_t unknown = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(probes_); ++i) {
      const std::optional<bool> fit = fits(explanation, probes_[i], slack);
      if (fit == false) ++count;
      if (!fit && i < differing) ++unknown;
      if (count > limit || 2 * unknown > differing) return std::nullopt;
    }
    return count;
  }

  /// The power that takes the expected mid-tones to the capture's, if it is far from 1.
  [[nodiscard]] std::optional<double> fitted_exponent() const {
    const auto is_mid_tone = [](int level) { return level >= 24 && level <= 224; };
    std::vector<double> exponents;
    std::set<int> levels;
    for (const Probe& probe : probes_) {
      const int wanted = level_of(expected_.row(probe.y)[probe.x], 1);
      const int found = level_of(probe.found, 1);
      if (!is_mid_tone(wanted) || !is_mid_tone(found)) continue;
      exponents.push_back(std::log(found / 255.0) / std::log(wanted / 255.0));
      levels.insert(wanted / 16);
    }
    // Over a narrow range of levels, a power would fit any tint.
    if (levels.size() < 5) return std::nullopt;
    const auto median = exponents.begin() + std::ssize(exponents) / 2;
    std::ranges::nth_element(exponents, median);
    return std::abs(std::log(*median)) > 0.08 ? std::optional(*median) : std::nullopt;
  }

  TexelWords<const std::uint32_t> expected_;
  TexelWords<const std::uint32_t> actual_;
  int width_;
  int height_;
  std::vector<Probe> probes_;
  std::vector<Movement> movements_ = usual_movements();
  std::vector<ToneCurve> curves_ = usual_curves();
};

/// The bits under `mask`, if every pixel has the same.
std::optional<std::uint32_t> common_bits(const Texture& picture, std::uint32_t mask) {
  const std::uint32_t first = picture.words().row(0)[0];
  for (int y = 0; y < picture.height(); ++y) {
    std::uint32_t changed = 0;
    for (const std::uint32_t word : std::span(picture.words().row(y), picture.width())) {
      changed |= word ^ first;
    }
    if ((changed & mask) != 0) return std::nullopt;
  }
  return first & mask;
}

std::string cause_of_size(const Texture& expected, const Texture& actual) {
  const int width = expected.width();
  const int height = expected.height();
  if (actual.width() == height && actual.height() == width) {
    return "the capture's size has width and height exchanged (is the display rotated?)";
  }
  if (std::int64_t{actual.width()} * height == std::int64_t{actual.height()} * width) {
    return fmt::format(
        "the capture's size is scaled by {:.3g} (a high-DPI window, or a render scale?)",
        static_cast<double>(actual.width()) / width);
  }
  if (actual.height() == height && actual.width() > width && actual.width() < width + 64 &&
      actual.width() % 16 == 0) {
    return "the capture's size includes the padding of its rows (use the width, not the pitch)";
  }
  return fmt::format("the capture has another size (render it at {}x{}, without window borders)",
                     width, height);
}

std::string cause_between_pictures(const Texture& expected, const Texture& actual) {
  Detective detective(expected, actual);
  std::vector<std::string> parts = detective.explain(0);
  if (parts.empty()) parts = detective.explain(noise_levels);

  constexpr std::uint32_t color_bits = 0xffffffU;
  if (parts.empty() && common_bits(actual, color_bits) && !common_bits(expected, color_bits)) {
    return "the capture is all one colour (was it read before the frame was drawn?)";
  }
  const std::optional<std::uint32_t> alpha = common_bits(actual, ~color_bits);
  const bool is_forced = alpha == 0U || alpha == ~color_bits;
  if (is_forced && common_bits(expected, ~color_bits) != alpha) {
    parts.push_back(fmt::format("has its alpha dropped: it is {} everywhere (save it as RGBA)",
                                level_of(*alpha, 3)));
  }
  return parts.empty() ? "" : fmt::format("the capture {}", fmt::join(parts, ", and "));
}

}  // namespace

std::string likely_cause(const Texture& expected, const Texture& actual) {
  if (!have_one_size(expected, actual)) return cause_of_size(expected, actual);
  if (expected.format() == Format::Rgba8 && actual.format() == Format::Rgba8) {
    return cause_between_pictures(expected, actual);
  }
  const int side = std::max(expected.width(), expected.height());
  return cause_between_pictures(preview(expected, side), preview(actual, side));
}

}  // namespace ingot
