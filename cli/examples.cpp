#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/process.hpp"
#include "passes/pack/text.hpp"
#include "reference/golden/suite_files.hpp"

namespace ingot::cli {
namespace {

/// From the command's own place, so that an installation may be moved.
std::filesystem::path find_data_folder() {
  const std::filesystem::path home = own_executable().parent_path();
  const std::filesystem::path installed = (home / INGOT_DATA_FROM_COMMAND).lexically_normal();
  for (const std::filesystem::path& folder : {installed, home.parent_path() / "data"}) {
    if (std::filesystem::exists(folder / "schema/scenario.schema.json")) return folder;
  }
  throw InputError({printable(installed.string())}, "the examples are not installed")
      .with_hint("run cmake --install, or look in data/scenarios of the checkout");
}

std::filesystem::path example_named(const std::string& name,
                                    const std::vector<std::filesystem::path>& files) {
  std::vector<std::string> names;
  for (const std::filesystem::path& file : files) {
    if (names.emplace_back(file.stem().string()) == name) return file;
  }
  throw InputError({}, "there is no example named '{}'", printable(name))
      .with_hint("{}", suggest(name, names));
}

class ExamplesCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("NAME", "", "List only this one, such as voxel", name_);
  }

  ExitStatus run() override {
    const std::filesystem::path folder = find_data_folder();
    std::vector<std::filesystem::path> files = find_scenarios(std::array{folder / "scenarios"});
    if (name_) files = {example_named(*name_, files)};
    print_result(json ? json_object({{"folder", folder.string()},
                                     {"schema", (folder / "schema/scenario.schema.json").string()},
                                     {"files", files_json(files)}})
                            .text()
                      : files_text(files));
    return ExitStatus::Fine;
  }

 private:
  std::optional<std::string> name_;
};

const Registration<ExamplesCommand> examples_registration{{
    .name = "examples",
    .group = CommandGroup::List,
    .summary = "List the example scenarios that came with Ingot",
    .examples = "ingot examples\ningot view \"$(ingot examples raycaster)\"",
}};

}  // namespace
}  // namespace ingot::cli
