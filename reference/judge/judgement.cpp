#include "reference/judge/judgement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "raster/math/basic.hpp"

namespace ingot {
namespace {

std::string spell_values(const std::vector<float>& values) {
  if (values.size() == 1) return fmt::format("{}", values.front());
  return fmt::format("({})", fmt::join(values, ", "));
}

const TargetJudgement* first_failure_in(const PassJudgement& pass) {
  const auto found = std::ranges::find_if_not(pass.targets, &TargetJudgement::passed);
  return found == pass.targets.end() ? nullptr : &*found;
}

}  // namespace

double TargetJudgement::unconstrained_share() const {
  return static_cast<double>(counts.unconstrained) / static_cast<double>(counts.total());
}

bool TargetJudgement::passed() const {
  return counts.wrong == 0 && (is_stochastic || unconstrained_share() <= max_unconstrained_share);
}

std::string TargetJudgement::summary() const {
  std::string text =
      fmt::format("{} exact, {} within the envelope, {} unconstrained, {} wrong", counts.exact,
                  counts.within_envelope, counts.unconstrained, counts.wrong);
  if (!worst.empty()) {
    const WrongPixel& pixel = worst.front();
    text +=
        fmt::format("; texel ({}, {}) is {}, but ", pixel.x, pixel.y, spell_values(pixel.actual));
    if (pixel.low != pixel.high) {
      text += fmt::format("{} to {} is legal", spell_values(pixel.low), spell_values(pixel.high));
    } else {
      text += fmt::format("must be {}{}", spell_values(pixel.expected),
                          pixel.actual == pixel.expected ? " with the same bits" : "");
    }
  } else if (!passed()) {
    text += fmt::format(
        "; {:.1f}% rests on undefined behaviour or a chaotic function, and the limit is {:.0f}%",
        100 * unconstrained_share(), 100 * max_unconstrained_share);
  } else if (is_stochastic) {
    text += fmt::format("; stochastic, with {:.1f}% unconstrained", 100 * unconstrained_share());
  }
  return text;
}

Texture TargetJudgement::verdict_picture() const {
  static constexpr std::array<std::uint32_t, 4> colors{0, 0xff40a020, 0xffff8030, 0xff2020ff};
  const int width = expected.width();
  std::vector<std::uint32_t> words(verdicts.size());
  for (int i = 0; i < std::ssize(words); ++i) {
    words[i] = colors.at(static_cast<std::size_t>(verdicts[i]));
    if (verdicts[i] != PixelVerdict::Exact) continue;
    const Vec4<float> color = expected.texel(i % width, i / width);
    const float grey = has_four_channels(expected.format()) ? color.y : color.x;
    words[i] = 0xff000000U | 0x010101U * static_cast<std::uint32_t>(saturate(grey) * 72);
  }
  return Texture::from_words(Format::Rgba8, width, expected.height(), words);
}

bool PassJudgement::passed() const { return first_failure_in(*this) == nullptr; }

std::string Blame::message() const {
  return fmt::format("frame {}, pass '{}' ({}), target '{}': {}", frame, pass->pass,
                     is_isolated ? "on the golden's inputs" : "end to end", target->target,
                     target->summary());
}

std::optional<Blame> Judgement::blame() const {
  for (const FrameJudgement& judged : frames) {
    for (std::size_t i = 0; i < judged.end_to_end.size(); ++i) {
      for (const auto* passes : {&judged.isolated, &judged.end_to_end}) {
        if (i >= passes->size()) continue;
        const PassJudgement& pass = (*passes)[i];
        if (const TargetJudgement* target = first_failure_in(pass)) {
          return Blame{judged.frame, passes == &judged.isolated, &pass, target};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace ingot
