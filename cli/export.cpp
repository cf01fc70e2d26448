#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "reference/export/export.hpp"

namespace ingot::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("-o,--output", "FOLDER", "A new folder, or that of an earlier export", output_)
        .required();
    source_.add_all_options(options);
  }

  ExitStatus run() override {
    source_.require_cpu_backend("what is expected");
    const Player player = source_.open();
    const std::filesystem::path manifest =
        export_last_frame(player, *make_backend(source_.backend), output_);
    note_written(manifest);
    if (json) {
      JsonValue report = choices_json(player);
      report.set("files", files_json(std::array{manifest}));
      print_result(report.text());
    }
    return ExitStatus::Fine;
  }

 private:
  Source source_;
  std::filesystem::path output_;
};

const Registration<ExportCommand> export_registration{{
    .name = "export",
    .group = CommandGroup::Draw,
    .summary = "Write the last frame's inputs, for another renderer",
    .examples = "ingot export scenario.json -o frame",
}};

}  // namespace
}  // namespace ingot::cli
