#include "cli/source.hpp"

#include <system_error>

#include "cli/console.hpp"
#include "cli/text_reports.hpp"
#include "passes/pack/text.hpp"

namespace ingot::cli {

namespace fs = std::filesystem;

void print_warning(const Warning& warning) { print_note(to_string(warning)); }

Player open_source(const Arguments& arguments) {
  Player player(load_scenario(arguments.source, arguments.overrides, print_warning), print_warning);
  print_note(describe_choices(player));
  return player;
}

void require_distinct(const fs::path& output, const fs::path& other, std::string_view role) {
  std::error_code ignored;
  if (fs::is_character_file(output, ignored)) return;
  if (fs::equivalent(output, other, ignored) ||
      fs::absolute(output).lexically_normal() == fs::absolute(other).lexically_normal()) {
    throw InputError({printable(output.string())}, "the output would replace {}", role)
        .with_hint("give it a name of its own");
  }
}

}  // namespace ingot::cli
