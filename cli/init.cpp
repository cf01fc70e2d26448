#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/source.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/relative_path.hpp"
#include "passes/scenario/starter.hpp"
#include "raster/support/staged_files.hpp"
#include "reference/golden/golden.hpp"

namespace ingot::cli {
namespace {

JsonValue entity_json(const StarterItem& item) {
  JsonValue entity = json_object({{"type", "item_display"},
                                  {"item", item.item.short_name()},
                                  {"item_model", item.model.short_name()},
                                  {"position", json_array(item.position, std::identity{})}});
  if (item.scale != 1) {
    entity.set("transformation",
               json_object({{"scale", json_array({item.scale, item.scale, item.scale})}}));
  }
  return entity;
}

/// Throws InputError if JSON cannot hold the pack's path.
std::string starter_text(const Starter& starter, const std::filesystem::path& file) {
  JsonValue scenario = json_object({{"game", starter.game},
                                    {"packs", json_array({path_in_scenario(file, starter.pack)})},
                                    {"size", json_array({starter.size.width, starter.size.height})},
                                    {"effects", json_array(starter.effects, std::identity{})}});
  if (!starter.items.empty()) scenario.set("entities", json_array(starter.items, entity_json));

  // Each key is clicked in turn, and the last frame has them all down.
  int frame = 1;
  JsonValue goldens = json_array();
  if (!starter.keys.empty()) {
    JsonValue events = json_array();
    for (const std::string& key : starter.keys) {
      events.push(json_object({{"frame", frame++}, {"press", key}}));
      events.push(json_object({{"frame", frame++}, {"release", key}}));
    }
    events.push(
        json_object({{"frame", frame}, {"press", json_array(starter.keys, std::identity{})}}));
    scenario.set("events", events);
    goldens.push(json_object({{"frame", 0}}));
  }
  goldens.push(json_object({{"frame", frame}}));
  for (const std::string& target : starter.persistent_targets) {
    goldens.push(json_object({{"frame", frame}, {"target", target}}));
  }
  scenario.set("goldens", goldens);
  return scenario.outline();
}

std::string next_steps_text(const std::filesystem::path& file, const ScenarioOverrides& overrides) {
  const std::string source =
      shell_word(file) + (overrides.base ? " --base " + shell_word(*overrides.base) : "");
  return fmt::format(
      "wrote {0}. Next:\n"
      "  ingot render {1} -o frame.png  # look at the last frame\n"
      "  ingot test {1} --update        # accept the goldens\n"
      "  ingot test {1}                 # check them, after each change\n",
      printable(file.string()), source);
}

class InitCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add_text("PACK", "", "A pack, as a folder or zip", source_.path).required();
    options.add_text("-o,--output", "OUT.json", "The file to create (default: scenario.json)",
                     file_);
    source_.add_game_options(options);
  }

  ExitStatus run() override {
    if (!has_scenario_extension(file_)) {
      throw InputError({printable(file_.string())}, "a scenario's name must end in .json")
          .with_hint("give -o a name such as scenario.json");
    }
    const Starter starter = plan_starter(source_.path, source_.overrides, print_warning);
    create_file(file_, starter_text(starter, file_));
    print_result(
        json
            ? json_object({{"game", starter.game}, {"files", files_json(std::array{file_})}}).text()
            : next_steps_text(file_, source_.overrides));
    return ExitStatus::Fine;
  }

 private:
  Source source_;
  std::filesystem::path file_ = "scenario.json";
};

const Registration<InitCommand> init_registration{{
    .name = "init",
    .group = CommandGroup::Verify,
    .summary = "Write a scenario for a pack",
    .examples = "ingot init my-pack -o tests/my-pack.json",
}};

}  // namespace
}  // namespace ingot::cli
