#include "reference/judge/sampling_plan.hpp"

#include <bit>
#include <utility>

namespace ingot::judge {
namespace {

constexpr int corner_variations = 4;
constexpr int variations_before_probes = 9;
constexpr int max_variations = 96;
/// Progress is looked at after each so many.
constexpr int round_variations = 8;
/// So few open pixels are cheap to go on with, however slowly they yield.
constexpr std::int64_t few_pixels = 256;
constexpr std::array thorough_variations{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
/// Nearly one, since it may stand for a hash's fraction.
constexpr std::array garbage_values{0.99999F, 0.0F, -4321.5F};

/// SplitMix64.
class Dice {
 public:
  explicit Dice(int seed) : state_(seed) {}

  std::uint32_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    return static_cast<std::uint32_t>(((z ^ (z >> 27)) * 0x94d049bb133111ebULL) >> 32);
  }
  float choice(int count) { return static_cast<float>(bits() % count); }
  /// Half are at an end. The rest lean to 0, since most GPUs use little of their latitude.
  float share() {
    const float unit = choice(2001) / 1000 - 1;
    const float end = unit < 0 ? -1.0F : 1.0F;
    return choice(2) == 0 ? end : end * unit * unit;
  }

 private:
  std::uint64_t state_;
};

Variation corner_variation(int index) {
  const float sign = index % 2 == 0 ? 1.0F : -1.0F;
  const float across = index < 2 ? sign : -sign;
  Variation variation;
  for (const Knob knob : {Knob::ShiftX, Knob::TexelX, Knob::Depth, Knob::PolygonOffset,
                          Knob::Output, Knob::Blend, Knob::Filter}) {
    variation[knob] = sign;
  }
  variation[Knob::ShiftY] = variation[Knob::TexelY] = variation[Knob::Function] = across;
  variation[Knob::Level] = index < 2 ? 0.25F * sign : -sign;
  return variation;
}

Variation random_variation(int index) {
  Dice dice(index);
  Variation variation;
  for (const Knob knob :
       {Knob::ShiftX, Knob::ShiftY, Knob::Depth, Knob::PolygonOffset, Knob::Output, Knob::Blend,
        Knob::TexelX, Knob::TexelY, Knob::Filter, Knob::Level, Knob::Function, Knob::Derivative}) {
    variation[knob] = dice.share();
  }
  for (const Knob knob :
       {Knob::SumBelow, Knob::SumAbove, Knob::ProductBelow, Knob::ProductAbove, Knob::Quotient}) {
    variation[knob] = dice.choice(3) - 1;
  }
  for (const Knob knob : {Knob::Reciprocal, Knob::Unfused, Knob::ByteScale}) {
    variation[knob] = dice.choice(2);
  }
  // Odd, and never the bits of a NaN.
  if (index % 2 == 0) variation[Knob::Seed] = std::bit_cast<float>((dice.bits() >> 2) | 1U);
  // Most GPUs are at or near Ingot's place, or the nearest that four bits can hold. Those bits may
  // also be cut off, which takes a vertex twice as far.
  const int placement = index / 2 % 5;
  constexpr std::array reaches{2.0F, 1.0F, 0.125F, 0.125F, 0.0F};
  variation[Knob::ShiftX] *= reaches.at(placement);
  variation[Knob::ShiftY] *= reaches.at(placement);
  variation[Knob::CoarseSnap] = static_cast<float>(placement == 2);
  return variation;
}

class Trials {
 public:
  explicit Trials(std::vector<Envelope>& envelopes) : envelopes_(envelopes) {}

  [[nodiscard]] std::int64_t open_pixels() const {
    std::int64_t total = 0;
    for (const Envelope& envelope : envelopes_) total += envelope.open_pixels();
    return total;
  }

  void widen(const VariedRender& render, std::initializer_list<int> indices) {
    std::vector<std::vector<Texture>> renders(envelopes_.size());
    for (const int index : indices) {
      const std::vector<Texture> targets = attempt(render, legal_variation(index));
      for (std::size_t i = 0; i < targets.size(); ++i) renders[i].push_back(targets[i]);
    }
    for (std::size_t i = 0; i < envelopes_.size(); ++i) envelopes_[i].widen(renders[i]);
  }

  void probe(const VariedRender& render, float garbage) {
    Variation variation;
    variation[Knob::Probe] = 1;
    variation[Knob::Garbage] = garbage;
    const std::vector<Texture> targets = attempt(render, variation);
    for (std::size_t i = 0; i < targets.size(); ++i) envelopes_[i].probe(targets[i]);
  }

 private:
  /// Nothing if no pixel is open, or if the variation kept a loop from ending.
  std::vector<Texture> attempt(const VariedRender& render, const Variation& variation) {
    const std::int64_t open = open_pixels();
    if (open == 0) return {};
    if (!focus_ || 2 * open <= open_when_focused_) {
      const Texture& shape = envelopes_.front().expected();
      if (!focus_) focus_.emplace(shape.width(), shape.height());
      focus_->clear();
      for (const Envelope& envelope : envelopes_) envelope.add_open_pixels_to(*focus_);
      open_when_focused_ = open;
      is_sparse_ = focus_->is_sparse();
    }
    try {
      return render(variation, is_sparse_ ? &*focus_ : nullptr);
    } catch (const InputError&) {
      return {};
    }
  }

  std::vector<Envelope>& envelopes_;
  std::optional<Focus> focus_;
  std::int64_t open_when_focused_ = 0;
  bool is_sparse_ = false;
};

}  // namespace

Variation legal_variation(int index) {
  return index < corner_variations ? corner_variation(index) : random_variation(index);
}

std::vector<TargetJudgement> settle(std::vector<Envelope> envelopes, const VariedRender& render,
                                    const VariedRender& thorough) {
  Trials trials(envelopes);
  trials.widen(render, {0, 1});
  int index = 2;
  for (; index < variations_before_probes; ++index) trials.widen(render, {index});
  for (const float garbage : garbage_values) trials.probe(render, garbage);

  while (index < max_variations && trials.open_pixels() > 0) {
    const std::int64_t before = trials.open_pixels();
    for (const int end = index + round_variations; index < end; ++index) {
      trials.widen(render, {index});
    }
    const std::int64_t after = trials.open_pixels();
    if (after > few_pixels && 4 * after > 3 * before) break;
  }
  if (thorough) {
    for (const int again : thorough_variations) trials.widen(thorough, {again});
  }

  std::vector<TargetJudgement> judgements;
  judgements.reserve(envelopes.size());
  for (Envelope& envelope : envelopes) judgements.push_back(std::move(envelope).finish());
  return judgements;
}

}  // namespace ingot::judge
