#include "reference/golden/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include "raster/support/float_environment.hpp"
#include "reference/golden/png_writer.hpp"

namespace ingot {
namespace {

std::vector<float> values_at(const Texture& image, int x, int y, bool as_bytes) {
  std::vector<float> values(has_four_channels(image.format()) ? 4 : 1);
  for (int i = 0; i < std::ssize(values); ++i) {
    values[i] = as_bytes ? static_cast<float>((image.words().row(y)[x] >> (8 * i)) & 0xffU)
                         : image.texel(x, y)[i];
  }
  return values;
}

std::string spell(const std::vector<float>& values) {
  if (values.size() == 1) return fmt::format("{}", values.front());
  return fmt::format("[{}]", fmt::join(values, ", "));
}

std::int64_t area(const Texture& picture) {
  return std::int64_t{picture.width()} * picture.height();
}

bool have_same_row(const Texture& a, const Texture& b, int y) {
  const auto layout = [](Format format) { return is_depth(format) ? Format::R32f : format; };
  if (layout(a.format()) != layout(b.format())) return false;
  for (int plane = 0; plane < words_per_texel(a.format()); ++plane) {
    const std::uint32_t* row = a.words().row(y, plane);
    if (!std::equal(row, row + a.width(), b.words().row(y, plane))) return false;
  }
  return true;
}

void require_sound(const Tolerance& tolerance) {
  const auto is_sound = [](double value) { return std::isfinite(value) && value >= 0; };
  if (!std::ranges::all_of(tolerance.channels, is_sound) || !is_sound(tolerance.percent) ||
      tolerance.pixels < 0) {
    throw InputError({}, "a tolerance must be a finite number, and not negative");
  }
}

InputError nothing_can_fail(std::string_view cause) {
  return InputError({}, "{}, so no picture could fail", cause).with_hint("make it smaller");
}

/// Gives each pixel of two pictures of one size its verdict.
class PixelSorter {
 public:
  PixelSorter(const Texture& expected, const Texture& actual, const Tolerance& tolerance)
      : pixels_{.expected = expected, .actual = actual},
        limits_(tolerance.channels),
        are_bytes_(expected.format() == Format::Rgba8 && actual.format() == Format::Rgba8) {
    if (are_bytes_ && std::ranges::min(limits_) >= 255) {
      throw nothing_can_fail("the tolerance covers every value");
    }
    pixels_.verdicts.resize(area(expected), PixelVerdict::Exact);
    if (tolerance.mask) apply_mask(*tolerance.mask);
    for (int y = expected.height() - 1; y >= 0; --y) {
      if (have_same_row(expected, actual, y)) continue;
      if (are_bytes_) {
        sort_bytes(y);
      } else {
        sort_floats(y);
      }
      count_row(y);
    }
    VerdictCounts& counts = pixels_.counts;
    counts.exact = area(expected) - counts.total();
  }

  [[nodiscard]] const VerdictCounts& counts() const { return pixels_.counts; }
  TargetJudgement take() { return std::move(pixels_); }

  [[nodiscard]] std::string summary() const {
    const auto [exact, tolerated, masked, wrong] = pixels_.counts;
    const std::int64_t compared = exact + tolerated + wrong;
    std::string text = fmt::format("all {} pixels are equal", compared);
    if (wrong > 0) {
      const WrongPixel& first = pixels_.worst.front();
      text = fmt::format(
          "{} of {} pixels differ, by up to {}; the first is ({}, {}) from the top left, texel "
          "({}, {}): expected {}, found {}",
          wrong, compared, largest_, first.x, pixels_.expected.height() - 1 - first.y, first.x,
          first.y, spell(first.expected), spell(first.actual));
      if (tolerated > 0) text += fmt::format("; {} more are within the tolerance", tolerated);
    } else if (tolerated > 0) {
      text = fmt::format(
          "{} of {} pixels are within the tolerance, off by up to {}, and the rest "
          "are equal",
          tolerated, compared, largest_);
    }
    return masked > 0 ? text + fmt::format("; {} more are masked", masked) : text;
  }

 private:
  std::span<PixelVerdict> row(int y) {
    const auto width = static_cast<std::size_t>(pixels_.expected.width());
    return std::span(pixels_.verdicts).subspan(y * width, width);
  }

  void apply_mask(const Texture& mask) {
    if (mask.format() != Format::Rgba8 || !have_one_size(mask, pixels_.expected)) {
      throw InputError({}, "the mask must be a PNG of {}x{}, like the pictures",
                       pixels_.expected.width(), pixels_.expected.height());
    }
    for (int y = 0; y < mask.height(); ++y) {
      const std::uint32_t* words = mask.words().row(y);
      const std::span<PixelVerdict> verdicts = row(y);
      for (int x = 0; x < mask.width(); ++x) {
        if ((words[x] & 0xffffffU) == 0 || (words[x] >> 24U) == 0) continue;
        verdicts[x] = PixelVerdict::Unconstrained;
        ++pixels_.counts.unconstrained;
      }
    }
    if (pixels_.counts.unconstrained == area(mask)) {
      throw InputError({}, "the mask covers every pixel")
          .with_hint("make it black or transparent wherever the pictures are to be compared");
    }
  }

