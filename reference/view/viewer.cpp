#include "reference/view/viewer.hpp"

#include <algorithm>
#include <chrono>

#include "passes/pack/text.hpp"
#include "reference/golden/preview.hpp"
#include "reference/inspect/trace_report.hpp"
#include "reference/view/controls.hpp"
#include "reference/view/file_watch.hpp"
#include "reference/view/screen.hpp"

namespace ingot::view {
namespace {

using namespace std::chrono_literals;
using ViewClock = std::chrono::steady_clock;

constexpr std::string_view help_text =
    "F6, F7\tPause or resume; step one frame\n"
    "Page Up, Down\tAnother target. Home is main\n"
    "Wheel\tZoom\n"
    "F10\tRead texels in another way\n"
    "F9\tPrint a trace of the texel at the cursor\n"
    "F4\tCapture the mouse, to look and fly\n"
    "F8\tReset the persistent targets\n"
    "F12\tAdd a golden to the recording\n"
    "Escape\tFree the mouse, or close\n"
    "The game's keys are its defaults, and the arrows.";

ScreenSize size_of(const Texture& image) { return {image.width(), image.height()}; }

class Viewer {
 public:
  Viewer(Window& window, LiveRun& run, Recording* recording, const ViewerOptions& options)
      : window_(window),
        run_(run),
        recording_(recording),
        options_(options),
        watch_(run.paths()),
        is_paused_(options.starts_paused) {}

  void loop() {
    window_.open(Screen::window_for(run_.player().size()));
    schedule_next_frame();
    while (is_open_) {
      if (std::exchange(is_stale_, false)) paint();
      if (options_.last_frame && (run_.frame() >= *options_.last_frame || run_.is_stuck())) return;
      take_events();
      if (watch_.has_changed()) read_files();
      if (is_open_ && is_running() && ViewClock::now() >= due_) step();
    }
  }

 private:
  [[nodiscard]] bool is_running() const { return !is_paused_ && !run_.is_stuck(); }

  /// Game time does not depend on the wall's: a frame that is late only slows the game.
  void schedule_next_frame() {
    const std::chrono::duration<double> length(std::min(run_.frame_seconds(), 1.0));
    due_ = std::max(due_ + std::chrono::duration_cast<ViewClock::duration>(length),
                    ViewClock::now() - 20ms);
  }

  void step() {
    FrameInput input{.keys = controls_.next_keys(),
                     .resets_targets = std::exchange(resets_targets_, false)};
    // A voxel world has no other use for the keys.
    if (has_mouse_ || run_.player().scenario().voxel) {
      input.camera = controls_.steer(run_.player().camera(), input.keys, run_.frame_seconds());
    }
    const bool was_stuck = run_.is_stuck();
    run_.advance(std::move(input));
    if (run_.is_stuck() && !was_stuck) options_.note(run_.error()->what());
    schedule_next_frame();
    count_frame();
    is_stale_ = true;
  }

  void count_frame() {
    ++frames_counted_;
    const std::chrono::duration<double> time = ViewClock::now() - count_start_;
    if (time < 1s) return;
    frames_a_second_ = std::exchange(frames_counted_, 0) / time.count();
    count_start_ = ViewClock::now();
  }

  void read_files() {
    run_.read_files();
    if (run_.error()) {
      options_.note(run_.error()->what());
    } else {
      options_.note(fmt::format("read the files again in frame {}", run_.frame()));
      say("reloaded");
    }
    if (run_.paths() != watch_.paths()) watch_ = FileWatch(run_.paths());
    is_stale_ = true;
  }

  void take_events() {
    std::chrono::milliseconds patience = 50ms;
    if (is_running()) {
      patience = std::clamp(std::chrono::ceil<std::chrono::milliseconds>(due_ - ViewClock::now()),
                            0ms, patience);
    }
    while (const std::optional<WindowEvent> event =
               window_.next_event(std::exchange(patience, 0ms))) {
      take(*event);
      // A running game is painted with each frame anyway.
      is_stale_ = is_stale_ || !is_running();
    }
    if (!message_.empty() && ViewClock::now() > message_end_) {
      message_.clear();
      is_stale_ = true;
    }
  }

  void take(const WindowEvent& event) {
    using enum WindowEvent::Kind;
    switch (event.kind) {
      case Close:
        is_open_ = false;
        break;
      case Press:
        controls_.set_key(event.key, true);
        obey(event.key);
        break;
      case Repeat:
        // Steps that were asked for faster than they are drawn would go on after the key is up.
        if (event.key == "F7" && !is_stale_) obey(event.key);
        break;
      case Release:
        controls_.set_key(event.key, false);
        break;
      case Move:
        cursor_ = {event.x, event.y};
        break;
      case Leave:
        cursor_.reset();
        break;
      case Turn:
        controls_.turn(event.x, event.y);
        break;
      case Wheel:
        if (cursor_) lens_.zoom(event.y, *cursor_);
        break;
      case Other:
        break;
    }
  }

