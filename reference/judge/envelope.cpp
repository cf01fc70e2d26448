#include "reference/judge/envelope.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <mutex>
#include <tuple>
#include <utility>

#include "raster/support/parallel.hpp"

namespace ingot::judge {
namespace {

// As shares of a pixel's scale.
/// An envelope this narrow holds whatever lies in it. A wider one may be chaos.
constexpr float narrow_share = 1.0F / 16;
constexpr float near_share = 1.0F / 64;
constexpr float level_gap_share = 1.0F / 32;
constexpr float chaotic_share = 1.0F / 4;

/// Enough to tell the two sides of an edge from chaos.
constexpr int telling_variations = 8;
/// After so many, a handful of unstable pixels that are still open are given up on.
constexpr int patient_variations = 24;
/// After so many, less unstable ones too.
constexpr int exhaustive_variations = 96;
constexpr std::int64_t handful = 8;
constexpr std::int64_t pixels_per_straggler = 20000;
constexpr std::size_t worst_pixel_count = 8;
constexpr int rows_per_task = 8;

void for_each_row(int height, const auto& visit) {
  parallel_for_each_index((height + rows_per_task - 1) / rows_per_task, [&](std::size_t task) {
    const int first = static_cast<int>(task) * rows_per_task;
    for (int y = first; y < std::min(first + rows_per_task, height); ++y) visit(y);
  });
}

VerdictCounts count_verdicts(std::span<const PixelVerdict> verdicts) {
  using enum PixelVerdict;
  return {std::ranges::count(verdicts, Exact), std::ranges::count(verdicts, WithinEnvelope),
          std::ranges::count(verdicts, Unconstrained), std::ranges::count(verdicts, Wrong)};
}

}  // namespace

Envelope::Envelope(std::string target, const Texture& expected, const Texture& actual,
                   std::optional<TexelEncoding> encoding, bool allows_noise,
                   const TargetJudgement* precedent)
    : reading_(expected.format(), encoding),
      judgement_{std::move(target), expected, actual, encoding},
      allows_noise_(allows_noise) {
  const int width = expected.width();
  judgement_.verdicts.resize(static_cast<std::size_t>(width) * expected.height());
  std::mutex mutex;
  for_each_row(expected.height(), [&](int y) {
    VerdictCounts row{.exact = width};
    if (mark_differences(y)) {
      if (precedent) follow(*precedent, y);
      row = count_verdicts({verdict_row(y), static_cast<std::size_t>(width)});
    }
    const std::scoped_lock lock(mutex);
    judgement_.counts.exact += row.exact;
    judgement_.counts.within_envelope += row.within_envelope;
    judgement_.counts.unconstrained += row.unconstrained;
    judgement_.counts.wrong += row.wrong;
  });
  if (precedent && precedent->is_stochastic) noisy_pixels_ = judgement_.counts.unconstrained;
  // One copy of the texels will do.
  if (judgement_.counts.exact == judgement_.counts.total()) judgement_.actual = expected;
}

bool Envelope::mark_differences(int y) {
  const int width = expected().width();
  const Format format = reading_.format();
  PixelVerdict* verdicts = verdict_row(y);
  bool differs = false;
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    const std::uint32_t* ours = expected().words().row(y, plane);
    const std::uint32_t* theirs = judgement_.actual.words().row(y, plane);
    if (std::equal(ours, ours + width, theirs)) continue;
    differs = true;
    // Most of a depth image differs, and by less than the margin.
    const float slack = is_depth(format) ? least_margin(1) : -1;
    for (int x = 0; x < width; ++x) {
      const float gap = std::abs(std::bit_cast<float>(ours[x]) - std::bit_cast<float>(theirs[x]));
      const PixelVerdict unequal =
          gap <= slack ? PixelVerdict::WithinEnvelope : PixelVerdict::Wrong;
      verdicts[x] = std::max(verdicts[x], ours[x] != theirs[x] ? unequal : PixelVerdict::Exact);
    }
  }
  return differs;
}

