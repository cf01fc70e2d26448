#include "reference/inspect/chosen_frame.hpp"

#include <algorithm>

#include "passes/core/camera.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/fields.hpp"

namespace ingot {
namespace {

Frame unculled(GameFrame game) {
  game.keep_every_pass();
  return std::move(game).finish();
}

/// "swap@minecraft:blur:depth" gives "swap:depth".
std::string without_effect(std::string_view target) {
  constexpr std::string_view suffix = ":depth";
  const std::size_t at = target.find('@');
  if (at == std::string_view::npos) return std::string(target);
  // An effect may itself be named "depth".
  const bool is_depth_image =
      target.ends_with(suffix) && std::ranges::count(target.substr(at), ':') > 1;
  return fmt::format("{}{}", target.substr(0, at), is_depth_image ? suffix : "");
}

DepthScale depth_scale_of(const GameState& state) {
  const Transform projection = CameraView{}.projection(state);
  const double scale = projection.elements[10];
  const double shift = projection.elements[14];
  // At distance d, normalised z is shift / d - scale.
  if (state.game.reversed_depth) return {shift, scale};
  return {shift / 2, (scale - 1) / 2};
}

Rect area_of(const DataField& field) { return {field.x, field.y, field.width, field.height}; }

}  // namespace

ChosenFrame::ChosenFrame(const Player& player, int index)
    : player_(&player), index_(index), game_(player.compose(index)) {
  for (const DataTarget& data : player.scenario().data_targets) {
    DataTarget& known = data_[game_.keep(data.shot.target, data.shot.location)];
    known.encoding = data.encoding;
    known.fields.insert(known.fields.end(), data.fields.begin(), data.fields.end());
  }
  frame_ = unculled(game_);
}

std::size_t ChosenFrame::find_pass(std::string_view name) const {
  const std::optional<std::int64_t> number = parse_integer(name);
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < frame_.passes.size(); ++i) {
    const std::string& own = frame_.passes[i].name;
    if (number ? std::cmp_equal(*number, i) : own == name) return i;
    if (!number && own.find(name) != std::string::npos) matches.push_back(i);
  }
  if (matches.size() == 1) return matches.front();

  const std::string list = list_passes(
      [&](std::size_t i) { return matches.empty() || std::ranges::binary_search(matches, i); });
  throw InputError({"--pass"}, "{} '{}' in frame {}",
                   matches.empty() ? "there is no pass" : "several passes match", printable(name),
                   index_)
      .with_hint("give the number, or a part of the name, of one of these:{}", list);
}

std::string ChosenFrame::list_passes(const std::function<bool(std::size_t)>& is_listed) const {
  std::string list;
  for (std::size_t i = 0; i < frame_.passes.size(); ++i) {
    if (is_listed(i)) list += fmt::format("\n    {:>3}  {}", i, printable(frame_.passes[i].name));
  }
  return list;
}

std::string ChosenFrame::find_target(std::string_view name, const SourceLocation& location) {
  std::string found;
  try {
    found = game_.keep(name, location);
  } catch (const InputError& error) {
    std::string list;
    for (const Target& target : frame_.targets) list += "\n    " + short_name(target.name);
    const bool has_choice = error.hint().starts_with("did") || error.hint().starts_with("say");
    throw error.with_hint("{}frame {} has these:{}", has_choice ? error.hint() + "\n  " : "",
                          index_, list);
  }
  if (!frame_.find_target(found)) frame_ = unculled(game_);
  return found;
}

std::string ChosenFrame::choose_target(const std::optional<std::string>& name,
                                       std::optional<std::size_t> pass) {
  if (!name && pass) return frame_.target(outputs_of(frame_.passes[*pass]).front()).name;
  return find_target(name.value_or("main"), {"--target"});
}

void ChosenFrame::require_inside(const std::string& name, const Rect& area,
                                 const SourceLocation& location) const {
  const Target& image = target(name);
  const Rect whole{0, 0, image.width, image.height};
  for (const auto& [x, y] :
       {std::pair{area.x, area.y}, std::pair{area.x + area.width - 1, area.y + area.height - 1}}) {
    if (contains_texel(whole, x, y)) continue;
    throw InputError(location, "'{}' has no texel ({}, {})", short_name(name), x, y)
        .with_hint("it is {}x{}: from (0, 0) at the bottom left to ({}, {})", image.width,
                   image.height, image.width - 1, image.height - 1);
  }
}

