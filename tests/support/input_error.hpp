// Checking what a user is told about bad input.
#pragma once

#include <string>

#include "raster/support/error.hpp"

namespace ingot {

/// The whole text of the InputError that `action` throws, or "no error".
template <class Action>
std::string error_from(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace ingot
