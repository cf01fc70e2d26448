#include "raster/support/error.hpp"

namespace ingot {

void InputError::compose() {
  text_ = location_.file;
  if (location_.line > 0) text_ += fmt::format(":{}", location_.line);
  if (location_.line > 0 && location_.column > 0) text_ += fmt::format(":{}", location_.column);
  if (!text_.empty()) text_ += ": ";
  text_ += "error: " + message_;
  if (!hint_.empty()) text_ += "\n  hint: " + hint_;
}

}  // namespace ingot
