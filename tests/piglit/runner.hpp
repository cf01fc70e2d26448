// Runs a test's commands, as piglit's shader_runner does, on the JIT and on the oracle at once.
#pragma once

#include <string>

#include "tests/piglit/shader_test.hpp"

namespace ingot::piglit {

bool is_known(const Command& command);

/// Why the test fails, or empty. It passes if every probe holds on the JIT, and the oracle's
/// targets have the same bytes after every list of draws.
std::string run_shader_test(const ShaderTest& test);

}  // namespace ingot::piglit
