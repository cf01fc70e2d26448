#include <optional>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/animation.hpp"
#include "reference/golden/golden.hpp"
#include "reference/golden/render_files.hpp"

namespace ingot::cli {
namespace {

class RenderCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .add_text("-o,--output", "OUT.png", "The file to write; .exr suits floats and depth",
                  output_)
        .required();
    options.add_text("--target", "NAME", "The target to take (default: main)", target_);
    options.add_flag("--sequence", "Write every frame, as OUT.0000.png and on", every_frame_);
    options
        .add_flag("--passes", "Write each pass of the last frame, as OUT.00.TARGET.png and on",
                  every_pass_)
        .excludes({"--target", "--sequence"});
    options
        .add_flag("--animate", "Write every frame into one animated PNG, as OUT.apng does",
                  is_animated_)
        .excludes({"--sequence", "--passes"});
    options.add_text("--save-state", "FILE", "Also save the persistent targets of the last frame",
                     saved_state_);
    source_.add_all_options(options);
  }

  ExitStatus run() override {
    const Player player = source_.open();
    require_safe_outputs(player.scenario());
    const auto backend = make_backend(source_.backend);
    FileList files;
    if (every_pass_) {
      files = render_every_pass(player, *backend, output_);
    } else if (every_frame_) {
      files = render_every_frame(player, *backend, target_, output_);
    } else if (is_animated_ || to_lower_ascii(output_.extension().string()) == ".apng") {
      render_animation(player, *backend, target_, output_);
      files = {output_};
    } else {
      files = render_last_frame(player, *backend, target_, output_);
    }
    note_written(files);
    if (const std::optional<std::filesystem::path>& file = saved_state_) {
      write_state(*file, player.state_after(player.frame_of({}), *backend));
      note_written(*file);
      files.push_back(*file);
    }
    if (json) {
      JsonValue report = choices_json(player);
      report.set("files", files_json(files));
      print_result(report.text());
    }
    return ExitStatus::Fine;
  }

 private:
  void require_safe_outputs(const Scenario& scenario) const {
    // A sequence, and the passes, only take their names from it.
    if (!every_frame_ && !every_pass_) require_no_input(output_, source_, scenario);
    if (scenario.loaded_state) {
      require_distinct(output_, scenario.loaded_state->file, "the saved state");
    }
    if (!saved_state_) return;
    if (scenario.voxel) {
      throw InputError({"--save-state"}, "a voxel scenario has no persistent target to save")
          .with_hint("leave out --save-state");
    }
    require_no_input(*saved_state_, source_, scenario);
    require_distinct(*saved_state_, output_, "the picture");
    StagedFiles(Durability::Cached).require_writable(*saved_state_);
  }

  Source source_;
  std::filesystem::path output_;
  std::string target_ = "main";
  bool every_frame_ = false;
  bool every_pass_ = false;
  bool is_animated_ = false;
  std::optional<std::filesystem::path> saved_state_;
};

const Registration<RenderCommand> render_registration{{
    .name = "render",
    .group = CommandGroup::Draw,
    .summary = "Write the last frame as a PNG",
    .examples = "ingot render my-pack -o frame.png\n"
                "ingot render my-pack --effect blur --input screenshot.png -o blurred.png\n"
                "ingot render game.json --animate -o game.png",
}};

}  // namespace
}  // namespace ingot::cli
