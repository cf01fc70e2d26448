// What the author is told of a fault.
#pragma once

#include <cstdint>
#include <span>

#include "glsl/ir/fault_site.hpp"
#include "reference/check/finding.hpp"

namespace ingot::sanitizing {

/// All but the pass, place and count. `details` are as `glsl::ir::Fault` lists them.
Finding describe_fault(const glsl::ir::FaultSite& site, std::span<const std::uint32_t> details);

}  // namespace ingot::sanitizing
