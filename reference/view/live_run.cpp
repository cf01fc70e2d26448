#include "reference/view/live_run.hpp"

#include <algorithm>
#include <iterator>

namespace ingot::view {
namespace {

std::vector<Event> events_of(const InputChange& change, bool is_voxel) {
  std::vector<Event> events;
  const auto add = [&](Action action) { events.push_back({change.frame, std::move(action)}); };
  for (const std::string& key : change.pressed) add(KeyChange{key, true});
  for (const std::string& key : change.released) add(KeyChange{key, false});
  if (change.resets_targets) add(Reload{});
  if (!change.camera) return events;

  const SceneCamera camera = *change.camera;
  if (is_voxel) {
    add(ChangeVoxels{.edit_view = [camera](voxel::View& view) {
      view.position = camera.position;
      view.camera.yaw_degrees = camera.yaw;
      view.camera.pitch_degrees = camera.pitch;
    }});
  } else {
    add(ChangeScene{[camera](Scene& scene) {
      scene.camera.position = camera.position;
      scene.camera.yaw = camera.yaw;
      scene.camera.pitch = camera.pitch;
    }});
  }
  return events;
}

bool is_key_event(const Event& event) {
  return std::holds_alternative<KeyChange>(event.action) ||
         std::holds_alternative<Clicks>(event.action);
}

}  // namespace

LiveRun::LiveRun(RunSource source, Backend& backend, const std::string& target)
    : source_(std::move(source)), backend_(&backend) {
  files_ = load();
  frame_ = player().first_frame();
  if (const auto& state = player().scenario().loaded_state) before_frame_ = state->targets;
  restore_targets(backend, before_frame_);
  drawn_ = draw(player(), target, true);
}

std::unique_ptr<LiveRun::Files> LiveRun::load() {
  Scenario scenario = load_scenario(source_.path, source_.overrides, source_.warn);
  // The scenario clicks in the frames that its own pace gives.
  KeyTrack script(scenario.events, FrameClock(scenario.pace, scenario.events), scenario.frames,
                  ignore_warning);
  if (source_.fps) scenario.pace = {.fps = static_cast<double>(*source_.fps)};
  auto files = std::make_unique<Files>(
      Files{.clock = {scenario.pace, scenario.events}, .script = std::move(script)});
  if (has_scenario_extension(source_.path) && !std::filesystem::is_directory(source_.path)) {
    files->json = read_json(source_.path);
  }
  if (!files_) {
    // The frames before a saved state were the scenario's, and the first has had no player yet.
    const int first = scenario.loaded_state ? scenario.loaded_state->frame + 1 : 0;
    for (int frame = 0; frame < first; ++frame) note_input(frame, {files->script.held_at(frame)});
    note_input(first, {source_.replays ? files->script.held_at(first) : HeldKeys{}});
  }

  std::erase_if(scenario.events, is_key_event);
  for (const InputChange& change : changes_) {
    std::ranges::move(events_of(change, scenario.voxel.has_value()),
                      std::back_inserter(scenario.events));
  }
  std::ranges::stable_sort(scenario.events, {}, &Event::frame);
  files->player.emplace(std::move(scenario), source_.warn);
  return files;
}

bool LiveRun::note_input(int frame, const FrameInput& input) {
  InputChange change{
      .frame = frame, .camera = input.camera, .resets_targets = input.resets_targets};
  std::ranges::set_difference(input.keys, held_, std::back_inserter(change.pressed));
  std::ranges::set_difference(held_, input.keys, std::back_inserter(change.released));
  if (held_ == input.keys && !change.camera && !change.resets_targets) return false;
  held_ = input.keys;
  changes_.push_back(std::move(change));
  return true;
}

LiveRun::Drawn LiveRun::draw(const Player& player, const std::string& target, bool is_required) {
  ChosenFrame chosen(player, frame_);
  // An edit, or the time of day, may have taken the target away.
  const bool is_there = is_required || chosen.frame().find_target(target);
  std::string shown = chosen.find_target(is_there ? target : "main", {"--target"});
  const Frame frame = chosen.needed_frame();
  backend_->run(frame);
  Texture image = backend_->read(shown);
  return {std::move(chosen), std::move(shown), std::move(image), save_targets(*backend_, frame)};
}

void LiveRun::draw_or_stick(const std::string& target) {
  try {
    drawn_ = draw(player(), target, false);
    frame_error_.reset();
  } catch (const InputError& error) {
    frame_error_ = error;
  }
}

void LiveRun::advance(FrameInput input) {
  if (is_stuck() || frame_ + 1 >= max_frames) return;
  const Scenario& scenario = player().scenario();
  ++frame_;
  if (source_.replays && frame_ < scenario.frames) input.keys = files_->script.held_at(frame_);
  if (scenario.voxel) input = {.camera = input.camera};
  if (note_input(frame_, input)) {
    for (const Event& event : events_of(changes_.back(), scenario.voxel.has_value())) {
      files_->player->add_event(event);
    }
  }
  before_frame_ = drawn_->persistent;
  draw_or_stick(target());
}

void LiveRun::read_files() {
  try {
    std::unique_ptr<Files> files = load();
    restore_targets(*backend_, before_frame_);
    drawn_ = draw(*files->player, target(), false);
    files_ = std::move(files);
    file_error_.reset();
    frame_error_.reset();
    has_read_files_again_ = true;
  } catch (const InputError& error) {
    file_error_ = error;
    show(target());
  }
}

void LiveRun::show(const std::string& target) {
  if (is_stuck()) return;
  restore_targets(*backend_, before_frame_);
  draw_or_stick(target);
}

void LiveRun::revisit(const std::function<void(Backend&)>& visit) {
  restore_targets(*backend_, before_frame_);
  visit(*backend_);
  show(target());
}

std::vector<std::filesystem::path> LiveRun::paths() const {
  const Scenario& scenario = player().scenario();
  std::vector<std::filesystem::path> paths = scenario.stack.packs;
  if (files_->json) paths.push_back(source_.path);
  if (scenario.background) paths.push_back(*scenario.background);
  return paths;
}

double LiveRun::frame_seconds() const {
  return (files_->clock.ticks_at(frame_ + 1) - files_->clock.ticks_at(frame_)) / ticks_a_second;
}

SavedTargets LiveRun::results() const {
  SavedTargets targets = drawn_->persistent;
  targets.emplace("main", backend_->read("main"));
  return targets;
}

}  // namespace ingot::view
