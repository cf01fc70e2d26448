#include "reference/report/junit.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "raster/support/utf8.hpp"

namespace ingot {
namespace {

void set_attribute(pugi::xml_node element, const char* name, const auto& value) {
  element.append_attribute(name) = printable(fmt::format("{}", value)).c_str();
}

void set_time(pugi::xml_node element, double seconds) {
  set_attribute(element, "time", fmt::format("{:.3f}", seconds));
}

void describe_test_case(pugi::xml_node test_case, const ReportRow& row) {
  set_attribute(test_case, "classname", row.backend.empty() ? "ingot" : row.backend);
  set_attribute(test_case, "name", row.name);
  set_time(test_case, row.seconds);
  std::string body;
  for (const std::string& line : row.details) body += printable(line) + '\n';
  if (row.verdict != Verdict::Passed) {
    const pugi::xml_node fault =
        test_case.append_child(row.verdict == Verdict::Failed ? "failure" : "error");
    set_attribute(fault, "message", body.substr(0, body.find('\n')));
    fault.text() = body.c_str();
  } else if (!body.empty()) {
    test_case.append_child("system-out").text() = body.c_str();
  }
}

}  // namespace

std::string junit_xml(std::span<const ReportRow> rows) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  set_attribute(suite, "name", "ingot");
  set_attribute(suite, "tests", rows.size());
  set_attribute(suite, "failures", std::ranges::count(rows, Verdict::Failed, &ReportRow::verdict));
  set_attribute(suite, "errors", std::ranges::count(rows, Verdict::BadInput, &ReportRow::verdict));
  double seconds = 0;
  for (const ReportRow& row : rows) {
    describe_test_case(suite.append_child("testcase"), row);
    seconds += row.seconds;
  }
  set_time(suite, seconds);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace ingot
