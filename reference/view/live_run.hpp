// A scenario that takes its keys and its camera from a player, and outlasts edits to its files.
// What is played becomes events, so a recording replays by the very same path.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/scenario/frame_clock.hpp"
#include "passes/scenario/key_track.hpp"
#include "passes/scenario/player.hpp"
#include "reference/inspect/chosen_frame.hpp"

namespace ingot::view {

struct RunSource {
  std::filesystem::path path;
  ScenarioOverrides overrides;
  /// Whether the scenario presses its own keys until its last frame. Otherwise they are left out.
  bool replays = false;
  /// In place of the pace that the scenario begins with.
  std::optional<int> fps;
  WarningSink warn = ignore_warning;
};

struct FrameInput {
  HeldKeys keys;
  /// Its position, yaw and pitch count.
  std::optional<SceneCamera> camera;
  /// As the game's resource reload.
  bool resets_targets = false;
};

/// How one frame's input differs from that of the frame before.
struct InputChange {
  int frame = 0;
  std::vector<std::string> pressed;
  std::vector<std::string> released;
  std::optional<SceneCamera> camera;
  bool resets_targets = false;
};

class LiveRun {
 public:
  /// Draws the first frame. Throws InputError, since there is nothing yet to fall back on. The
  /// back end must outlive this.
  LiveRun(RunSource source, Backend& backend, const std::string& target);

  /// Draws the next frame, unless the run is stuck.
  void advance(FrameInput input);
  /// Reads the files again, and draws the frame again from the state before it. If they are bad,
  /// the last good ones stay.
  void read_files();
  /// Takes a name in the frame.
  void show(const std::string& target);
  /// Lends the back end as it was before the frame.
  void revisit(const std::function<void(Backend&)>& visit);

  [[nodiscard]] const RunSource& source() const { return source_; }
  [[nodiscard]] const Player& player() const { return *files_->player; }
  /// Absent for a bare pack.
  [[nodiscard]] const std::optional<Json>& scenario_file() const { return files_->json; }
  /// An edit to one of these calls for `read_files`.
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;
  [[nodiscard]] bool has_read_files_again() const { return has_read_files_again_; }
  [[nodiscard]] const std::vector<InputChange>& changes() const { return changes_; }

  [[nodiscard]] int frame() const { return frame_; }
  /// In game time, until the next.
  [[nodiscard]] double frame_seconds() const;
  /// Whether the frame could not be drawn. The three below are then of the last that was.
  [[nodiscard]] bool is_stuck() const { return frame_error_.has_value(); }
  [[nodiscard]] const ChosenFrame& chosen() const { return drawn_->chosen; }
  [[nodiscard]] const std::string& target() const { return drawn_->target; }
  [[nodiscard]] const Texture& image() const { return drawn_->image; }
  /// Main and the persistent targets, by their names in the frame.
  [[nodiscard]] SavedTargets results() const;
  /// Why the files were refused, or else why the run is stuck.
  [[nodiscard]] const std::optional<InputError>& error() const {
    return file_error_ ? file_error_ : frame_error_;
  }

 private:
  struct Files {
    std::optional<Json> json;
    FrameClock clock;
    KeyTrack script;
    std::optional<Player> player;
  };
  struct Drawn {
    ChosenFrame chosen;
    std::string target;
    Texture image;
    SavedTargets persistent;
  };

  std::unique_ptr<Files> load();
  /// Returns whether anything changed.
  bool note_input(int frame, const FrameInput& input);
  [[nodiscard]] Drawn draw(const Player& player, const std::string& target, bool is_required);
  void draw_or_stick(const std::string& target);

  RunSource source_;
  Backend* backend_;
  std::unique_ptr<Files> files_;
  std::vector<InputChange> changes_;
  HeldKeys held_;
  int frame_ = 0;
  SavedTargets before_frame_;
  std::optional<Drawn> drawn_;
  std::optional<InputError> file_error_;
  std::optional<InputError> frame_error_;
  bool has_read_files_again_ = false;
};

}  // namespace ingot::view
