// Runs the commands of docs/debugging.md, and holds the page to what they print.
#include "passes/pack/text.hpp"
#include "tests/cli/command.hpp"

namespace ingot {
namespace {

struct GuideStep {
  std::string command;
  /// "..." stands for any lines.
  std::vector<std::string> output;
};

/// In blocks marked "console", a command follows "$ ", and goes on after a backslash.
std::vector<GuideStep> steps_in(std::string_view page) {
  std::vector<GuideStep> steps;
  bool is_in_block = false;
  while (!page.empty()) {
    const std::string_view line = take_until(page, '\n');
    if (line.starts_with("```")) {
      is_in_block = line == "```console";
    } else if (is_in_block && line.starts_with("$ ")) {
      steps.push_back({std::string(line.substr(2))});
    } else if (is_in_block && steps.back().command.ends_with('\\')) {
      steps.back().command.append("\n").append(line);
    } else if (is_in_block) {
      steps.back().output.emplace_back(line);
    }
  }
  return steps;
}

bool is_printed(std::span<const std::string> shown, std::string_view printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() != "...") {
    return !printed.empty() && take_until(printed, '\n') == shown.front() &&
           is_printed(shown.subspan(1), printed);
  }
  for (; !is_printed(shown.subspan(1), printed); take_until(printed, '\n')) {
    if (printed.empty()) return false;
  }
  return true;
}

using SlowGuide = Command;

TEST_F(SlowGuide, ShowsWhatItsCommandsPrint) {
  std::filesystem::create_directory_symlink(source_folder() / "data", folder / "data");
  const std::vector<GuideStep> steps = steps_in(read_file(source_folder() / "docs/debugging.md"));
  ASSERT_GE(steps.size(), 8U);
  for (const auto& [command, output] : steps) {
    const std::string printed = shell(command).out;
    EXPECT_TRUE(is_printed(output, printed)) << "$ " << command << '\n' << printed;
  }
}

}  // namespace
}  // namespace ingot
