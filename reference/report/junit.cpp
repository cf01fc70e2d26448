#include "reference/report/junit.hpp"

#include <algorithm>
#include <string_view>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

/// One line, for an attribute or an element.
std::string xml_text(std::string_view line) {
  const std::string clean = printable(line);
  std::string text;
  for (std::string_view rest = clean; !rest.empty();) {
    const CodePoint next = first_code_point(rest).value();
    if (next.value == '<' || next.value == '>' || next.value == '&' || next.value == '"') {
      text += fmt::format("&#{};", static_cast<int>(next.value));
    } else if (next.value == 0xfffe || next.value == 0xffff) {
      text += "&#xfffd;";  // XML has no way to write these two.
    } else {
      text += rest.substr(0, next.size_bytes);
    }
    rest.remove_prefix(next.size_bytes);
  }
  return text;
}

std::string test_case_of(const ReportRow& row) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        xml_text(row.backend.empty() ? "ingot" : row.backend),
                                        xml_text(row.name), row.seconds);
  if (row.details.empty() && row.verdict == Verdict::Passed) return start + "/>\n";

  std::string body;
  for (const std::string& line : row.details) body += xml_text(line) + '\n';
  std::string element = "system-out";
  std::string attributes;
  if (row.verdict != Verdict::Passed) {
    element = row.verdict == Verdict::Failed ? "failure" : "error";
    attributes = fmt::format(R"( message="{}")", body.substr(0, body.find('\n')));
  }
  return fmt::format("{0}>\n      <{1}{2}>{3}</{1}>\n    </testcase>\n", start, element, attributes,
                     body);
}

}  // namespace

std::string junit_xml(std::span<const ReportRow> rows) {
  std::string cases;
  double seconds = 0;
  for (const ReportRow& row : rows) {
    cases += test_case_of(row);
    seconds += row.seconds;
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="ingot" tests="{}" failures="{}" errors="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     rows.size(), std::ranges::count(rows, Verdict::Failed, &ReportRow::verdict),
                     std::ranges::count(rows, Verdict::BadInput, &ReportRow::verdict), seconds,
                     cases);
}

}  // namespace ingot
