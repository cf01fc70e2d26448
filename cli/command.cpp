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

/// In place of CLI11's own, which lists every exclusion.
std::string value_help(const Option& option) {
  if (option.is_required && !option.is_argument()) return option.placeholder + " (required)";
  return option.placeholder.empty() ? " " : option.placeholder;
}

CLI::Option* add_valued_option(CLI::App& parser, const Option& option) {
  // CLI11's own conversions would take "010" as octal, and split a path at its spaces.
  const auto take_each = [&option](const std::string& text) {
    if (text.empty()) throw InputError({option.names}, "the value is empty");
    option.take(text, {option.names});
  };
  CLI::Option* added = parser.add_option(option.names, CLI::callback_t(), option.help)
                           ->each(take_each)
                           ->required(option.is_required);
  if (option.is_repeatable) added->take_all();
  if (option.is_repeatable && option.is_argument()) added->expected(1, -1)->allow_extra_args();
  return added;
}

void add_to_parser(CLI::App& parser, const Options& options) {
  for (const Option& option : options.list) {
    CLI::Option* added = option.flag ? parser.add_flag(option.names, *option.flag, option.help)
                                     : add_valued_option(parser, option);
    added->group(option.heading)->option_text(value_help(option));
  }
  for (const Option& option : options.list) {
    for (const std::string& other : option.excluded) {
      parser.get_option(option.spellings().back())->excludes(other);
    }
  }
}

std::string exit_status_help(std::string_view mismatch) {
  return fmt::format(
      "Exit status:\n  0  Fine\n{}  2  Bad input, a limit, or an output that cannot be written\n"
      "  3  A back end that is unavailable, or an internal error",
      mismatch.empty() ? "" : fmt::format("  1  {}\n", mismatch));
}

std::string examples_help(std::string_view examples) {
  std::string text = "Examples:\n";
  while (!examples.empty()) text += fmt::format("  {}\n", take_until(examples, '\n'));
  return text;
}

void add_to_parser(CLI::App& app, const RegisteredCommand& entry) {
  static constexpr std::array headings{"Draw", "Verify", "Look inside", "List"};
  const CommandHelp& help = entry.help;
  CLI::App& parser = *app.add_subcommand(std::string(help.name), std::string(help.summary));
  parser.group(headings.at(static_cast<std::size_t>(help.group)));
  parser.footer(examples_help(help.examples) + '\n' + exit_status_help(help.mismatch));
  add_to_parser(parser, entry.options);
}

void describe_program(CLI::App& app) {
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version",
                       fmt::format("ingot {} (numerics version {}, instruction set {}, {})",
                                   INGOT_VERSION, numerics_version, INGOT_ISA, INGOT_JIT_NAME),
                       "Print the version, and that of the numerics");
  app.get_formatter()->column_width(34);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("Positionals", "Arguments");
  app.footer(examples_help("ingot render \"$(ingot examples voxel)\" -o voxel.png\n"
                           "ingot check my-pack\n"
                           "ingot init my-pack && ingot test --update\n"
                           "ingot COMMAND --help") +
             '\n' + exit_status_help("A mismatch or a finding"));
}

const RegisteredCommand& entry_of(const CLI::App& parser) {
  return *std::ranges::find(registered_commands(), parser.get_name(),
                            [](const RegisteredCommand& entry) { return entry.help.name; });
}

/// A slip in an option's name is told first, since it also causes what else is wrong.
InputError option_error(const CLI::App& parser, const CLI::ParseError& error) {
  const std::string see = fmt::format("see ingot {} --help", parser.get_name());
  const std::vector<std::string> extras = parser.remaining();
  const auto unknown = std::ranges::find_if(
      extras, [](const std::string& word) { return word.starts_with('-') && word != "--"; });
  if (unknown == extras.end()) {
    return InputError({}, "{}", printable(error.what())).with_hint("{}", see);
  }

  std::vector<std::string> known;
  for (const Option& option : entry_of(parser).options.list) {
    if (!option.is_argument()) known.push_back(option.spellings().back());
  }
  const std::string name = unknown->substr(0, unknown->find('='));
  const std::optional<std::string> near = closest_match(name, known);
  return InputError({}, "ingot {} has no option '{}'", parser.get_name(), printable(name))
      .with_hint("{}", near ? fmt::format("did you mean '{}'?", *near) : see);
}

InputError command_error(const std::vector<std::string>& words) {
  std::vector<std::string> commands;
  for (const RegisteredCommand& entry : registered_commands()) {
    commands.emplace_back(entry.help.name);
  }
  if (words.empty() || words.front().starts_with('-')) {
    return InputError({}, "a command must come first")
        .with_hint("the commands are {}; see ingot --help", quoted_list(commands));
  }
  return InputError({}, "there is no command named '{}'", printable(words.front()))
      .with_hint("{}", suggest(words.front(), commands));
}

void declare_commands() {
  std::ranges::sort(registered_commands(), {}, [](const RegisteredCommand& entry) {
    return std::pair{entry.help.group, entry.help.name};
  });
  for (RegisteredCommand& entry : registered_commands()) {
    entry.options.add_flag("--json", "Print the result as JSON", entry.command->json);
    add_limit_option(entry.options);
    entry.command->declare(entry.options);
  }
}

}  // namespace

std::vector<RegisteredCommand>& registered_commands() {
  static std::vector<RegisteredCommand> commands;
  return commands;
}

Command* parse_command_line(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  CLI::App app("Renders game frames on the CPU, to the same bits on every machine.", "ingot");
  describe_program(app);
  declare_commands();
  for (const RegisteredCommand& entry : registered_commands()) add_to_parser(app, entry);
  app.require_subcommand(1);

  try {
    // CLI11 takes them from the back.
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text, text);
    print_result(text.str());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() || chosen.front()->get_name() != words.front()) throw command_error(words);
    throw option_error(*chosen.front(), error);
  }
  const RegisteredCommand& entry = entry_of(*app.get_subcommands().front());
  for (const auto& check : entry.options.checks) check();
  return entry.command.get();
}

}  // namespace ingot::cli
