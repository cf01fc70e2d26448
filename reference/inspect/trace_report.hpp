// Traces as text and as JSON.
#pragma once

#include <string>

#include "reference/inspect/trace.hpp"
#include "reference/report/json_value.hpp"

namespace ingot {

std::string trace_text(const PixelTrace& trace);
std::string trace_text(const VertexTrace& trace);

/// These add their keys to an object.
void add_trace(JsonValue& report, const PixelTrace& trace);
void add_trace(JsonValue& report, const VertexTrace& trace);

}  // namespace ingot
