#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "reference/view/viewer.hpp"

namespace ingot::cli {
namespace {

class ViewCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("--record", "OUT.json", "Save what is played as a scenario with goldens",
                     recorded_);
    options.add_flag("--replay", "Let the scenario press its keys, and take over when it ends",
                     replays_);
    options.add_flag("--paused", "Wait at the first frame", is_paused_);
    options.add_number("--fps", "Frames a second, in place of the scenario's", fps_, 1, 1000);
    options.add_text("--target", "NAME", "The target to show at first (default: main)", target_);
    source_.add_all_options(options);
  }

  ExitStatus run() override {
    if (recorded_) source_.require_cpu_backend("goldens");
    const std::unique_ptr<Backend> backend = make_backend(source_.backend);
    view::LiveRun live({source_.path, source_.overrides, replays_, fps_, print_warning}, *backend,
                       target_);
    print_note(describe_choices(live.player()));
    std::optional<view::Recording> recording;
    if (recorded_) recording.emplace(*recorded_, live);

    view::ViewerOptions options{
        .starts_paused = is_paused_, .note = print_note, .print = json ? print_note : print_result};
    if (source_.overrides.frames) options.last_frame = *source_.overrides.frames - 1;
    {
      view::Window window;
      run_viewer(window, live, recording ? &*recording : nullptr, options);
    }

    std::vector<std::filesystem::path> files;
    if (recording) files = save(*recording, live, *backend);
    if (json) {
      JsonValue report = choices_json(live.player());
      report.set("frames", live.frame() + 1);
      report.set("files", files_json(files));
      print_result(report.text());
    }
    return live.is_stuck() ? ExitStatus::BadInput : ExitStatus::Fine;
  }

 private:
  [[nodiscard]] std::vector<std::filesystem::path> save(view::Recording& recording,
                                                        const view::LiveRun& live,
                                                        Backend& backend) const {
    if (live.has_read_files_again())
      print_note("the files changed, so the goldens come from a replay");
    std::vector<std::filesystem::path> files = recording.save(live, backend);
    note_written(files);
    const std::optional<std::filesystem::path>& base = source_.overrides.base;
    print_note(fmt::format("replay its {} frames with: ingot test {}{}", live.frame() + 1,
                           shell_word(files.front()), base ? " --base " + shell_word(*base) : ""));
    return files;
  }

  Source source_;
  std::optional<std::filesystem::path> recorded_;
  bool replays_ = false;
  bool is_paused_ = false;
  std::optional<int> fps_;
  std::string target_ = "main";
};

const Registration<ViewCommand> view_registration{{
    .name = "view",
    .group = CommandGroup::Draw,
    .summary = "Play in a window, reload on each edit, and record",
    .examples = "ingot view my-pack    # F1 lists the keys\n"
                "ingot view scenario.json --record game.json",
}};

}  // namespace
}  // namespace ingot::cli
