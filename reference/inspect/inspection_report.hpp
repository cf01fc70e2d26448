// An inspection as text, as JSON and as a picture.
#pragma once

#include <string>

#include "reference/inspect/inspection.hpp"
#include "reference/report/json_value.hpp"

namespace ingot {

std::string inspection_text(const Inspection& inspection);

/// Adds its keys to an object.
void add_inspection(JsonValue& report, const Inspection& inspection);

/// The first area that the request names, or else the whole target. It holds the numbers that the
/// request reads: R32F for int24 and packed floats.
Texture inspected_image(const Inspection& inspection);

}  // namespace ingot
