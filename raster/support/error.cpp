#include "raster/support/error.hpp"

#include "raster/support/utf8.hpp"

namespace ingot {

InputError InputError::with_kind(ErrorKind kind) const {
  InputError blamed = *this;
  blamed.kind_ = kind;
  return blamed;
}

InputError InputError::with_others(std::vector<InputError> others) const {
  InputError joined = *this;
  joined.others_ = std::move(others);
  joined.compose();
  return joined;
}

void InputError::compose() {
  text_ = printable(location_.file);
  if (location_.line > 0) text_ += fmt::format(":{}", location_.line);
  if (location_.line > 0 && location_.column > 0) text_ += fmt::format(":{}", location_.column);
  if (!text_.empty()) text_ += ": ";
  text_ += "error: " + message_;
  for (const InputError& other : others_) {
    text_ += '\n' + other.text_.substr(0, other.text_.find("\n  hint: "));
  }
  if (!hint_.empty()) text_ += "\n  hint: " + hint_;
}

}  // namespace ingot