void Envelope::follow(const TargetJudgement& precedent, int y) {
  const int width = expected().width();
  const Format format = reading_.format();
  const std::array words{expected().words(), precedent.expected.words(), judgement_.actual.words(),
                         precedent.actual.words()};
  PixelVerdict* verdicts = verdict_row(y);
  for (int x = 0; x < width; ++x) {
    if (verdicts[x] == PixelVerdict::Wrong && have_same_texel(words[0], words[1], format, x, y) &&
        have_same_texel(words[2], words[3], format, x, y)) {
      verdicts[x] = precedent.verdicts[y * width + x];
    }
  }
}

PixelVerdict* Envelope::verdict_row(int y) {
  return judgement_.verdicts.data() + std::ptrdiff_t{y} * expected().width();
}

void Envelope::add_open_pixels_to(Focus& focus) const {
  const int width = expected().width();
  if (open_pixels() == 0) return;
  for_each_row(expected().height(), [&](int y) {
    if (!rows_.empty()) {
      for (const OpenPixel& pixel : rows_[y]) focus.add(pixel.x, y);
      return;
    }
    const PixelVerdict* verdicts = judgement_.verdicts.data() + std::ptrdiff_t{y} * width;
    for (int x = 0; x < width; ++x) {
      if (verdicts[x] == PixelVerdict::Wrong) focus.add(x, y);
    }
  });
}

Envelope::OpenPixel Envelope::open(int x, const TexelValue& expected,
                                   const TexelValue& actual) const {
  const float size = std::min(distance_between(expected, {}), std::numeric_limits<float>::max());
  OpenPixel pixel{x, actual, expected, expected, reading_.is_bytes() ? 255 : std::max(size, 1.0F)};
  include(pixel, expected);
  return pixel;
}

void Envelope::include(OpenPixel& pixel, const TexelValue& value) const {
  for (int i = 0; i < 4; ++i) {
    pixel.low[i] = std::min(pixel.low[i], value[i]);
    pixel.high[i] = std::max(pixel.high[i], value[i]);
  }
  pixel.was_approached |= distance_between(value, pixel.actual) <= near_share * pixel.scale;

  // In data, the low byte of a number may be all that moves.
  const float level =
      (value[0] + value[1] + value[2] + value[3]) / (reading_.is_data() ? 1 : reading_.channels());
  const auto is_far = [&](float known) {
    return std::abs(level - known) > level_gap_share * pixel.scale;
  };
  if (pixel.level_count <= chaotic_levels &&
      std::all_of(pixel.levels.begin(), pixel.levels.begin() + pixel.level_count, is_far)) {
    pixel.levels[pixel.level_count++] = level;
  }
}

float Envelope::least_margin(float scale) const {
  if (reading_.is_data() || reading_.is_bytes()) return 0;
  return reading_.format() == Format::Depth16 ? 0x1.1p-16F : 0x1p-21F * scale;
}

// The variations sample the legal set, whose ends lie a little past the samples.
float Envelope::margin(const OpenPixel& pixel, int channel) const {
  if (reading_.is_bytes() && !reading_.is_data()) {
    // A width of 1 is only a tie. Past that, all channels have a share in the cause.
    const float widest = distance_between(pixel.low, pixel.high);
    return widest < 2 ? 0 : std::clamp(widest / 6, 1.0F, narrow_share * pixel.scale);
  }
  const float width = pixel.high[channel] - pixel.low[channel];
  return std::min(near_share * pixel.scale, reading_.is_bytes() ? width / 8 : width) +
         least_margin(pixel.scale);
}

float Envelope::excess(const OpenPixel& pixel) const {
  float largest = 0;
  for (int i = 0; i < reading_.channels(); ++i) {
    const float past = std::max(pixel.low[i] - pixel.actual[i], pixel.actual[i] - pixel.high[i]);
    if (past > 0) largest = std::max(largest, past - margin(pixel, i));
  }
  return largest;
}

