// Which of piglit's shader tests are within Ingot's scope.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tests/piglit/shader_test.hpp"

namespace ingot::piglit {

/// The tests of the language up to GLSL 3.30, by their paths within piglit's folder, sorted.
std::vector<std::string> candidate_names(const std::filesystem::path& folder);

/// Absent if the test needs another stage, a command that the runner lacks, or OpenGL's own state.
std::optional<ShaderTest> load_if_eligible(const std::filesystem::path& folder,
                                           const std::string& name);

}  // namespace ingot::piglit
