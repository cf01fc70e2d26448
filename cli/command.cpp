#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <sstream>

#include "cli/console.hpp"
#include "cli/limits.hpp"
#include "passes/pack/text.hpp"
#include "raster/numerics.hpp"

namespace ingot::cli {
namespace {

void add_to_parser(CLI::App& parser, const Option& option) {
  if (option.flag) {
    parser.add_flag(option.names, *option.flag, option.help)->group(option.heading);
    return;
  }
  // CLI11's own conversions would take "010" as octal, and split a path at its spaces.
  const auto take_each = [name = option.names, take = option.take](const std::string& text) {
    if (text.empty()) throw InputError({name}, "the value is empty");
    take(text, {name});
  };
  CLI::Option* added = parser.add_option(option.names, CLI::callback_t(), option.help)
                           ->type_name(option.placeholder)
                           ->group(option.heading)
                           ->each(take_each)
                           ->required(option.is_required);
  if (!option.is_repeatable) return;
  added->take_all();
  if (added->get_positional()) added->expected(1, -1)->allow_extra_args();
}

std::string examples_text(std::string_view examples) {
  std::string text;
  while (!examples.empty()) text += fmt::format("\n  {}", take_until(examples, '\n'));
  return text.empty() ? text : "Examples:" + text;
}

void add_to_parser(CLI::App& app, const RegisteredCommand& entry, Command*& chosen) {
  static constexpr std::array headings{"Draw", "Verify", "Look inside", "List"};
  Options options;
  options.add_flag("--json", "Print the result as JSON", entry.command->json);
  add_limit_option(options);
  entry.command->declare(options);

  CLI::App& parser =
      *app.add_subcommand(std::string(entry.help.name), std::string(entry.help.summary));
  parser.group(headings.at(static_cast<std::size_t>(entry.help.group)));
  parser.footer(examples_text(entry.help.examples));
  for (const Option& option : options.list) add_to_parser(parser, option);
  for (const Option& option : options.list) {
    for (const std::string& other : option.excluded) {
      parser.get_option(option.names.substr(option.names.rfind(',') + 1))->excludes(other);
    }
  }
  parser.callback([&entry, &chosen, checks = std::move(options.checks)] {
    for (const auto& check : checks) check();
    chosen = entry.command.get();
  });
}

InputError usage_error(const CLI::App& app, const CLI::ParseError& error) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) {
    return InputError({}, "{}", printable(error.what()))
        .with_hint("see ingot {} --help", chosen.front()->get_name());
  }
  std::vector<std::string> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  const std::vector<std::string> words = app.remaining();
  if (words.empty() || words.front().starts_with('-')) {
    return InputError({}, "a command must come first")
        .with_hint("the commands are {}; see ingot --help", quoted_list(commands));
  }
  return InputError({}, "there is no command named '{}'", printable(words.front()))
      .with_hint("{}", suggest(words.front(), commands));
}

}  // namespace

std::vector<RegisteredCommand>& registered_commands() {
  static std::vector<RegisteredCommand> commands;
  return commands;
}

Command* parse_command_line(int argc, const char* const* argv) {
  CLI::App app("Renders game frames on the CPU, to the same bits on every machine.", "ingot");
  app.set_version_flag("--version",
                       fmt::format("ingot {} (numerics version {}, instruction set {})",
                                   INGOT_VERSION, numerics_version, INGOT_ISA),
                       "Print the version and exit");
  app.require_subcommand(1);
  app.get_formatter()->column_width(32);

  Command* chosen = nullptr;
  std::ranges::sort(registered_commands(), {}, [](const RegisteredCommand& entry) {
    return std::pair{entry.help.group, entry.help.name};
  });
  for (const RegisteredCommand& entry : registered_commands()) add_to_parser(app, entry, chosen);
  app.footer(
      "ingot COMMAND --help gives a command's options and examples.\n\n"
      "Exit status: 0 fine, 1 a mismatch or a finding, 2 bad input or a limit,\n"
      "3 a back end that is unavailable or an internal error.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text, text);
    print_result(text.str());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error);
  }
  return chosen;
}

}  // namespace ingot::cli
