#include "passes/scenario/scenario.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>

#include "passes/pack/json.hpp"
#include "passes/pack/text.hpp"
#include "raster/numerics.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

constexpr double min_fps = 0.001;
constexpr double max_fps = 100'000;

ScreenSize checked_size(std::int64_t width, std::int64_t height, const SourceLocation& location) {
  check_image_size(location, "the screen", width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

void reject_unsupported_keys(const Json& root) {
  static constexpr std::array<std::string_view, 4> keys{"camera", "entities", "events", "world"};
  for (const JsonMember& member : root.members()) {
    if (std::ranges::find(keys, member.key) == keys.end()) continue;
    throw InputError(member.key_location, "'{}' is not supported", member.key)
        .with_hint("Ingot runs post effects over a picture; remove it, and set 'background'");
  }
}

/// Checked here, where the error can point at the scenario's line.
fs::path existing_path(const Json& value, const fs::path& scenario_file) {
  const std::string text = value.as_string();
  if (text.empty() || text.find('\0') != std::string::npos) {
    throw value.error("'{}' is not a path", printable(text));
  }
  fs::path path = scenario_file.parent_path() / text;
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) {
    const bool has_backslash = text.find('\\') != std::string::npos;
    throw value.error("'{}' does not exist", printable(path.string()))
        .with_hint("{}", has_backslash ? "separate folders with '/', which works on every system"
                                       : "paths are relative to the scenario's folder");
  }
  return path;
}

ScreenSize read_size(const Json& value) {
  const std::vector<Json> sides = value.items(2);
  const int width = sides[0].as_int();
  return checked_size(width, sides[1].as_int(), value.location());
}

double read_fps(const Json& value) {
  const double fps = value.as_double();
  if (fps < min_fps || fps > max_fps) {
    throw value.error("{} is out of range", fps).with_hint("use {} to {}", min_fps, max_fps);
  }
  return fps;
}

GameVersion read_game(const Json& value) {
  return parse_game_version(value.as_string(), value.location());
}

std::vector<Reference> read_effects(const Json& list) {
  std::vector<Reference> effects;
  for (const Json& item : list.items()) {
    effects.push_back({ResourceId::parse(item.as_string(), item.location()), item.location()});
  }
  return effects;
}

/// Reads shots, and holds them to the scenario's length or else finds the length that they need.
class ShotReader {
 public:
  explicit ShotReader(const std::optional<Json>& frames) {
    if (frames) stated_frames_ = frames->as_int(1, max_frames);
  }

  Shot read(const Json& object) {
    Shot shot{.location = object.location()};
    if (const auto target = object.find("target")) shot.target = target->as_string();
    if (const auto frame = object.find("frame")) {
      shot.frame = frame->as_int(0, max_frames - 1);
      needed_frames_ = std::max(needed_frames_, *shot.frame + 1);
      if (needed_frames_ > frames()) {
        throw frame->error("there is no frame {}", *shot.frame)
            .with_hint("frames count from 0, so the last is {}; set 'frames' to {} to reach it",
                       frames() - 1, needed_frames_);
      }
    }
    return shot;
  }

  [[nodiscard]] int frames() const { return stated_frames_.value_or(needed_frames_); }

 private:
  std::optional<int> stated_frames_;
  int needed_frames_ = 1;
};

std::vector<double> read_values(const Json& equals, TexelEncoding encoding) {
  if (encoding == TexelEncoding::Float32) return {equals.as_float()};
  if (encoding == TexelEncoding::Int24) return {static_cast<double>(equals.as_int(0, 0xffffff))};
  if (!equals.is(JsonKind::Array) || equals.items().size() < 3 || equals.items().size() > 4) {
    throw equals.error("expected three or four bytes, such as [255, 128, 0, 255]")
        .with_hint(R"(for a single number, add "as": "int24" or "as": "float")");
  }
  std::vector<double> bytes;
  for (const Json& item : equals.items()) bytes.push_back(item.as_int(0, 255));
  return bytes;
}

Expectation read_expectation(const Json& object, ShotReader& shots) {
  object.reject_unknown_keys({"frame", "target", "at", "as", "equals", "within"});
  Expectation expectation{.shot = shots.read(object)};
  const std::vector<Json> at = object.at("at").items(2);
  expectation.x = at[0].as_int(0, max_texture_side - 1);
  expectation.y = at[1].as_int(0, max_texture_side - 1);
  if (const auto as = object.find("as")) {
    expectation.encoding = static_cast<TexelEncoding>(as->as_choice({"bytes", "int24", "float"}));
  }
  expectation.values = read_values(object.at("equals"), expectation.encoding);
  if (const auto within = object.find("within")) {
    expectation.within = within->as_double();
    if (expectation.within < 0) throw within->error("a tolerance cannot be negative");
  }
  return expectation;
}

void read_checks(const Json& root, Scenario& scenario) {
  ShotReader shots(root.find("frames"));
  if (const auto goldens = root.find("goldens")) {
    scenario.goldens.clear();
    for (const Json& item : goldens->items()) {
      item.reject_unknown_keys({"frame", "target"});
      scenario.goldens.push_back(shots.read(item));
    }
  }
  for (const Json& item : root.items_at("expect")) {
    scenario.expectations.push_back(read_expectation(item, shots));
  }
  scenario.frames = shots.frames();
}

void read_file_into(Scenario& scenario, const ScenarioOverrides& overrides) {
  const Json root = read_json(scenario.source);
  reject_unsupported_keys(root);
  root.reject_unknown_keys({"$schema", "game", "packs", "size", "frames", "fps", "start_tick",
                            "background", "effects", "goldens", "expect"});

  if (const auto game = root.find("game")) scenario.stack.game = read_game(*game);
  for (const Json& item : root.items_at("packs")) {
    scenario.stack.packs.push_back(existing_path(item, scenario.source));
  }
  if (const auto size = root.find("size")) scenario.size = read_size(*size);
  if (const auto fps = root.find("fps")) scenario.fps = read_fps(*fps);
  if (const auto tick = root.find("start_tick")) scenario.start_tick = tick->as_int(0);
  if (const auto background = root.find("background"); background && !overrides.background) {
    scenario.background = existing_path(*background, scenario.source);
  }
  if (const auto effects = root.find("effects")) scenario.effects = read_effects(*effects);
  read_checks(root, scenario);
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

ScreenSize ScreenSize::parse(std::string_view text, const SourceLocation& location) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = parse_integer(text.substr(0, cross));
    const auto height = parse_integer(text.substr(cross + 1));
    if (width && height) return checked_size(*width, *height, location);
  }
  throw InputError(location, "'{}' is not a size", printable(text))
      .with_hint("write the width and the height, as in 1920x1080");
}

bool has_scenario_extension(const fs::path& path) {
  return to_lower_ascii(path.extension().string()) == ".json";
}

Scenario load_scenario(const fs::path& source, const ScenarioOverrides& overrides) {
  Scenario scenario{.source = source};
  scenario.goldens.front().location.file = printable(source.string());
  std::error_code ignored;
  if (has_scenario_extension(source) && !fs::is_directory(source, ignored)) {
    read_file_into(scenario, overrides);
  } else {
    scenario.stack.packs = {source};
  }

  if (overrides.effects) scenario.effects = overrides.effects;
  if (overrides.background) scenario.background = overrides.background;
  if (overrides.size) scenario.size = overrides.size;
  if (overrides.frames) scenario.frames = *overrides.frames;
  if (overrides.game) scenario.stack.game = overrides.game;
  if (overrides.base) scenario.stack.base = overrides.base;
  return scenario;
}

}  // namespace ingot