Selection ChosenFrame::select(const std::string& name, const std::optional<Rect>& area) const {
  if (!area) return {{name}, {0, 0, target(name).width, target(name).height}};
  require_inside(name, *area, {"--at"});
  return {{name}, *area};
}

Selection ChosenFrame::select_field(std::string_view name,
                                    const std::optional<std::string>& target) {
  const auto [field, copies] = find_field(player_->scenario().data_targets, name, {"--field"});
  Selection selection{.area = area_of(field), .field = field};
  if (target) {
    selection.targets = {find_target(*target, {"--target"})};
  } else {
    for (const Shot& copy : copies) selection.targets.push_back(find_target(copy.target, {}));
  }
  const Format format = this->target(selection.targets.front()).format;
  for (const std::string& copy : selection.targets) {
    require_inside(copy, selection.area, field.location);
    if (this->target(copy).format == format) continue;
    throw InputError(field.location, "the targets that have '{}' differ in format", field.name)
        .with_hint(R"(give each its own entry in "data")");
  }
  return selection;
}

const Target& ChosenFrame::target(std::string_view name) const {
  return frame_.target(frame_.find_target(name).value());
}

std::string ChosenFrame::short_name(std::string_view target) const {
  const std::string name = without_effect(target);
  const auto is_namesake = [&](const Target& other) { return without_effect(other.name) == name; };
  return std::ranges::count_if(frame_.targets, is_namesake) > 1 ? std::string(target) : name;
}

const std::vector<DataField>& ChosenFrame::fields_of(std::string_view target) const {
  static const std::vector<DataField> none;
  const auto data = data_.find(target);
  return data == data_.end() ? none : data->second.fields;
}

const DataField* ChosenFrame::field_at(std::string_view target, int x, int y) const {
  const DataField* smallest = nullptr;
  for (const DataField& field : fields_of(target)) {
    if (!contains_texel(area_of(field), x, y)) continue;
    if (!smallest || field.width * field.height < smallest->width * smallest->height) {
      smallest = &field;
    }
  }
  return smallest;
}

Decoder ChosenFrame::decoder(std::string_view name, const DataField* field,
                             std::optional<Reading> asked) const {
  Decoder result;
  if (!player_->scenario().voxel) result.depth_scale = depth_scale_of(game_.state());
  if (const Format format = target(name).format; format != Format::Rgba8) {
    result.reading = is_depth(format) ? Reading::Depth : Reading::Float;
  } else if (field) {
    result.reading = static_cast<Reading>(field->encoding);
  } else if (const auto data = data_.find(name); data != data_.end()) {
    result.reading = static_cast<Reading>(data->second.encoding);
  }
  if (field && asked.value_or(result.reading) == result.reading) result.labels = field->labels;
  result.reading = asked.value_or(result.reading);
  return result;
}

std::string ChosenFrame::describe_texel(std::string_view target, const Texture& texture, int x,
                                        int y, std::optional<Reading> asked) const {
  const DataField* field = field_at(target, x, y);
  const std::string value = decoder(target, field, asked).decode(texture, x, y).text();
  return field ? element_name(*field, x, y) + " = " + value : value;
}

std::string pass_title(std::size_t number, std::string_view name) {
  return fmt::format("pass {} ({})", number, printable(name));
}

int find_frame(const Player& player, std::optional<int> named) {
  try {
    return player.frame_of({.frame = named, .location = {"--frame"}});
  } catch (const InputError& error) {
    if (named < player.scenario().frames || named >= max_frames) throw;
    throw error.with_hint("{}; --frames {} runs on to it", error.hint(), *named + 1);
  }
}

void run_in_steps(Frame frame, std::size_t passes, Backend& backend,
                  const std::function<void(std::size_t)>& observer) {
  // A back end can be read only after a pass, so one that changes nothing comes first.
  const TargetId spare = frame.add_target({.name = "(start)", .width = 1, .height = 1});
  frame.passes.resize(passes);
  frame.passes.insert(frame.passes.begin(), {.name = "(start)", .work = ClearPass{spare, {}}});
  std::size_t done = 0;
  backend.run(frame, [&](const Pass& /*pass*/) { observer(done++); });
}

}  // namespace ingot
