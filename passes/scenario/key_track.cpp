#include "passes/scenario/key_track.hpp"

#include <algorithm>
#include <optional>

#include "raster/support/float_environment.hpp"

namespace ingot {
namespace {

using KeyChanges = std::vector<int>;

bool ends_down(const KeyChanges& changes) { return changes.size() % 2 == 1; }

/// Only clicks can have planned a change for a later frame.
void require_no_clicks_ahead(const KeyChanges& changes, const std::string& key,
                             const Event& event) {
  if (changes.empty() || changes.back() <= event.frame) return;
  throw InputError(event.location, "'{}' is still being clicked in frame {}", key, event.frame)
      .with_hint(
          "its last click is released in frame {}; end the clicks sooner, with 'until' or "
          "'count', or move this event later",
          changes.back());
}

void add_key_change(KeyChanges& changes, const KeyChange& change, const Event& event,
                    const WarningSink& warn) {
  require_no_clicks_ahead(changes, change.key, event);
  if (ends_down(changes) == change.down) return;
  if (changes.empty() || changes.back() < event.frame) {
    changes.push_back(event.frame);
    return;
  }
  changes.pop_back();
  warn({event.location, "unseen-key",
        fmt::format("'{}' is both pressed and released before frame {}, so no frame shows that",
                    change.key, event.frame)});
}

/// A click may wait for the one before it only at a pace that lets it catch up.
void require_sustainable(const Clicks& clicks, const Event& event, const FrameClock& clock,
                         int frame) {
  const double highest_rate = clock.mean_fps_at(frame) / (clicks.hold + 1);
  if (clicks.rate <= highest_rate) return;
  throw InputError(event.location,
                   "the frames cannot show {} clicks a second: the click in frame {} would run "
                   "into the next",
                   clicks.rate, frame)
      .with_hint(
          "a click takes {} frames, the last with the key up, which allows {:.4g} a second "
          "there; lower 'rate', or raise the frame rate",
          clicks.hold + 1, highest_rate);
}

/// Returns how many there were before the frame `end`.
int add_clicks(KeyChanges& changes, const Clicks& clicks, const Event& event,
               const FrameClock& clock, int end) {
  require_no_clicks_ahead(changes, clicks.key, event);
  if (ends_down(changes) || (!changes.empty() && changes.back() == event.frame)) {
    throw InputError(event.location, "a click cannot be seen in frame {}: '{}' is already down",
                     event.frame, clicks.key)
        .with_hint("leave at least one frame before the click with the key released");
  }

  const double start_ticks = clock.ticks_at(event.frame);
  std::optional<int> last_press;
  int made = 0;
  for (; event.frame < end && made != clicks.count; ++made) {
    const double due_ticks = start_ticks + made * ticks_a_second / clicks.rate;
    int press = clock.first_frame_at(due_ticks, last_press.value_or(event.frame), end);
    if (last_press && press < end && press <= changes.back()) {
      require_sustainable(clicks, event, clock, *last_press);
      press = changes.back() + 1;
    }
    if (press >= end) break;
    changes.insert(changes.end(), {press, press + clicks.hold});
    last_press = press;
  }
  return made;
}

}  // namespace

KeyTrack::KeyTrack(std::span<const Event> events, const FrameClock& clock, int frames,
                   const WarningSink& warn) {
  const FloatEnvironment environment;
  for (const Event& event : events) {
    if (const auto* change = std::get_if<KeyChange>(&event.action)) {
      add_key_change(changes_[change->key], *change, event, warn);
    } else if (const auto* clicks = std::get_if<Clicks>(&event.action)) {
      const int end = clicks->until.value_or(frames);
      const int made = add_clicks(changes_[clicks->key], *clicks, event, clock, end);
      if (made > 0 && made < clicks->count) {
        warn({event.location, "unseen-key",
              fmt::format("only {} of the {} clicks come before frame {}", made, *clicks->count,
                          end)});
      }
    }
  }
}

void KeyTrack::add(const KeyChange& change, const Event& event) {
  add_key_change(changes_[change.key], change, event, ignore_warning);
}

HeldKeys KeyTrack::held_at(int frame) const {
  HeldKeys held;
  for (const auto& [key, changes] : changes_) {
    if ((std::ranges::upper_bound(changes, frame) - changes.begin()) % 2 == 1) held.insert(key);
  }
  return held;
}

}  // namespace ingot