PixelVerdict Envelope::verdict(const OpenPixel& pixel) const {
  // Data that no variation moves must keep its bits, decoded or not, but for the sign of a zero.
  const bool is_zero =
      pixel.actual == TexelValue{} && judgement_.encoding == TexelEncoding::Float32;
  if (reading_.is_data() && !pixel.varies && !is_zero) return PixelVerdict::Wrong;

  const float width = distance_between(pixel.low, pixel.high);
  const bool is_inside = excess(pixel) == 0;
  if (is_inside && (pixel.was_approached || width <= narrow_share * pixel.scale)) {
    return PixelVerdict::WithinEnvelope;
  }
  if (judgement_.variations < telling_variations) return PixelVerdict::Wrong;
  if (pixel.level_count > chaotic_levels && width >= chaotic_share * pixel.scale) {
    return PixelVerdict::Unconstrained;
  }
  return is_inside ? PixelVerdict::WithinEnvelope : PixelVerdict::Wrong;
}

[[gnu::flatten]] void Envelope::open_row(int y, std::span<const Texture> renders) {
  const int width = expected().width();
  PixelVerdict* verdicts = verdict_row(y);
  const TexelWords<const std::uint32_t> ours = expected().words();
  const TexelWords<const std::uint32_t> theirs = judgement_.actual.words();
  std::vector<TexelWords<const std::uint32_t>> others;
  for (const Texture& render : renders) others.push_back(render.words());

  for (int x = 0; x < width; ++x) {
    if (verdicts[x] != PixelVerdict::Wrong) continue;
    const TexelValue own = reading_.read(ours, x, y);
    const TexelValue actual = reading_.read(theirs, x, y);
    // Nearly all end here, within a narrow envelope.
    if (!reading_.is_data()) {
      TexelValue low = own;
      TexelValue high = own;
      for (const auto& other : others) {
        const TexelValue value = reading_.read(other, x, y);
        for (int i = 0; i < 4; ++i) {
          low[i] = std::min(low[i], value[i]);
          high[i] = std::max(high[i], value[i]);
        }
      }
      const float narrow = narrow_share * (reading_.is_bytes() ? 255 : 1);
      int strays = 0;
      for (int i = 0; i < 4; ++i) {
        strays |= static_cast<int>(actual[i] < low[i]) | static_cast<int>(actual[i] > high[i]) |
                  static_cast<int>(high[i] - low[i] > narrow);
      }
      verdicts[x] = PixelVerdict::WithinEnvelope;
      if (strays == 0) continue;
    }
    OpenPixel pixel = open(x, own, actual);
    for (const auto& other : others) {
      include(pixel, reading_.read(other, x, y));
      pixel.varies |= !have_same_texel(ours, other, reading_.format(), x, y);
    }
    verdicts[x] = verdict(pixel);
    if (verdicts[x] == PixelVerdict::Wrong) rows_[y].push_back(pixel);
  }
}

void Envelope::update_open_pixels(const auto& update) {
  std::atomic<std::int64_t> unconstrained = 0;
  std::atomic<std::int64_t> noisy = 0;
  for_each_row(expected().height(), [&](int y) {
    PixelVerdict* verdicts = verdict_row(y);
    for (OpenPixel& pixel : rows_[y]) {
      verdicts[pixel.x] = update(pixel, y);
      if (verdicts[pixel.x] != PixelVerdict::Unconstrained) continue;
      ++unconstrained;
      if (distance_between(pixel.low, pixel.high) > near_share * pixel.scale) ++noisy;
    }
    std::erase_if(rows_[y],
                  [&](const OpenPixel& pixel) { return verdicts[pixel.x] != PixelVerdict::Wrong; });
  });
  judgement_.counts.unconstrained += unconstrained;
  noisy_pixels_ += noisy;
  count_open_pixels();
}

void Envelope::count_open_pixels() {
  VerdictCounts& counts = judgement_.counts;
  counts.wrong = 0;
  for (const std::vector<OpenPixel>& row : rows_) counts.wrong += std::ssize(row);
  counts.within_envelope =
      std::ssize(judgement_.verdicts) - counts.exact - counts.unconstrained - counts.wrong;
}

