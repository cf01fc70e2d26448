// One profile against an earlier one, and against budgets.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/profile/profile.hpp"

namespace ingot {

struct CostChange {
  /// Empty for the whole frame.
  std::string pass;
  /// A `Metric`'s name, or "ms".
  std::string counter;
  /// Absent if that profile has no such pass.
  std::optional<double> before;
  std::optional<double> after;
};

/// Every counter that differs, the frame's first. Times come with them if both profiles are from
/// one back end. A pass that only one has gives one change, of its cost.
std::vector<CostChange> compare_profiles(const ProfileReport& before, const ProfileReport& after);

struct Budget {
  /// For the sum of the passes whose names hold this. Empty for the whole frame.
  std::string pass;
  /// A `Metric`'s name.
  std::string counter;
  double limit = 0;
  /// Whether `limit` is the percentage by which it may grow.
  bool is_relative = false;

  /// "[PASS:]COUNTER=LIMIT", where LIMIT is like 5000, 2.5M or +10%. Throws InputError.
  static Budget parse(std::string_view text, const SourceLocation& location = {});
};

struct BudgetResult {
  Budget budget;
  double value = 0;
  double most = 0;

  [[nodiscard]] bool passed() const { return value <= most; }
};

/// Throws InputError if it names no pass, or is relative with no `baseline`.
BudgetResult check_budget(const Budget& budget, const ProfileReport& report,
                          const ProfileReport* baseline = nullptr);

/// What the command found beyond the profile itself.
struct ProfileReview {
  /// Absent if there was nothing to compare with.
  std::optional<std::vector<CostChange>> changes;
  std::vector<BudgetResult> budgets;
};

}  // namespace ingot
