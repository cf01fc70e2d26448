#include "cli/limits.hpp"

#include <algorithm>
#include <limits>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"
#include "reference/report/json_value.hpp"

namespace ingot::cli {
namespace {

const LimitFacts& limit_named(std::string_view name, const SourceLocation& location) {
  const std::span<const LimitFacts> limits = all_limits();
  const auto found = std::ranges::find(limits, name, &LimitFacts::name);
  if (found != limits.end()) return *found;
  std::vector<std::string> names;
  for (const LimitFacts& facts : limits) names.emplace_back(facts.name);
  throw InputError(location, "there is no limit named '{}'", printable(name))
      .with_hint("{}", suggest(name, names));
}

/// Takes a unit such as " MiB" off the end, and returns its size in bytes.
std::int64_t take_byte_unit(std::string& amount) {
  std::int64_t size = 1;
  for (const std::string_view symbol : {"KiB", "MiB", "GiB"}) {
    size *= 1024;
    if (!amount.ends_with(symbol)) continue;
    amount.resize(amount.size() - symbol.size());
    if (amount.ends_with(' ')) amount.pop_back();
    return size;
  }
  return 1;
}

void take_limit(const std::string& text, const SourceLocation& option) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw InputError(option, "'{}' is not NAME=VALUE", printable(text))
        .with_hint("write passes=2048 or file-bytes=512MiB; ingot limits lists the names");
  }
  const LimitFacts& facts = limit_named(text.substr(0, equals), option);
  std::string amount = text.substr(equals + 1);
  const std::int64_t unit = facts.unit == "bytes" ? take_byte_unit(amount) : 1;
  const std::int64_t count =
      parse_whole_number(amount, {fmt::format("{} {}", option.file, facts.name)}, 1,
                         std::numeric_limits<std::int64_t>::max() / unit);
  set_limit(facts.limit, count * unit);
}

std::string limits_text() {
  constexpr std::string_view row = "{:<21} {:>11} {:>19}  {}\n";
  std::string text = fmt::format(row, "name", "value", "ceiling", "what it bounds");
  for (const LimitFacts& facts : all_limits()) {
    text += fmt::format(row, facts.name, facts.text_of(limit_value(facts.limit)),
                        facts.text_of(facts.ceiling),
                        fmt::format("{} ({})", facts.meaning, facts.unit));
  }
  return text;
}

std::string limits_json() {
  JsonValue all = json_array();
  for (const LimitFacts& facts : all_limits()) {
    all.push(json_object({{"name", std::string(facts.name)},
                          {"value", limit_value(facts.limit)},
                          {"default", facts.default_value},
                          {"ceiling", facts.ceiling},
                          {"unit", std::string(facts.unit)},
                          {"meaning", std::string(facts.meaning)}}));
  }
  return json_object({{"limits", all}}).text();
}

class LimitsCommand final : public Command {
 public:
  void declare(Options& /*options*/) override {}

  ExitStatus run() override {
    print_result(json ? limits_json() : limits_text());
    return ExitStatus::Fine;
  }
};

const Registration<LimitsCommand> limits_registration{{
    .name = "limits",
    .group = CommandGroup::List,
    .summary = "List the limits on input, which --limit changes",
    .examples = "ingot limits\ningot render pack.zip --limit file-bytes=512MiB -o out.png",
}};

}  // namespace

void add_limit_option(Options& options) {
  options
      .add("--limit", "NAME=VALUE", "Change a limit of `ingot limits`; may be repeated", take_limit)
      .repeatable();
}

}  // namespace ingot::cli
