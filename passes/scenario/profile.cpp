#include "passes/scenario/profile.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <list>
#include <map>
#include <string>
#include <utility>

namespace ingot {
namespace {

/// Passes come and go with the scene, so they are matched from frame to frame by name.
class PassHistory {
 public:
  void add_frame(const std::vector<PassReport>& reports) {
    std::map<std::string, int> seen;
    auto next = passes_.begin();
    for (const PassReport& report : reports) {
      const auto [entry, is_new] = places_.try_emplace({report.name, seen[report.name]++});
      if (is_new) entry->second = passes_.emplace(next);
      entry->second->latest = report;
      if (report.ms) entry->second->ms.push_back(*report.ms);
      next = std::next(entry->second);
    }
  }

  [[nodiscard]] std::vector<PassReport> medians() const {
    std::vector<PassReport> reports;
    for (const Record& pass : passes_) {
      reports.push_back(pass.latest);
      if (!pass.ms.empty()) reports.back().ms = median(pass.ms);
    }
    return reports;
  }

 private:
  struct Record {
    PassReport latest;
    std::vector<double> ms;
  };

  /// In running order.
  std::list<Record> passes_;
  /// By name, and by how many of that name came before in the frame.
  std::map<std::pair<std::string, int>, std::list<Record>::iterator> places_;
};

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Profile time_frames(const FrameSource& source, Backend& backend, int frames,
                    const AfterTimedFrame& after_frame) {
  const auto now_ms = [origin = std::chrono::steady_clock::now()] {
    const auto elapsed = std::chrono::steady_clock::now() - origin;
    return std::chrono::duration<double, std::milli>(elapsed).count();
  };
  Profile result{.frames = std::max(frames, 2)};
  std::vector<double> later_ms;
  PassHistory history;
  for (int index = 0; index < result.frames; ++index) {
    TimedFrame timed{.start_ms = now_ms()};
    Frame frame = source(index);
    timed.passes = backend.run(frame);
    timed.ms = now_ms() - timed.start_ms;
    if (index == 0) {
      result.first_frame_ms = timed.ms;
    } else {
      later_ms.push_back(timed.ms);
      history.add_frame(timed.passes);
    }
    if (index < max_timeline_frames) result.timeline.push_back(std::move(timed));
    if (after_frame) after_frame(std::move(frame), result.frames - 1 - index);
  }
  result.frame_ms = median(std::move(later_ms));
  result.passes = history.medians();
  return result;
}

Profile profile(const Player& player, Backend& backend, int frames,
                const AfterTimedFrame& after_frame) {
  player.begin(backend);
  const auto source = [&](int index) { return player.frame(player.first_frame() + index); };
  Profile result = time_frames(source, backend, frames, after_frame);
  result.stages = group_by_stage(result.passes, player.pass_labels());
  return result;
}

}  // namespace ingot
