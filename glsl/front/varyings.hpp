// Which output of the vertex stage feeds each input of the fragment stage.
#pragma once

#include <optional>
#include <string>

#include "glsl/front/module.hpp"
#include "raster/program/source.hpp"

namespace ingot::glsl {

/// The type as GLSL spells it. Types that link have the same spelling.
std::string spell_type(const Module& module, Id id);

/// Interface blocks link by the block's name, whatever their instances are called.
const std::string& link_name(const Module& module, const Variable& variable);

/// Whether the fragment stage asks for Vulkan's rule, under which names do not count.
bool links_by_location(const ProgramSource& source);

struct VaryingMatch {
  /// Null if there is none. That is no fault for a legacy built-in, which then reads zero.
  const Variable* output = nullptr;
  /// At the input's first use.
  std::optional<InputError> fault;
};

VaryingMatch match_varying(const Module& vertex, const Module& fragment, const Variable& input,
                           bool by_location);

/// Under Vulkan's rule every input and output needs a location, whether or not it is used.
std::optional<InputError> missing_location(const Module& module, const Variable& variable);

}  // namespace ingot::glsl
