// The `ingot` command (docs/command.md). Turns whatever is thrown into a message and an exit
// status.
#include <exception>
#include <filesystem>
#include <new>
#include <string>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/error.hpp"

namespace ingot::cli {
namespace {

ExitStatus run(int argc, const char* const* argv) {
  try {
    Command* command = parse_command_line({argv + 1, argv + argc});
    return command ? command->run() : ExitStatus::Fine;
  } catch (const InputError& error) {
    print_note(error.what());
    return ExitStatus::BadInput;
  } catch (const std::filesystem::filesystem_error& error) {
    print_note("error: " + printable(error.what()));
    return ExitStatus::BadInput;
  } catch (const std::bad_alloc&) {
    print_note("error: out of memory\n  hint: use a smaller size, or fewer targets");
    return ExitStatus::BadInput;
  } catch (const BackendUnavailable& error) {
    print_note(std::string("error: ") + error.what());
  } catch (const std::exception& error) {
    print_note(std::string("internal error: ") + error.what());
  }
  return ExitStatus::Fault;
}

}  // namespace
}  // namespace ingot::cli

int main(int argc, char** argv) {
  ingot::cli::prepare_console();
  return static_cast<int>(ingot::cli::run(argc, argv));
}
