#include "reference/profile/comparison.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "passes/pack/text.hpp"
#include "reference/profile/pass_places.hpp"

namespace ingot {
namespace {

void add_changes(const std::string& pass, const Counters& before, const Counters& after,
                 std::vector<CostChange>& changes) {
  const std::vector<Metric> old = metrics_of(before);
  const std::vector<Metric> now = metrics_of(after);
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i].value == now[i].value) continue;
    changes.push_back({pass, std::string(old[i].name), old[i].value, now[i].value});
  }
}

void require_counter(const std::string& name, const SourceLocation& location) {
  if (name == "ms" || name.ends_with("_ms")) {
    throw InputError(location, "a time cannot have a budget, since it differs from run to run")
        .with_hint("limit a counter, such as cost");
  }
  std::vector<std::string> names;
  for (const Metric& metric : metrics_of({})) names.emplace_back(metric.name);
  if (std::ranges::count(names, name) != 0) return;
  throw InputError(location, "there is no counter named '{}'", printable(name))
      .with_hint("{}", suggest(name, names));
}

/// Nothing if it is no amount.
std::optional<double> parse_amount(std::string_view text, bool is_relative) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number) || number < 0) return std::nullopt;
  const std::string_view unit = text.substr(end - text.data());
  if (is_relative) return unit == "%" ? std::optional(number) : std::nullopt;
  if (unit.empty()) return number;
  // Rounded, or 4.1M would be a little less than 4,100,000.
  if (unit == "k" || unit == "K") return std::round(number * 1e3);
  if (unit == "M") return std::round(number * 1e6);
  if (unit == "G") return std::round(number * 1e9);
  return std::nullopt;
}

/// Nothing if it names no pass.
std::optional<double> measure(const Budget& budget, const ProfileReport& report) {
  std::optional<Counters> sum;
  for (const PassProfile& pass : report.passes) {
    if (pass.name.find(budget.pass) == std::string::npos) continue;
    if (!sum) sum.emplace();
    *sum += pass.counters;
  }
  if (budget.pass.empty()) sum = report.totals;
  if (!sum) return std::nullopt;
  const std::vector<Metric> metrics = metrics_of(*sum);
  return std::ranges::find(metrics, budget.counter, &Metric::name)->value;
}

}  // namespace

std::vector<CostChange> compare_profiles(const ProfileReport& before, const ProfileReport& after) {
  const bool has_one_clock = before.backend == after.backend;
  std::vector<CostChange> changes;
  if (has_one_clock) changes.push_back({"", "ms", before.times.frame_ms, after.times.frame_ms});
  add_changes("", before.totals, after.totals, changes);

  const auto cost_of = [](const PassProfile& pass) {
    return static_cast<double>(pass.counters.cost());
  };
  profiler::PassPlaces places(before.passes);
  for (const PassProfile& pass : after.passes) {
    const std::optional<std::size_t> place = places.take(pass.name);
    if (!place) {
      changes.push_back({pass.name, "cost", std::nullopt, cost_of(pass)});
      continue;
    }
    const PassProfile& old = before.passes[*place];
    if (has_one_clock && old.ms && pass.ms && old.counters != pass.counters) {
      changes.push_back({pass.name, "ms", old.ms, pass.ms});
    }
    add_changes(pass.name, old.counters, pass.counters, changes);
  }
  profiler::PassPlaces kept(after.passes);
  for (const PassProfile& old : before.passes) {
    if (!kept.take(old.name)) changes.push_back({old.name, "cost", cost_of(old), std::nullopt});
  }
  return changes;
}

Budget Budget::parse(std::string_view text, const SourceLocation& location) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) {
    throw InputError(location, "the budget '{}' has no limit", printable(text))
        .with_hint("write it as in texel_fetches=20M, blur:cost=5M or cost=+10%");
  }
  Budget budget{.counter = std::string(text.substr(0, equals))};
  if (const std::size_t colon = budget.counter.rfind(':'); colon != std::string::npos) {
    budget.pass = budget.counter.substr(0, colon);
    budget.counter.erase(0, colon + 1);
  }
  require_counter(budget.counter, location);

  const std::string_view amount = text.substr(equals + 1);
  budget.is_relative = amount.starts_with('+');
  const auto limit = parse_amount(amount.substr(budget.is_relative ? 1 : 0), budget.is_relative);
  if (!limit) {
    throw InputError(location, "'{}' is no limit", printable(amount))
        .with_hint("write a number such as 5000, 20k, 2.5M or 1G, or a growth such as +10%");
  }
  budget.limit = *limit;
  return budget;
}

BudgetResult check_budget(const Budget& budget, const ProfileReport& report,
                          const ProfileReport* baseline) {
  require_counter(budget.counter, {});
  if (!report.counted_frame) throw InputError({}, "a budget needs a profile with counters");
  const std::optional<double> value = measure(budget, report);
  if (!value) {
    std::vector<std::string> names;
    names.reserve(report.passes.size());
    for (const PassProfile& pass : report.passes) names.push_back(pass.name);
    throw InputError({}, "a budget is for '{}', which is in no pass's name", printable(budget.pass))
        .with_hint("{}", suggest(budget.pass, names));
  }
  if (!budget.is_relative) return {budget, *value, budget.limit};
  if (baseline == nullptr) throw InputError({}, "a budget of growth needs an earlier profile");
  const double old = measure(budget, *baseline).value_or(0);
  return {budget, *value, old + old * budget.limit / 100};
}

}  // namespace ingot
