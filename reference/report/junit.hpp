// Results as JUnit XML, which CI servers read.
#pragma once

#include <span>
#include <string>

#include "reference/report/report.hpp"

namespace ingot {

std::string junit_xml(std::span<const ReportRow> rows);

}  // namespace ingot
