// Completion scripts, from the definitions that the parser is built from.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"

namespace ingot::cli {
namespace {

/// What may follow the option, or stand for the argument.
std::string bash_values(const Option& option) {
  if (option.names_file) return "compopt -o default";
  return "words=" + shell_quoted(fmt::to_string(fmt::join(option.choices, " ")));
}

std::string bash_case(const RegisteredCommand& entry) {
  std::string text = fmt::format("    {})\n      case $before in\n", entry.help.name);
  std::vector<std::string> names{"--help"};
  std::string arguments = ":";
  for (const Option& option : entry.options.list) {
    if (option.is_argument()) {
      arguments = bash_values(option);
      continue;
    }
    names.push_back(option.spellings().back());
    if (option.flag != nullptr) continue;
    text +=
        fmt::format("        {}) {} ;;\n", fmt::join(option.spellings(), "|"), bash_values(option));
  }
  return text + fmt::format(
                    "        *) if [[ $2 == -* ]]; then words='{}'; else {}; fi ;;\n"
                    "      esac ;;\n",
                    fmt::join(names, " "), arguments);
}

std::string bash_script() {
  std::string commands;
  std::string cases;
  for (const RegisteredCommand& entry : registered_commands()) {
    commands += fmt::format("{} ", entry.help.name);
    cases += bash_case(entry);
  }
  return fmt::format(R"bash(_ingot() {{
  local before=$3 words=
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  else case ${{COMP_WORDS[1]}} in
{}  esac fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _ingot ingot
)bash",
                     commands, cases);
}

std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == ':') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// The option's specifications for `_arguments`, each after a line break.
std::string zsh_words(const Option& option) {
  std::string values = option.names_file ? "_files" : " ";
  if (!option.choices.empty()) values = fmt::format("({})", fmt::join(option.choices, " "));
  const std::string_view many = option.is_repeatable ? "*" : "";
  const std::string help = zsh_escaped(option.help);

  std::string words;
  for (const std::string& name : option.spellings()) {
    std::string word = fmt::format("{}[{}]", name, help);
    if (option.is_argument()) {
      word = fmt::format("{}:{}:{}", many, help, values);
    } else if (option.flag == nullptr) {
      word = fmt::format("{}{}{}[{}]:{}:{}", many, name, name.starts_with("--") ? '=' : '+', help,
                         zsh_escaped(option.placeholder), values);
    }
    words += " \\\n      " + shell_quoted(word);
  }
  return words;
}

std::string zsh_script() {
  std::string commands;
  std::string cases;
  for (const RegisteredCommand& entry : registered_commands()) {
    commands += "\n    " + shell_quoted(fmt::format("{}:{}", entry.help.name, entry.help.summary));
    cases += fmt::format("    {}) _arguments '--help[Print the help]'", entry.help.name);
    for (const Option& option : entry.options.list) cases += zsh_words(option);
    cases += " ;;\n";
  }
  return fmt::format(R"zsh(_ingot() {{
  local -a commands=({})
  if ((CURRENT == 2)); then
    _describe command commands || compadd -- --help --version
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
compdef _ingot ingot
)zsh",
                     commands, cases);
}

std::string fish_line(std::string_view command, const Option& option) {
  std::string line = fmt::format("complete -c ingot -n '__ingot_runs {}'", command);
  if (!option.is_argument()) {
    for (const std::string& name : option.spellings()) {
      line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (option.flag == nullptr) line += option.names_file ? " -r" : " -x";
  }
  if (option.names_file) line += " -F";
  if (!option.choices.empty()) line += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
  return fmt::format("{} -d {}\n", line, shell_quoted(option.help));
}

std::string fish_script() {
  std::string text = R"fish(function __ingot_runs
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end
complete -c ingot -f -s h -l help -d 'Print the help'
complete -c ingot -f
complete -c ingot -n __ingot_runs -l version -d 'Print the version'
)fish";
  for (const RegisteredCommand& entry : registered_commands()) {
    text += fmt::format("complete -c ingot -n __ingot_runs -a {} -d {}\n", entry.help.name,
                        shell_quoted(entry.help.summary));
    for (const Option& option : entry.options.list) text += fish_line(entry.help.name, option);
  }
  return text;
}

class CompletionCommand final : public Command {
 public:
  void declare(Options& options) override {
    static constexpr auto shells = std::to_array<std::string_view>({"bash", "zsh", "fish"});
    options.add_choice<std::size_t>("SHELL", "The shell", shell_, shells).required();
  }

  ExitStatus run() override {
    const std::string script = std::array{bash_script, zsh_script, fish_script}.at(shell_)();
    print_result(json ? json_object({{"script", script}}).text() : script);
    return ExitStatus::Fine;
  }

 private:
  std::size_t shell_ = 0;
};

const Registration<CompletionCommand> completion_registration{{
    .name = "completion",
    .group = CommandGroup::List,
    .summary = "Print a shell's completion of commands and options",
    .examples = "source <(ingot completion bash)\ningot completion fish | source",
}};

}  // namespace
}  // namespace ingot::cli