  void obey(const std::string& key) {
    if (key == "Escape" && !has_mouse_) {
      is_open_ = false;
    } else if (key == "Escape" || key == "F4") {
      has_mouse_ = window_.capture_mouse(!has_mouse_);
      cursor_.reset();
    } else if (key == "F1") {
      shows_help_ = !shows_help_;
    } else if (key == "F6" || key == "Pause") {
      is_paused_ = !is_paused_;
      count_start_ = ViewClock::now();
      frames_counted_ = 0;
    } else if (key == "F7") {
      is_paused_ = true;
      step();
    } else if (key == "F8") {
      resets_targets_ = true;
      say("the next frame begins afresh");
    } else if (key == "F9") {
      print_trace();
    } else if (key == "F10") {
      choose_next_reading();
    } else if (key == "F12") {
      if (recording_) recording_->add_golden(run_);
      say(recording_ ? "golden added" : "a golden needs --record");
    } else if (key == "PageDown" || key == "PageUp") {
      show_neighbour(key == "PageDown" ? 1 : -1);
    } else if (key == "Home") {
      show("main");
      lens_.reset();
    }
  }

  void say(std::string message) {
    message_ = std::move(message);
    message_end_ = ViewClock::now() + 2s;
  }

  void show(const std::string& target) {
    run_.show(target);
    reading_.reset();
  }

  void show_neighbour(int direction) {
    const Frame& frame = run_.chosen().frame();
    const auto count = std::ssize(frame.targets);
    const auto place = static_cast<std::ptrdiff_t>(frame.find_target(run_.target()).value());
    show(std::string(frame.targets[(place + count + direction) % count].name));
  }

  /// As the scenario says, and then in each way.
  void choose_next_reading() {
    const std::size_t next = reading_ ? static_cast<std::size_t>(*reading_) + 1 : 0;
    reading_.reset();
    if (next < reading_names.size() && run_.image().format() == Format::Rgba8) {
      reading_ = static_cast<Reading>(next);
    }
  }

  [[nodiscard]] std::optional<Point> texel_at_cursor() {
    lens_.fit(size_of(run_.image()), window_.size());
    return cursor_ ? lens_.texel_at(*cursor_) : std::nullopt;
  }

  void print_trace() {
    const std::optional<Point> texel = texel_at_cursor();
    say(texel ? "traced to the terminal" : "point at a texel to trace it");
    if (!texel) return;
    run_.revisit([&](Backend& backend) {
      try {
        ChosenFrame chosen(run_.player(), run_.frame());
        const Selection pixel =
            chosen.select(chosen.find_target(run_.target(), {}), Rect{texel->x, texel->y, 1, 1});
        options_.print(trace_text(trace_pixel(chosen, backend, pixel, {.reading = reading_})));
      } catch (const InputError& error) {
        options_.note(error.what());
      } catch (const BackendUnavailable& error) {
        options_.note(error.what());
      }
    });
  }

  [[nodiscard]] std::string state_text() const {
    const Texture& image = run_.image();
    std::string pace = is_paused_ ? "paused" : fmt::format("{:.0f} fps", frames_a_second_);
    if (run_.is_stuck()) pace = "stuck";
    return fmt::format(
        "frame {}, {}, {} {}x{}{}{}", run_.frame(), pace, run_.chosen().short_name(run_.target()),
        image.width(), image.height(),
        reading_ ? fmt::format(" as {}", reading_names.at(static_cast<std::size_t>(*reading_)))
                 : "",
        recording_ ? ", recording" : "");
  }

  [[nodiscard]] std::string cursor_text() {
    const std::optional<Point> texel = texel_at_cursor();
    if (!texel) return "F1 for help";
    return fmt::format(
        "({}, {}): {}", texel->x, texel->y,
        run_.chosen().describe_texel(run_.target(), run_.image(), texel->x, texel->y, reading_));
  }

  void paint() {
    const std::string state = state_text();
    const std::string value = cursor_text();
    Captions captions{.status = {state + (message_.empty() ? "" : " - " + message_), value}};
    if (shows_help_) {
      captions.notice = help_text;
    } else if (run_.error()) {
      captions.notice = fmt::format("{}\n{}", run_.error()->what(),
                                    run_.is_stuck() ? "The run waits for a change to the files."
                                                    : "The last good files are still running.");
      captions.is_error = true;
    }
    Texture picture =
        Decoder{.reading = reading_.value_or(Reading::Bytes)}.numbers_of(run_.image());
    if (picture.format() != Format::Rgba8) picture = preview(picture, max_texture_side);
    const ScreenSize size = window_.size();
    window_.show(screen_.paint(size, picture, lens_, captions), size);
    // A title that changed with every frame would flicker.
    window_.set_title(fmt::format("ingot view {}{}{}", printable(run_.source().path.string()),
                                  run_.error() ? " - error" : "",
                                  is_running() ? "" : fmt::format(" - {} - {}", state, value)));
  }

  Window& window_;
  LiveRun& run_;
  Recording* recording_;
  const ViewerOptions& options_;
  FileWatch watch_;
  Controls controls_;
  Screen screen_;
  Lens lens_;

  bool is_open_ = true;
  bool is_paused_;
  bool is_stale_ = true;
  bool has_mouse_ = false;
  bool shows_help_ = false;
  bool resets_targets_ = false;
  std::optional<Point> cursor_;
  std::optional<Reading> reading_;
  std::string message_;
  ViewClock::time_point message_end_;

  ViewClock::time_point due_ = ViewClock::now();
  ViewClock::time_point count_start_ = ViewClock::now();
  int frames_counted_ = 0;
  double frames_a_second_ = 0;
};

}  // namespace

void run_viewer(Window& window, LiveRun& run, Recording* recording, const ViewerOptions& options) {
  Viewer(window, run, recording, options).loop();
}

}  // namespace ingot::view
