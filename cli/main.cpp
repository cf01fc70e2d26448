// The `ingot` command (docs/command.md). Turns whatever is thrown into a message and an exit
// status.
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <mutex>
#include <string>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/memory.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/compile_watch.hpp"
#include "raster/support/error.hpp"

namespace ingot::cli {
namespace {

/// Tells the user of what is being thrown.
ExitStatus report_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    print_note(error.what());
    return ExitStatus::BadInput;
  } catch (const std::filesystem::filesystem_error& error) {
    print_note("error: " + printable(error.what()));
    return ExitStatus::BadInput;
  } catch (const BackendUnavailable& error) {
    print_note(std::string("error: ") + error.what());
  } catch (const std::exception& error) {
    if (is_lack_of_memory(error)) {
      print_note(
          "error: out of memory\n  hint: use a smaller size, fewer targets or fewer --threads");
      return ExitStatus::BadInput;
    }
    print_note(std::string("internal error: ") + error.what());
  } catch (...) {
    print_note("internal error: something that is not a std::exception was thrown");
  }
  return ExitStatus::Fault;
}

/// Memory can run out where nothing catches it: in a destructor, in LLVM, or as a thread starts.
[[noreturn]] void end_uncaught() {
  if (!std::current_exception()) std::abort();
  // Several threads may come here at once. The first ends the process.
  static std::mutex first;
  first.lock();
  std::_Exit(static_cast<int>(report_failure()));
}

void end_overrun(const InputError& error) {
  print_note(error.what());
  std::_Exit(static_cast<int>(ExitStatus::BadInput));
}

ExitStatus run(int argc, const char* const* argv) {
  try {
    Command* command = parse_command_line({argv + 1, argv + argc});
    return command ? command->run() : ExitStatus::Fine;
  } catch (const std::exception&) {
    return report_failure();
  }
}

}  // namespace
}  // namespace ingot::cli

int main(int argc, char** argv) {
  ingot::cli::prepare_console();
  ingot::cli::fit_address_space();
  std::set_terminate(ingot::cli::end_uncaught);
  ingot::set_overrun_handler(ingot::cli::end_overrun);
  return static_cast<int>(ingot::cli::run(argc, argv));
}
