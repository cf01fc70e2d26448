// The range of legal values of each pixel that is not exact, grown a variation at a time. A pixel
// is open until some variations explain it; one that is still open at the end is wrong.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reference/judge/focus.hpp"
#include "reference/judge/texel_values.hpp"

namespace ingot::judge {

class Envelope {
 public:
  /// The textures have one size and format. `precedent` is of the same pass on nearly the same
  /// inputs: a pixel with the same two values in both keeps its verdict. `allows_noise` is
  /// `FrameSequence::stochastic`.
  Envelope(std::string target, const Texture& expected, const Texture& actual,
           std::optional<TexelEncoding> encoding, bool allows_noise,
           const TargetJudgement* precedent = nullptr);

  [[nodiscard]] std::int64_t open_pixels() const { return judgement_.counts.wrong; }
  [[nodiscard]] const Texture& expected() const { return judgement_.expected; }
  void add_open_pixels_to(Focus& focus) const;

  /// Renders under legal variations, which need be right only at the open pixels. Nothing is stored
  /// for a pixel that those of the first call explain.
  void widen(std::span<const Texture> renders);
  /// A render in which only undefined values were changed. Not before `widen`.
  void probe(const Texture& render);

  [[nodiscard]] TargetJudgement finish() &&;

 private:
  /// So many more values, far from each other, mean that a pixel is chaotic.
  static constexpr int chaotic_levels = 4;

  struct OpenPixel {
    int x;
    TexelValue actual;
    TexelValue low;
    TexelValue high;
    /// What counts as all of the range.
    float scale;
    /// The brightness of Ingot's own value, and of each other that was far from those before it.
    std::array<float, chaotic_levels + 1> levels;
    int level_count;
    /// Whether some variation gave other bits.
    bool varies;
    /// Whether one came close to `actual`.
    bool was_approached;
  };

  /// Whether the row has any.
  bool mark_differences(int y);
  void follow(const TargetJudgement& precedent, int y);
  [[nodiscard]] OpenPixel open(int x, const TexelValue& expected, const TexelValue& actual) const;
  void include(OpenPixel& pixel, const TexelValue& value) const;
  [[nodiscard]] float least_margin(float scale) const;
  [[nodiscard]] float margin(const OpenPixel& pixel, int channel) const;
  /// How far `actual` lies outside the envelope.
  [[nodiscard]] float excess(const OpenPixel& pixel) const;
  /// `Wrong` while it stays open.
  [[nodiscard]] PixelVerdict verdict(const OpenPixel& pixel) const;
  [[nodiscard]] bool has_only_stragglers() const;
  void open_row(int y, std::span<const Texture> renders);
  /// Replaces the verdict of each open pixel by `update(pixel, y)`.
  void update_open_pixels(const auto& update);
  void count_open_pixels();
  [[nodiscard]] PixelVerdict* verdict_row(int y);

  TexelReading reading_;
  TargetJudgement judgement_;
  /// Empty before the first `widen`.
  std::vector<std::vector<OpenPixel>> rows_;
  /// How many were open once the variations that nearly always suffice had been rendered.
  std::int64_t open_when_patient_ = 0;
  bool allows_noise_;
  /// The unconstrained pixels that legal variations move, which undefined values alone do not.
  std::int64_t noisy_pixels_ = 0;
};

}  // namespace ingot::judge
