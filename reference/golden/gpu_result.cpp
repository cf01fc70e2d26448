#include "reference/golden/gpu_result.hpp"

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
  return {place.frame,          place.is_isolated,    place.pass->pass,       place.target->target,
          place.target->passed(), place.target->counts, place.target->summary()};
}

/// Null if the frame has no pass.
const TargetJudgement* final_image_of(const FrameJudgement& frame) {
  const std::vector<PassJudgement>& run = frame.end_to_end;
  return run.empty() || run.back().targets.empty() ? nullptr : &run.back().targets.front();
}

void add_notes_on(const FrameJudgement& frame, std::vector<std::string>& notes) {
  const auto add = [&](const std::string& text) {
    notes.push_back(fmt::format("frame {}: {}", frame.frame, printable(text)));
  };
  if (const TargetJudgement* image = final_image_of(frame)) {
    add(fmt::format("the last pass, '{}': {}", frame.end_to_end.back().pass, image->summary()));
  }
  if (frame.first_difference) {
    add(fmt::format("the run leaves the golden's bits at '{}'", *frame.first_difference));
  }
  for (const Drift& drift : frame.drift) {
    add(fmt::format("'{}' has drifted in {} texels, by up to {}", drift.target, drift.texels,
                    drift.largest));
  }
}

}  // namespace

GpuResult summarise(const Judgement& judgement) {
  GpuResult result{.backend = judgement.backend};
  for (const Blame& place : every_target_of(judgement)) result.passes.push_back(verdict_at(place));
  if (const std::optional<Blame> blame = judgement.blame()) {
    result.blame = verdict_at(*blame);
    result.blame->message = printable(blame->message());
  }
  for (const FrameJudgement& frame : judgement.frames) add_notes_on(frame, result.notes);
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
    Prominence prominence = Prominence::Thumbnail;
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
