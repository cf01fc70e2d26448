#include "passes/scenario/frame_clock.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <ranges>

#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

constexpr double ms_a_tick = 1000 / ticks_a_second;

}  // namespace

FrameClock::FrameClock(const Pace& first_pace, std::span<const Event> events) : stretches_(1) {
  const FloatEnvironment environment;
  add_rhythm(0, first_pace);
  for (const Event& event : events) {
    if (const auto* pace = std::get_if<Pace>(&event.action)) {
      stretches_.push_back({event.frame, ticks_at(event.frame), rhythms_.size()});
      add_rhythm(event.frame, *pace);
    } else if (const auto* pause = std::get_if<Pause>(&event.action)) {
      Stretch delayed = stretches_.back();
      delayed.first_frame = event.frame;
      delayed.rhythm_ticks += pause->ms / ms_a_tick;
      stretches_.push_back(delayed);
    }
  }
}

void FrameClock::add_rhythm(int first_frame, const Pace& pace) {
  Rhythm& rhythm = rhythms_.emplace_back(Rhythm{first_frame, pace.fps, {0}});
  std::partial_sum(pace.frame_times_ms.begin(), pace.frame_times_ms.end(),
                   std::back_inserter(rhythm.starts_ms));
}

const FrameClock::Stretch& FrameClock::stretch_at(int frame) const {
  return *std::prev(std::ranges::upper_bound(stretches_, frame, {}, &Stretch::first_frame));
}

double FrameClock::mean_fps_at(int frame) const {
  const FloatEnvironment environment;
  const Rhythm& rhythm = rhythms_[stretch_at(frame).rhythm];
  const auto round_frames = static_cast<double>(rhythm.starts_ms.size() - 1);
  return round_frames == 0 ? rhythm.fps : 1000 * round_frames / rhythm.starts_ms.back();
}

double FrameClock::ticks_at(int frame) const {
  const FloatEnvironment environment;
  const Stretch& stretch = stretch_at(frame);
  const Rhythm& rhythm = rhythms_[stretch.rhythm];
  const int frames = frame - rhythm.first_frame;
  const int round_frames = static_cast<int>(rhythm.starts_ms.size()) - 1;
  if (round_frames == 0) return stretch.rhythm_ticks + frames * ticks_a_second / rhythm.fps;

  const int rounds = frames / round_frames;
  const double ms = rounds * rhythm.starts_ms.back() + rhythm.starts_ms[frames % round_frames];
  return stretch.rhythm_ticks + ms / ms_a_tick;
}

int FrameClock::first_frame_at(double ticks, int begin, int end) const {
  constexpr double microsecond_ticks = ticks_a_second / 1e6;
  const FloatEnvironment environment;
  const auto is_early = [&](int frame) { return ticks_at(frame) < ticks - microsecond_ticks; };
  const auto frames = std::views::iota(begin, end);
  return begin + static_cast<int>(std::ranges::partition_point(frames, is_early) - frames.begin());
}

}  // namespace ingot
