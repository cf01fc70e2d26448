// When each frame of a scenario is drawn.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "passes/scenario/event.hpp"

namespace ingot {

inline constexpr double ticks_a_second = 20;

/// A time is worked out from the latest change of pace, never summed frame by frame, so rounding
/// errors do not pile up.
class FrameClock {
 public:
  /// `events` are in the order of their frames.
  FrameClock(const Pace& first_pace, std::span<const Event> events);

  /// Since the scenario began. Any frame from 0 will do.
  [[nodiscard]] double ticks_at(int frame) const;
  /// The first frame from `begin` whose time is at least `ticks`, or else `end`. A frame that is
  /// early by less than a microsecond counts.
  [[nodiscard]] int first_frame_at(double ticks, int begin, int end) const;
  /// Frames a second at the pace of that frame, over a whole round if they are uneven.
  [[nodiscard]] double mean_fps_at(int frame) const;

 private:
  struct Rhythm {
    int first_frame = 0;
    double fps = 0;
    /// For uneven frames: when each of one round starts, and lastly when the next round does.
    std::vector<double> starts_ms;
  };
  struct Stretch {
    int first_frame = 0;
    /// When its rhythm began, plus the pauses since.
    double rhythm_ticks = 0;
    std::size_t rhythm = 0;
  };

  void add_rhythm(int first_frame, const Pace& pace);
  [[nodiscard]] const Stretch& stretch_at(int frame) const;

  std::vector<Rhythm> rhythms_;
  std::vector<Stretch> stretches_;
};

}  // namespace ingot
