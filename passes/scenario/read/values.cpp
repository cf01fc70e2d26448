#include "passes/scenario/read/values.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "passes/pack/text.hpp"
#include "passes/scenario/read/keys.hpp"
#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

InputError not_a_color(const Json& value) {
  return value.error("expected a colour")
      .with_hint(R"(write "#RRGGBB", "#AARRGGBB", [r, g, b, a] from 0 to 1, or an ARGB integer)");
}

Argb read_hex_color(const Json& value, Argb unwritten) {
  const std::string text = value.as_string();
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) throw not_a_color(value);
  Argb color = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) throw not_a_color(value);
  return text.size() == 7 ? color | unwritten : color;
}

/// Rounds down, as the game does.
Argb read_channel_color(const Json& value, Argb unwritten) {
  static constexpr std::array shifts{16, 8, 0, 24};
  const FloatEnvironment environment;
  const std::vector<Json> channels = value.items();
  if (channels.size() != 3 && channels.size() != 4) throw not_a_color(value);
  Argb color = channels.size() == 3 ? unwritten : 0;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const float level = channels[i].as_float();
    if (level < 0 || level > 1) {
      throw channels[i]
          .error("{} is outside 0 to 1", level)
          .with_hint(R"(divide bytes by 255, or write them as "#RRGGBB" or "#AARRGGBB")");
    }
    color |= static_cast<Argb>(level * 255) << shifts.at(i);
  }
  return color;
}

std::string read_key_name(const Json& value) {
  static const std::vector<std::string> names(key_names.begin(), key_names.end());
  std::string name = value.as_string();
  if (std::ranges::find(names, name) != names.end()) return name;
  throw value.error("no key is named '{}'", printable(name))
      .with_hint("{}", suggest(name.starts_with("key") ? name : "key." + name, names));
}

}  // namespace

void require_keys_of(const std::string& object, const Json& value) {
  value.reject_unknown_keys(scenario_keys().at(object));
}

double read_number(const Json& value, double min, double max) {
  const double number = value.as_double();
  if (number < min || number > max) {
    throw value.error("{} is out of range", number).with_hint("use {} to {}", min, max);
  }
  return number;
}

float read_float(const Json& value, float min, float max) {
  read_number(value, min, max);
  return value.as_float();
}

float read_coordinate(const Json& value) { return read_float(value, -1e6, 1e6); }

Vec3<float> read_vector(const Json& value) {
  const std::vector<Json> axes = value.items(3);
  return {read_coordinate(axes[0]), read_coordinate(axes[1]), read_coordinate(axes[2])};
}

Argb read_color_with(const Json& value, std::uint8_t unwritten_alpha) {
  const Argb unwritten = Argb{unwritten_alpha} << 24U;
  if (value.is(JsonKind::String)) return read_hex_color(value, unwritten);
  if (value.is(JsonKind::Array)) return read_channel_color(value, unwritten);
  if (!value.is(JsonKind::Number)) throw not_a_color(value);
  // The game's integers are signed, and people write them either way.
  const double number = value.as_double();
  if (number < -0x1p31 || number >= 0x1p32 || number != std::floor(number)) {
    throw not_a_color(value);
  }
  return static_cast<Argb>(static_cast<std::int64_t>(number));
}

int read_frame_count(const Json& value, int least) {
  const int frames = value.as_int(least);
  check_limit(Limit::Frames, frames, value.location(), "this");
  return frames;
}

int read_frame_index(const Json& value) {
  const int frame = value.as_int(0);
  check_limit(Limit::Frames, std::uint64_t{1} + frame, value.location(), "reaching this frame");
  return frame;
}

ScreenSize read_size(const Json& value) {
  const std::vector<Json> sides = value.items(2);
  const int width = sides[0].as_int();
  return ScreenSize::checked(width, sides[1].as_int(), value.location());
}

std::vector<std::string> read_key_names(const Json& value) {
  if (!value.is(JsonKind::Array)) return {read_key_name(value)};
  std::vector<std::string> names;
  for (const Json& item : value.items()) names.push_back(read_key_name(item));
  return names;
}

std::optional<Pace> read_pace(const Json& object) {
  const std::optional<Json> fps = object.find("fps");
  const std::optional<Json> times = object.find("frame_times");
  if (fps && times) {
    throw times->error("'fps' already says how long frames last").with_hint("remove one of them");
  }
  if (fps) return Pace{.fps = read_number(*fps, 0.001, 100'000)};
  if (!times) return std::nullopt;

  Pace pace;
  for (const Json& time : times->items()) {
    pace.frame_times_ms.push_back(read_number(time, 0, 1'000'000));
  }
  if (pace.frame_times_ms.empty()) {
    throw times->error("the list is empty").with_hint("give milliseconds, such as [16, 17, 33.5]");
  }
  return pace;
}

FrameReader::FrameReader(const std::optional<Json>& frames) {
  if (frames) stated_frames_ = read_frame_count(*frames);
}

int FrameReader::read_checked(const Json& value) {
  const int frame = read_frame_index(value);
  reach(frame);
  if (frame >= frames()) {
    throw value.error("there is no frame {}", frame)
        .with_hint("frames count from 0, so the last is {}; set 'frames' to {} to reach it",
                   frames() - 1, frame + 1);
  }
  return frame;
}

}  // namespace ingot
