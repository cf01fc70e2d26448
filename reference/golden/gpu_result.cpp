#include "reference/golden/gpu_result.hpp"

#include <algorithm>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// A fault in a shared shader fails dozens of passes, and the first few show it.
constexpr int max_evidence = 4;

/// A `Blame` serves as the address of any target in a judgement.
std::vector<Blame> every_target_of(const Judgement& judgement) {
  std::vector<Blame> targets;
  for (const FrameJudgement& frame : judgement.frames) {
    for (const bool is_isolated : {true, false}) {
      for (const PassJudgement& pass : is_isolated ? frame.isolated : frame.end_to_end) {
        for (const TargetJudgement& target : pass.targets) {
          targets.push_back({frame.frame, is_isolated, &pass, &target});
        }
      }
    }
  }
  return targets;
}

PassVerdict verdict_at(const Blame& place) {
  return {place.frame,
          place.is_isolated,
          place.pass->pass,
          place.target->target,
          place.target->passed(),
          place.target->counts,
          place.target->summary()};
}

/// Null if the frame has no pass.
const TargetJudgement* final_image_of(const FrameJudgement& frame) {
  const std::vector<PassJudgement>& run = frame.end_to_end;
  return run.empty() || run.back().targets.empty() ? nullptr : &run.back().targets.front();
}

std::string totals_of(const std::vector<PassVerdict>& passes) {
  VerdictCounts sum;
  for (const PassVerdict& pass : passes) {
    sum.exact += pass.counts.exact;
    sum.within_envelope += pass.counts.within_envelope;
    sum.unconstrained += pass.counts.unconstrained;
    sum.wrong += pass.counts.wrong;
  }
  return fmt::format(
      "{} of {} outputs of passes are right; of their pixels, {} are exact, {} within the "
      "envelope, {} unconstrained and {} wrong",
      std::ranges::count(passes, true, &PassVerdict::passed), passes.size(), sum.exact,
      sum.within_envelope, sum.unconstrained, sum.wrong);
}

std::string drift_of(const FrameJudgement& frame) {
  std::string text = fmt::format("end to end, frame {} ", frame.frame);
  if (!frame.first_difference) return text + "has the golden's bits";
  text += fmt::format("leaves the golden's bits at '{}'", *frame.first_difference);
  for (const Drift& drift : frame.drift) {
    text += fmt::format("; '{}' drifts in {} texels, by up to {}", drift.target, drift.texels,
                        drift.largest);
  }
  return printable(text);
}

}  // namespace

GpuResult summarise(const Judgement& judgement) {
  GpuResult result{.backend = judgement.backend};
  for (const Blame& place : every_target_of(judgement)) result.passes.push_back(verdict_at(place));
  if (const std::optional<Blame> blame = judgement.blame()) {
    result.blame = verdict_at(*blame);
    result.blame->message = printable(blame->message());
  }
  result.notes.push_back(totals_of(result.passes));
  if (!judgement.frames.empty()) result.notes.push_back(drift_of(judgement.frames.back()));
  return result;
}

std::vector<Exhibit> exhibits_of(const Judgement& judgement, Gallery& gallery) {
  const bool passed = judgement.passed();
  const TargetJudgement* last =
      judgement.frames.empty() ? nullptr : final_image_of(judgement.frames.back());
  std::vector<Exhibit> exhibits;
  int failures = 0;
  for (const Blame& place : every_target_of(judgement)) {
    const TargetJudgement& target = *place.target;
    Prominence prominence = Prominence::Aside;
    if (&target == last || (!passed && place.is_isolated)) prominence = Prominence::Context;
    if (!target.passed() && ++failures <= max_evidence) prominence = Prominence::Evidence;
    exhibits.push_back(gallery.illustrate(
        {.group = fmt::format("Frame {}, {}", place.frame,
                              place.is_isolated ? "each pass alone" : "end to end"),
         .title = fmt::format("{}: {}", place.pass->pass, target.target),
         .message = target.summary(),
         .failed = !target.passed(),
         .judged = true},
        target, prominence));
  }
  return exhibits;
}

}  // namespace ingot
