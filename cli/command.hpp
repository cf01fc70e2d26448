// A command is one source file: a class that declares its options and runs, and a `Registration`.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.hpp"

namespace ingot::cli {

enum class ExitStatus : std::uint8_t { Fine = 0, Mismatch = 1, BadInput = 2, Fault = 3 };

class Command {
 public:
  virtual ~Command() = default;

  /// Called for every command at each start, so it does nothing else.
  virtual void declare(Options& options) = 0;
  /// Throws InputError or BackendUnavailable.
  virtual ExitStatus run() = 0;

  /// --json, which every command has.
  bool json = false;
};

/// The headings of `ingot --help`, in order.
enum class CommandGroup : std::uint8_t { Draw, Verify, Examine, List };

struct CommandHelp {
  std::string_view name;
  CommandGroup group{};
  /// One short line.
  std::string_view summary;
  /// Whole command lines, one a line.
  std::string_view examples;
  /// What exit status 1 means, if the command has it.
  std::string_view mismatch;
};

struct RegisteredCommand {
  CommandHelp help;
  std::unique_ptr<Command> command;
  /// Filled in before any command runs.
  Options options;
};

std::vector<RegisteredCommand>& registered_commands();

/// Define one as a constant, beside the command.
template <class Derived>
struct Registration {
  explicit Registration(const CommandHelp& help) {
    registered_commands().push_back({help, std::make_unique<Derived>()});
  }
};

/// The command, with its options taken. Null once --help or --version has been answered. Throws
/// InputError for a bad command line.
Command* parse_command_line(std::vector<std::string> words);

}  // namespace ingot::cli
