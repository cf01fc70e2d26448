// A profile's figures as tables of words, which the terminal and the page both show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "reference/profile/comparison.hpp"

namespace ingot::profiler {

struct Table {
  std::vector<std::string> headings;
  /// This many columns at the end hold text, and the others figures.
  std::size_t text_columns = 1;
  std::vector<std::vector<std::string>> rows;
};

/// "1,234,567".
std::string grouped(std::uint64_t number);
/// "1.23M".
std::string abridged(std::uint64_t number);
/// Grouped if it is whole, and otherwise with three decimals.
std::string figure(double value);

/// A row for each pass, in order, then one for the frame if it was counted.
Table pass_table(const ProfileReport& report);
/// For a voxel scenario: by stage, renderer and chunk pass.
Table stage_table(const ProfileReport& report);
/// Shares are of `whole_cost`.
Table line_table(std::span<const LineCost> lines, std::size_t most, std::uint64_t whole_cost);
Table change_table(std::span<const CostChange> changes);
Table budget_table(std::span<const BudgetResult> results);

/// Sentences on the frame's time, and on whose time it is.
std::vector<std::string> summary_of(const ProfileReport& report);

}  // namespace ingot::profiler
