// Doubts about input that still has one clear meaning. Library code reports them; it never prints.
#pragma once

#include <functional>
#include <string>

#include "raster/support/error.hpp"

namespace ingot {

struct Warning {
  SourceLocation location;
  /// A stable name for tools, such as "json-comment".
  std::string code;
  std::string message;
};

using WarningSink = std::function<void(const Warning&)>;

inline void ignore_warning(const Warning& /*warning*/) {}

/// "file:line:column: warning: message", with the parts of the location that are known.
std::string to_string(const Warning& warning);

}  // namespace ingot
