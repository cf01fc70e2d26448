// How the command explains itself: help, slips of the hand, and completion.
#include <sstream>
#include <vector>

#include "tests/cli/command.hpp"

namespace ingot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

class Usage : public Command {
 public:
  std::vector<std::string> words_of(const std::string& line) {
    std::istringstream text(shell(line).out);
    std::vector<std::string> words;
    for (std::string word; text >> word;) words.push_back(word);
    return words;
  }

  /// What bash offers for the last of these words. "FILES" stands for its own completion of files.
  std::vector<std::string> completions(const std::string& words) {
    folder.write("complete.bash", R"(source ./ingot.bash
      compopt() { echo FILES; }
      COMP_WORDS=(ingot "$@") COMP_CWORD=$#
      _ingot ingot "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
      echo "${COMPREPLY[@]}")");
    return words_of("ingot completion bash >ingot.bash && bash complete.bash " + words);
  }
};

TEST_F(Usage, AnswersHelpAndVersion) {
  EXPECT_THAT(shell("ingot --help"), AllOf(exits(0), prints("profile"), prints("Exit status")));
  EXPECT_THAT(shell("ingot render --help"),
              AllOf(exits(0), prints("--size WxH"), prints("OUT.png (required)")));
  EXPECT_EQ(shell("ingot help diff").out, shell("ingot diff --help").out);
  EXPECT_THAT(shell("ingot --version"),
              AllOf(exits(0), prints("numerics version 1"), prints(INGOT_ISA)));
}

TEST_F(Usage, EveryCommandHasExamplesAndExitStatuses) {
  const std::vector<std::string> commands = completions("''");
  ASSERT_THAT(commands, IsSupersetOf({"render", "test", "examples"}));
  for (const std::string& command : commands) {
    if (command.starts_with('-')) continue;
    EXPECT_THAT(shell(fmt::format("ingot {} --help", command)),
                AllOf(exits(0), prints("Examples:\n  "), prints("Exit status:")));
  }
  EXPECT_THAT(shell("ingot profile --help"), prints("1  A budget is exceeded"));
  EXPECT_THAT(shell("ingot render --help"), Not(prints("  1  ")));
}

TEST_F(Usage, BadCommandLineExitsTwoAndSaysWhatWasMeant) {
  for (const auto& [line, message] : {
           std::pair{"", "'render'"},
           std::pair{"redner pack", "did you mean 'render'?"},
           std::pair{"--json test", "a command must come first"},
           std::pair{"render pack", "--output is required"},
           std::pair{"render pack --ouptut a.png", "did you mean '--output'?"},
           std::pair{"render pack -o a.png --sise=3x3", "has no option '--sise'"},
           std::pair{"render pack other -o a.png", "other"},
           std::pair{"test --backend vulcan", "did you mean 'vulkan'?"},
           std::pair{"test --update --backend gl", "OpenGL"},
           std::pair{"completion csh", "'zsh'"},
       }) {
    EXPECT_THAT(shell(fmt::format("ingot {}", line)), AllOf(exits(2), says(message))) << line;
  }
}

TEST_F(Usage, BashCompletesCommandsOptionsAndValues) {
  EXPECT_THAT(completions("rend"), ElementsAre("render", "renderers"));
  EXPECT_THAT(completions("test --up"), ElementsAre("--update"));
  EXPECT_THAT(completions("render --up"), IsEmpty());
  EXPECT_THAT(completions("render --backend v"), ElementsAre("vulkan"));
  EXPECT_THAT(completions("render --backend = v"), ElementsAre("vulkan"));
  EXPECT_THAT(completions("render --size ''"), IsEmpty());
  EXPECT_THAT(completions("render -o ''"), ElementsAre("FILES"));
  EXPECT_THAT(completions("render --json ''"), ElementsAre("FILES"));
  EXPECT_THAT(completions("completion z"), ElementsAre("zsh"));
}

}  // namespace
}  // namespace ingot
