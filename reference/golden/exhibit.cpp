#include "reference/golden/exhibit.hpp"

#include <array>
#include <utility>

#include "passes/pack/file.hpp"
#include "raster/support/limits.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/preview.hpp"

namespace ingot {
namespace {

constexpr int thumbnail_side = 128;
constexpr std::size_t thumbnail_budget_bytes = 32 * mebibyte;
/// By `Prominence`.
constexpr std::array picture_budgets_bytes{3 * mebibyte, 12 * mebibyte, 96 * mebibyte};

}  // namespace

Exhibit Gallery::illustrate(Exhibit exhibit, const Texture* expected, const Texture& actual,
                            Prominence prominence) {
  exhibit.prominence = prominence;
  const bool in_full = has_room_in_full(prominence);
  if (in_full || size_bytes_ < thumbnail_budget_bytes) {
    exhibit.thumbnail = keep(preview(actual, thumbnail_side));
  }
  if (in_full) {
    exhibit.actual = keep_exactly(actual);
    if (expected != nullptr) exhibit.expected = keep_exactly(*expected);
  }
  return exhibit;
}

Exhibit Gallery::illustrate(Exhibit exhibit, const TargetJudgement& pixels, Prominence prominence) {
  exhibit = illustrate(std::move(exhibit), &pixels.expected, pixels.actual, prominence);
  exhibit.counts = pixels.counts;
  exhibit.encoding = pixels.encoding;
  exhibit.worst = pixels.worst;
  if (exhibit.actual.png.empty()) return exhibit;

  std::vector<std::uint32_t> words;
  words.reserve(pixels.verdicts.size());
  for (const PixelVerdict verdict : pixels.verdicts) {
    words.push_back(static_cast<std::uint32_t>(verdict));
  }
  exhibit.verdicts = keep(
      Texture::from_words(Format::Rgba8, pixels.actual.width(), pixels.actual.height(), words));
  return exhibit;
}

void Gallery::admit(Exhibit& exhibit) {
  // Exchanged, since an assignment would keep a string's memory.
  if (!has_room_in_full(exhibit.prominence)) {
    std::exchange(exhibit.actual, {});
    std::exchange(exhibit.expected, {});
    std::exchange(exhibit.verdicts, {});
    if (size_bytes_ >= thumbnail_budget_bytes) std::exchange(exhibit.thumbnail, {});
  }
  size_bytes_ += exhibit.thumbnail.size() + exhibit.actual.png.size() +
                 exhibit.expected.png.size() + exhibit.verdicts.size();
}

bool Gallery::has_room_in_full(Prominence prominence) const {
  return size_bytes_ < picture_budgets_bytes.at(static_cast<std::size_t>(prominence));
}

std::string Gallery::keep(const Texture& texture) {
  std::string png = encode_png(texture);
  size_bytes_ += png.size();
  return png;
}

ExhibitPicture Gallery::keep_exactly(const Texture& texture) {
  if (texture.format() == Format::Rgba8) return {keep(texture), 0};
  const Format format = has_four_channels(texture.format()) ? Format::Rgba32f : Format::R32f;
  // The PNG is a pixel wide for each float.
  const std::int64_t width = std::int64_t{texture.width()} * words_per_texel(format);
  if (is_past_limit(Limit::ImageSide, width) ||
      is_past_limit(Limit::ImagePixels, width * texture.height())) {
    return {};
  }
  return {keep(texture.converted(format)), words_per_texel(format)};
}

}  // namespace ingot