  void sort_bytes(int y) {
    const std::uint32_t* wanted = pixels_.expected.words().row(y);
    const std::uint32_t* found = pixels_.actual.words().row(y);
    const std::span<PixelVerdict> verdicts = row(y);
    std::array<int, 4> levels{};
    for (int i = 0; i < 4; ++i) levels[i] = static_cast<int>(std::min(limits_[i], 255.0F));
    int largest = 0;
    // Without branches, so that the compiler can vectorise it.
    for (std::size_t x = 0; x < verdicts.size(); ++x) {
      int gap = 0;
      int excess = 0;
      for (int i = 0; i < 4; ++i) {
        const int off = std::abs(static_cast<int>((wanted[x] >> (8 * i)) & 0xffU) -
                                 static_cast<int>((found[x] >> (8 * i)) & 0xffU));
        gap = std::max(gap, off);
        excess = std::max(excess, off - levels[i]);
      }
      PixelVerdict verdict = excess > 0 ? PixelVerdict::Wrong : PixelVerdict::WithinEnvelope;
      gap = verdicts[x] == PixelVerdict::Unconstrained ? 0 : gap;
      verdicts[x] = gap > 0 ? verdict : verdicts[x];
      largest = std::max(largest, gap);
    }
    largest_ = std::max(largest_, static_cast<float>(largest));
  }

  void sort_floats(int y) {
    const std::span<PixelVerdict> verdicts = row(y);
    for (int x = 0; x < std::ssize(verdicts); ++x) {
      if (verdicts[x] == PixelVerdict::Unconstrained) continue;
      const Vec4<float> wanted = pixels_.expected.texel(x, y);
      const Vec4<float> found = pixels_.actual.texel(x, y);
      for (int i = 0; i < 4; ++i) {
        if (std::bit_cast<std::uint32_t>(wanted[i]) == std::bit_cast<std::uint32_t>(found[i])) {
          continue;
        }
        const float gap = std::abs(wanted[i] - found[i]);
        largest_ = std::max(largest_, gap);
        const bool is_near = limits_[i] > 0 && gap <= limits_[i];
        verdicts[x] =
            std::max(verdicts[x], is_near ? PixelVerdict::WithinEnvelope : PixelVerdict::Wrong);
      }
    }
  }

  void count_row(int y) {
    const std::span<PixelVerdict> verdicts = row(y);
    pixels_.counts.within_envelope += std::ranges::count(verdicts, PixelVerdict::WithinEnvelope);
    pixels_.counts.wrong += std::ranges::count(verdicts, PixelVerdict::Wrong);
    if (pixels_.counts.wrong == 0 || !pixels_.worst.empty()) return;
    const auto x =
        static_cast<int>(std::ranges::find(verdicts, PixelVerdict::Wrong) - verdicts.begin());
    pixels_.worst.push_back({x, y, values_at(pixels_.expected, x, y, are_bytes_),
                             values_at(pixels_.actual, x, y, are_bytes_)});
  }

  TargetJudgement pixels_;
  std::array<float, 4> limits_;
  bool are_bytes_;
  float largest_ = 0;
};

Comparison compare_pixels(const Texture& expected, const Texture& actual,
                          const Tolerance& tolerance) {
  PixelSorter sorter(expected, actual, tolerance);
  const std::int64_t compared = area(expected) - sorter.counts().unconstrained;
  const auto share = static_cast<std::int64_t>(static_cast<double>(compared) *
                                               std::min(tolerance.percent, 100.0) / 100);
  Comparison comparison{.differing_pixels = sorter.counts().wrong,
                        .allowed_pixels = std::max(tolerance.pixels, share),
                        .summary = sorter.summary()};
  if (comparison.allowed_pixels >= compared) {
    throw nothing_can_fail(fmt::format("the allowance covers all {} pixels", compared));
  }
  if (comparison.allowed_pixels > 0 && !comparison.equal()) {
    comparison.summary += fmt::format("; {} may differ", comparison.allowed_pixels);
  }
  comparison.pixels = sorter.take();
  return comparison;
}

}  // namespace

bool have_one_size(const Texture& a, const Texture& b) {
  return a.width() == b.width() && a.height() == b.height();
}

Comparison compare_pictures(const Texture& expected, const Texture& actual,
                            const Tolerance& tolerance) {
  const FloatEnvironment environment;
  require_sound(tolerance);
  if (expected.format() == Format::Rgba8 || actual.format() == Format::Rgba8) {
    const Texture wanted = as_picture(expected);
    const Texture found = as_picture(actual);
    if (have_one_size(wanted, found)) return compare_pixels(wanted, found, tolerance);
  }
  if (have_one_size(expected, actual)) return compare_pixels(expected, actual, tolerance);
  return compare_sizes(expected, actual);
}

Comparison compare_sizes(const Texture& expected, const Texture& actual) {
  return {.differing_pixels = std::max(area(expected), area(actual)),
          .summary = fmt::format("the sizes differ: expected {}x{}, found {}x{}", expected.width(),
                                 expected.height(), actual.width(), actual.height())};
}

}  // namespace ingot
