#include "reference/profile/tables.hpp"

#include <algorithm>
#include <cmath>

#include "passes/pack/text.hpp"

namespace ingot::profiler {
namespace {

using Row = std::vector<std::string>;

std::string count_cell(std::uint64_t count) { return count == 0 ? "-" : abridged(count); }

Row cost_headings(const ProfileReport& report) {
  Row row{report.is_timed_by_driver ? "driver ms" : "CPU ms"};
  if (!report.counted_frame) return row;
  row.insert(row.end(), {"vertices", "drawn", "culled", "shaded", "overdraw", "ops", "fetches",
                         "trips", "diverge", "read", "written", "target"});
  return row;
}

Row cost_cells(const ProfileReport& report, std::optional<double> ms, const Counters& is) {
  Row row{ms ? fmt::format("{:.3f}", *ms) : "-"};
  if (!report.counted_frame) return row;
  const auto bytes = [](std::uint64_t n) { return n == 0 ? "-" : abridged(n) + "B"; };
  row.insert(row.end(), {count_cell(is.vertices), count_cell(is.triangles_drawn),
                         count_cell(is.triangles_culled), count_cell(is.fragments_shaded),
                         is.pixels == 0 ? "-" : fmt::format("{:.2f}", is.overdraw()),
                         count_cell(is.operations), count_cell(is.texel_fetches),
                         count_cell(is.loop_trips), count_cell(is.divergent_branches),
                         bytes(is.bytes_read), bytes(is.bytes_written), bytes(is.target_bytes)});
  return row;
}

void add_group_rows(const ProfileReport& report, std::span<const CostGroup> groups,
                    std::vector<std::string> path, Table& table) {
  const std::string indent(2 * path.size(), ' ');
  path.emplace_back();
  for (const auto& [total, chunks, parts] : groups) {
    path.back() = total.name;
    Row& row =
        table.rows.emplace_back(cost_cells(report, total.ms, counters_of_group(report, path)));
    row.push_back(chunks ? fmt::format("{}/{}", chunks->drawn, chunks->drawn + chunks->culled)
                         : "");
    row.push_back(indent + total.name);
    add_group_rows(report, parts, path, table);
  }
}

/// From the folder of shaders on, which is enough to find it by.
std::string place_of(const SourceLocation& location) {
  constexpr std::string_view folder = "/shaders/";
  const std::size_t at = location.file.rfind(folder);
  const bool is_marked = at != std::string::npos && location.file.starts_with("<built-in>");
  return fmt::format("{}{}:{}", is_marked ? "<built-in> " : "",
                     location.file.substr(at == std::string::npos ? 0 : at + folder.size()),
                     location.line);
}

std::string growth_of(const CostChange& change) {
  if (!change.before) return "added";
  if (!change.after) return "removed";
  if (*change.before == 0) return "";
  return fmt::format("{:+.1f}%", (*change.after / *change.before - 1) * 100);
}

std::string pass_or_frame(const std::string& pass) {
  return pass.empty() ? "frame" : printable(pass);
}

}  // namespace

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string abridged(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  auto value = static_cast<double>(number) / 1000;
  std::string_view units = "kMGTPE";
  for (; value >= 999.5; value /= 1000) units.remove_prefix(1);
  int decimals = value < 99.95 ? 1 : 0;
  if (value < 9.995) decimals = 2;
  return fmt::format("{:.{}f}{}", value, decimals, units.front());
}

std::string figure(double value) {
  const bool is_count = value == std::floor(value) && value >= 0 && value < 0x1p63;
  return is_count ? grouped(static_cast<std::uint64_t>(value)) : fmt::format("{:.3f}", value);
}

Table pass_table(const ProfileReport& report) {
  Table table{cost_headings(report)};
  table.headings.emplace_back("pass");
  for (const PassProfile& pass : report.passes) {
    table.rows.emplace_back(cost_cells(report, pass.ms, pass.counters))
        .push_back(printable(pass.name));
  }
  if (report.counted_frame) {
    std::optional<double> ms;
    for (const PassProfile& pass : report.passes) {
      if (pass.ms) ms = ms.value_or(0) + *pass.ms;
    }
    table.rows.emplace_back(cost_cells(report, ms, report.totals)).emplace_back("all passes");
  }
  return table;
}

Table stage_table(const ProfileReport& report) {
  Table table{cost_headings(report)};
  table.headings.insert(table.headings.end(), {"chunks", "stage, renderer, chunk pass"});
  add_group_rows(report, report.times.stages, {}, table);
  return table;
}

Table line_table(std::span<const LineCost> lines, std::size_t most, std::uint64_t whole_cost) {
  Table table{{"cost", "ops", "fetches", "trips", "diverge", "line", "source"}, 2};
  for (const auto& [location, text, is] : lines.first(std::min(most, lines.size()))) {
    const double share = static_cast<double>(is.cost()) /
                         static_cast<double>(std::max<std::uint64_t>(whole_cost, 1));
    table.rows.push_back({fmt::format("{:.1f}%", 100 * share), count_cell(is.operations),
                          count_cell(is.texel_fetches), count_cell(is.loop_trips),
                          count_cell(is.divergent_branches), place_of(location), text});
  }
  return table;
}

Table change_table(std::span<const CostChange> changes) {
  Table table{{"before", "after", "change", "counter", "pass"}, 2};
  const auto side = [](std::optional<double> value) { return value ? figure(*value) : "-"; };
  for (const CostChange& change : changes) {
    table.rows.push_back({side(change.before), side(change.after), growth_of(change),
                          change.counter, pass_or_frame(change.pass)});
  }
  return table;
}

Table budget_table(std::span<const BudgetResult> results) {
  Table table{{"value", "limit", "verdict", "counter", "pass"}, 3};
  for (const BudgetResult& result : results) {
    const bool is_ratio = result.budget.counter == "overdraw";
    table.rows.push_back({figure(result.value),
                          figure(is_ratio ? result.most : std::floor(result.most)),
                          result.passed() ? "within" : "OVER", result.budget.counter,
                          pass_or_frame(result.budget.pass)});
  }
  return table;
}

std::vector<std::string> summary_of(const ProfileReport& report) {
  const Profile& times = report.times;
  std::vector<std::string> sentences{
      fmt::format("{:.3f} ms a frame (median of {}), on {}", times.frame_ms, times.frames - 1,
                  printable(report.backend)),
      fmt::format("{:.3f} ms for the first, with compilation", times.first_frame_ms),
      report.is_timed_by_driver
          ? "Passes are timed by that driver, and frames by the clock on the CPU."
          : "These times are the CPU's, and say little about a GPU's."};
  if (report.counted_frame) {
    sentences.back() += fmt::format(" Counters are of frame {}, and the same on every machine.",
                                    *report.counted_frame);
  }
  return sentences;
}

}  // namespace ingot::profiler
