#include "reference/golden/animation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "passes/pack/png/chunks.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/frame_clock.hpp"
#include "raster/support/limits.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/png_chunk.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/golden/preview.hpp"

namespace ingot {
namespace {

/// The rows in which two pictures differ: at least one, as a frame cannot be empty.
std::pair<int, int> changed_rows(const Texture& before, const Texture& now) {
  const auto is_same = [&](int y) {
    return std::equal(now.words().row(y), now.words().row(y) + now.width(), before.words().row(y));
  };
  int first = 0;
  int end = now.height();
  while (end - first > 1 && is_same(first)) ++first;
  while (end - first > 1 && is_same(end - 1)) --end;
  return {first, end};
}

Texture rows_of(const Texture& picture, int first, int end) {
  const std::vector<std::uint32_t> words = picture.to_words();
  const std::size_t width = picture.width();
  return Texture::from_words(Format::Rgba8, picture.width(), end - first,
                             std::span(words).subspan(first * width, (end - first) * width));
}

/// Seconds as a fraction of two 16-bit numbers, exact for a whole frame rate.
std::string delay_of(double seconds) {
  constexpr double most = 65535;
  const double rate = seconds > 0 ? 1 / seconds : 0;
  const bool is_whole = rate >= 1 && rate <= most && std::abs(rate - std::round(rate)) < 1e-6;
  const auto numerator =
      static_cast<std::size_t>(is_whole ? 1 : std::min(std::round(seconds * 1000), most));
  const auto denominator = static_cast<std::size_t>(is_whole ? std::round(rate) : 1000);
  return big_endian((numerator << 16U) | denominator);
}

class Animation {
 public:
  Animation(int frames, SourceLocation file) : frames_(frames), file_(std::move(file)) {}

  void add(const Texture& picture, double seconds) {
    if (latest_ && (latest_->width() != picture.width() || latest_->height() != picture.height())) {
      throw InputError(file_, "the picture changes its size, which an animation cannot")
          .with_hint("use --sequence, or end the run before the resize with --frames");
    }
    const auto [first, end] =
        latest_ ? changed_rows(*latest_, picture) : std::pair{0, picture.height()};
    const std::string still = encode_png(rows_of(picture, first, end));
    const std::string stream = read_png_chunks(still, file_.file).zlib_stream;
    if (!latest_) {
      bytes_ = still.substr(0, png_header_bytes) +
               png_chunk("acTL" + big_endian(frames_) + big_endian(0));
    }
    // The last two bytes say that the frame stays, and that it replaces what it covers.
    bytes_ +=
        png_chunk("fcTL" + big_endian(sequence_++) + big_endian(picture.width()) +
                  big_endian(end - first) + big_endian(0) + big_endian(picture.height() - end) +
                  delay_of(seconds) + std::string(2, '\0'));
    bytes_ +=
        latest_ ? png_chunk("fdAT" + big_endian(sequence_++) + stream) : png_chunk("IDAT" + stream);
    latest_ = picture;
    check_limit(Limit::AnimationBytes, bytes_.size(), file_, "the animation");
  }

  std::string finish() && { return std::move(bytes_) + png_chunk("IEND"); }

 private:
  int frames_;
  SourceLocation file_;
  std::string bytes_;
  std::size_t sequence_ = 0;
  std::optional<Texture> latest_;
};

}  // namespace

void render_animation(const Player& player, Backend& backend, const std::string& target,
                      const std::filesystem::path& output) {
  const SourceLocation file{printable(output.string())};
  if (const std::string extension = to_lower_ascii(output.extension().string());
      !extension.empty() && extension != ".png" && extension != ".apng") {
    throw InputError(file, "an animation is an animated PNG")
        .with_hint("end the name in .png or .apng");
  }
  StagedFiles staged(Durability::Cached);
  staged.require_writable(output);

  const Scenario& scenario = player.scenario();
  std::vector<Shot> shots;
  for (int index = player.first_frame(); index < scenario.frames; ++index) {
    shots.push_back({.frame = index, .target = target});
  }
  const FrameClock clock(scenario.pace, scenario.events);
  Animation animation(static_cast<int>(shots.size()), file);
  player.play(backend, shots, [&](std::size_t shot, const Texture& image) {
    const int index = *shots[shot].frame;
    animation.add(image.format() == Format::Rgba8 ? image : preview(image, max_texture_side),
                  (clock.ticks_at(index + 1) - clock.ticks_at(index)) / ticks_a_second);
  });
  staged.add(output, std::move(animation).finish());
  staged.commit();
}

}  // namespace ingot