// Where several discontinuities meet, a legal value can be too rare to be sampled. A fault leaves
// more pixels than that, or some that are stable.
bool Envelope::has_only_stragglers() const {
  if (reading_.is_data() || judgement_.variations < patient_variations ||
      open_pixels() > std::max(handful, judgement_.counts.total() / pixels_per_straggler)) {
    return false;
  }
  const float share = judgement_.variations < exhaustive_variations ? narrow_share : near_share;
  // If as many were explained only late, the samples evidently miss about that many.
  const bool is_undersampled = judgement_.variations >= exhaustive_variations &&
                               open_pixels() <= open_when_patient_ - open_pixels();
  const auto is_unstable = [&](const OpenPixel& pixel) {
    if (is_undersampled && pixel.varies) return true;
    for (int i = 0; i < reading_.channels(); ++i) {
      const float scale =
          reading_.is_bytes() ? pixel.scale : std::max(std::abs(pixel.high[i]), 1.0F);
      if (pixel.high[i] - pixel.low[i] > share * scale) return true;
    }
    return false;
  };
  return std::ranges::all_of(
      rows_, [&](const auto& row) { return std::ranges::all_of(row, is_unstable); });
}

void Envelope::widen(std::span<const Texture> renders) {
  if (open_pixels() == 0) return;
  judgement_.variations += static_cast<int>(renders.size());
  if (rows_.empty()) {
    rows_.resize(expected().height());
    for_each_row(expected().height(), [&](int y) { open_row(y, renders); });
    count_open_pixels();
    return;
  }
  const TexelWords<const std::uint32_t> ours = expected().words();
  for (const Texture& render : renders) {
    const TexelWords<const std::uint32_t> other = render.words();
    update_open_pixels([&](OpenPixel& pixel, int y) {
      include(pixel, reading_.read(other, pixel.x, y));
      pixel.varies |= !have_same_texel(ours, other, reading_.format(), pixel.x, y);
      return verdict(pixel);
    });
  }
  if (judgement_.variations <= patient_variations) open_when_patient_ = open_pixels();
  if (has_only_stragglers()) {
    update_open_pixels(
        [](const OpenPixel& /*pixel*/, int /*y*/) { return PixelVerdict::Unconstrained; });
  }
}

void Envelope::probe(const Texture& render) {
  if (open_pixels() == 0) return;
  ++judgement_.variations;
  const TexelWords<const std::uint32_t> ours = expected().words();
  const TexelWords<const std::uint32_t> other = render.words();
  update_open_pixels([&](const OpenPixel& pixel, int y) {
    return reading_.read(ours, pixel.x, y) == reading_.read(other, pixel.x, y)
               ? PixelVerdict::Wrong
               : PixelVerdict::Unconstrained;
  });
}

TargetJudgement Envelope::finish() && {
  judgement_.is_stochastic = allows_noise_ &&
                             judgement_.unconstrained_share() > max_unconstrained_share &&
                             2 * noisy_pixels_ >= judgement_.counts.unconstrained;
  // The farthest first, and of equals the first in row order.
  std::vector<std::tuple<float, int, const OpenPixel*>> ranked;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    for (const OpenPixel& pixel : rows_[y]) ranked.emplace_back(-excess(pixel), y, &pixel);
  }
  const std::size_t count = std::min(ranked.size(), worst_pixel_count);
  std::ranges::partial_sort(ranked, ranked.begin() + count);

  const auto listed = [&](const TexelValue& value) {
    return std::vector<float>(value.begin(), value.begin() + reading_.channels());
  };
  for (const auto& [rank, y, pixel] : std::span(ranked).first(count)) {
    judgement_.worst.push_back({pixel->x, y, listed(reading_.read(expected().words(), pixel->x, y)),
                                listed(pixel->actual), listed(pixel->low), listed(pixel->high)});
  }
  return std::move(judgement_);
}

}  // namespace ingot::judge
