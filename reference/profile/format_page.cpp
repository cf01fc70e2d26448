#include <algorithm>

#include "passes/pack/text.hpp"
#include "reference/profile/formats.hpp"
#include "reference/profile/tables.hpp"
#include "reference/report/html.hpp"

namespace ingot {
namespace {

constexpr std::string_view page_style =
#include "page_style.inc"
    ;

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"';
    html += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return html;
}

struct RowExtras {
  /// From 0 to 1: the length of a bar behind the first cell.
  double share = 0;
  /// Where the last cell leads.
  std::string link;
};

std::string table_html(const profiler::Table& table, std::span<const RowExtras> extras = {},
                       std::string_view kind = "") {
  const auto row_html = [&](std::string_view tag, std::span<const std::string> cells,
                            const RowExtras& extra) {
    std::string html = fmt::format(R"(<tr style="--share: {:.1f}%">)", 100 * extra.share);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::string cell = escaped(cells[i]);
      if (i + 1 == cells.size() && !extra.link.empty()) {
        cell = fmt::format(R"(<a href="{}">{}</a>)", extra.link, cell);
      }
      const bool is_text = i + table.text_columns >= cells.size();
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, is_text ? R"( class="text")" : "", cell);
    }
    return html + "</tr>\n";
  };
  std::string html =
      fmt::format(R"(<div class="table {}"><table>)", kind) + row_html("th", table.headings, {});
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    html += row_html("td", table.rows[i], i < extras.size() ? extras[i] : RowExtras{});
  }
  return html + "</table></div>\n";
}

std::string hot_lines_html(std::span<const LineCost> lines, std::size_t most,
                           std::uint64_t whole_cost) {
  if (lines.empty() || most == 0 || whole_cost == 0) return {};
  std::vector<RowExtras> extras;
  for (const LineCost& line : lines.first(std::min(most, lines.size()))) {
    extras.push_back({static_cast<double>(line.counters.cost()) / static_cast<double>(whole_cost)});
  }
  return table_html(profiler::line_table(lines, most, whole_cost), extras, "lines");
}

bool has_section(const PassProfile& pass) { return pass.counters.triangles != 0; }

std::string overview_html(const ProfileReport& report) {
  double most_ms = 1e-9;
  for (const PassProfile& pass : report.passes) most_ms = std::max(most_ms, pass.ms.value_or(0));
  std::vector<RowExtras> extras;
  extras.reserve(report.passes.size());
  for (const PassProfile& pass : report.passes) {
    extras.push_back({pass.ms.value_or(0) / most_ms,
                      has_section(pass) ? fmt::format("#pass-{}", extras.size()) : ""});
  }
  return table_html(profiler::pass_table(report), extras);
}

std::string waste_html(std::span<const Finding> waste) {
  std::string html = "<ul>\n";
  for (const Finding& finding : waste) {
    const auto& [file, line, column] = finding.location;
    html += fmt::format("<li>{}<small>{}{}</small></li>\n", escaped(finding.message),
                        file.empty() ? "" : escaped(fmt::format("{}:{}: ", file, line)),
                        escaped(finding.hint));
  }
  return html + "</ul>\n";
}

std::string heat_map_html(const std::optional<HeatMap>& map) {
  if (!map) return "<p><small>No heat map</small></p>\n";
  std::string colors;
  for (const auto& [red, green, blue] : heat_colors) {
    colors += fmt::format(", rgb({} {} {})", red, green, blue);
  }
  return fmt::format(
      R"html(<figure><img alt="Cost of each pixel" src="data:image/png;base64,{}">
<figcaption>{}x{}, cost of a pixel: 0<i style="background: linear-gradient(to right{})"></i>{}
</figcaption></figure>
)html",
      to_base64(map->png), map->width, map->height, colors, profiler::grouped(map->most_cost));
}

std::string section_html(std::size_t index, const PassProfile& pass, std::size_t most_lines) {
  std::string html = fmt::format("<section id=\"pass-{}\"><h3>{}</h3>\n{}<dl>", index,
                                 escaped(pass.name), heat_map_html(pass.heat_map));
  for (const auto& [name, value] : metrics_of(pass.counters)) {
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", name, profiler::figure(value));
  }
  return html + "</dl>" + hot_lines_html(pass.lines, most_lines, pass.counters.cost()) +
         "</section>\n";
}

}  // namespace

std::string profile_page(std::string_view title, const ProfileReport& report,
                         const ProfileReview& review, std::size_t most_lines) {
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Profile of {0}</title>
<style>
{1}</style></head><body>
<h1>Profile of {0}</h1>
)",
                                 escaped(title), page_style);
  for (const std::string& sentence : profiler::summary_of(report)) {
    html += "<p>" + escaped(sentence) + "</p>\n";
  }
  const auto add = [&](std::string_view heading, const std::string& body) {
    if (!body.empty()) html += fmt::format("<h2>{}</h2>\n{}", heading, body);
  };
  if (!review.budgets.empty()) add("Budgets", table_html(profiler::budget_table(review.budgets)));
  if (review.changes) add("Changes", table_html(profiler::change_table(*review.changes)));
  if (!report.waste.empty()) add("Waste", waste_html(report.waste));
  if (!report.times.stages.empty()) add("Stages", table_html(profiler::stage_table(report)));
  add("Passes", overview_html(report));
  add("Hot lines", hot_lines_html(report.lines, most_lines, report.totals.cost()));
  std::string sections;
  for (std::size_t i = 0; i < report.passes.size(); ++i) {
    if (has_section(report.passes[i])) sections += section_html(i, report.passes[i], most_lines);
  }
  add("Pass by pass", sections);
  return html + "</body></html>\n";
}

}  // namespace ingot
