// The words whose meaning depends on the version of GLSL.
#pragma once

#include <string_view>

#include "glsl/front/lexer.hpp"

namespace ingot::glsl {

/// For a qualifier or reserved word that some version or driver lets authors use as a name, the
/// first version that forbids it. 0 for other words.
int reserved_since(std::string_view word);

/// Whether such a word is a name here. A qualifier is followed by a type or another qualifier.
bool is_reserved_name(const Token& word, const Token& next);

/// The version that brought a numeric type that 110 lacks. 0 for other words.
int first_version_of_type(std::string_view word);

/// The version that brought a built-in function that 110 lacks. 0 for other words.
int first_version_of(std::string_view function);

/// Such as `texture` for `texture2D`. Other words stay.
std::string_view modern_function(std::string_view function);

}  // namespace ingot::glsl
