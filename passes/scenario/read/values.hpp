// The small values of a scenario file. Each reader throws InputError at a value that is not one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/scenario/event.hpp"

namespace ingot {

/// `object` names an entry of `scenario_keys()`.
void require_keys_of(const std::string& object, const Json& value);

/// Sets `field` if the object has that key.
template <class Field, class Read>
void read_into(Field& field, const Json& object, std::string_view key, const Read& read) {
  if (const std::optional<Json> value = object.find(key)) field = std::invoke(read, *value);
}

double read_number(const Json& value, double min, double max);
float read_float(const Json& value, float min, float max);
/// In blocks or GUI pixels. Within a million of 0, like an angle.
float read_coordinate(const Json& value);
Vec3<float> read_vector(const Json& value);
/// "#RRGGBB", "#AARRGGBB", an ARGB integer, or [r, g, b] or [r, g, b, a] from 0 to 1. Alpha that is
/// not written is `unwritten_alpha`.
Argb read_color_with(const Json& value, std::uint8_t unwritten_alpha);
inline Argb read_color(const Json& value) { return read_color_with(value, 255); }
/// A number of frames, from `least` up to the limit.
int read_frame_count(const Json& value, int least = 1);
/// Which frame, from 0.
int read_frame_index(const Json& value);
ScreenSize read_size(const Json& value);
/// One name, or a list of them.
std::vector<std::string> read_key_names(const Json& value);
/// From the object's "fps" or "frame_times".
std::optional<Pace> read_pace(const Json& object);

/// Holds the frames that a file names to its length, or else finds the length that they need.
class FrameReader {
 public:
  explicit FrameReader(const std::optional<Json>& frames);

  /// Of a golden or an expectation.
  int read_checked(const Json& value);
  /// Lengthens a scenario that states no length.
  void reach(int frame) { needed_frames_ = std::max(needed_frames_, frame + 1); }
  [[nodiscard]] int frames() const { return stated_frames_.value_or(needed_frames_); }

 private:
  std::optional<int> stated_frames_;
  int needed_frames_ = 1;
};

}  // namespace ingot
