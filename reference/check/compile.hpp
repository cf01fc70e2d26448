// Compiles each distinct stage once, and links each distinct pair once, in parallel.
#pragma once

#include <cstddef>
#include <span>

#include "reference/check/builds.hpp"

namespace ingot::check {

struct CompileCounts {
  std::size_t stages = 0;
  std::size_t programs = 0;
};

CompileCounts compile_builds(std::span<const Build> builds, FindingList& findings);

}  // namespace ingot::check
