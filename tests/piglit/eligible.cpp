#include "tests/piglit/eligible.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "tests/piglit/runner.hpp"

namespace ingot::piglit {
namespace {

namespace fs = std::filesystem;

/// Without their subfolders, unless the name ends in a slash.
constexpr auto folders_in_scope = std::to_array<std::string_view>({
    "generated_tests/spec/arb_shader_bit_encoding/execution/",
    "generated_tests/spec/arb_shading_language_packing/execution/",
    "generated_tests/spec/glsl-1.10/execution/built-in-functions",
    "generated_tests/spec/glsl-1.10/execution/variable-indexing",
    "generated_tests/spec/glsl-1.20/execution/",
    "generated_tests/spec/glsl-1.30/execution/built-in-functions",
    "generated_tests/spec/glsl-1.30/execution/uniform-initializer",
    "generated_tests/spec/glsl-1.40/execution/built-in-functions",
    "generated_tests/spec/glsl-1.50/execution/built-in-functions",
    "generated_tests/spec/glsl-3.30/execution/built-in-functions",
    "tests/shaders/",
    "tests/spec/arb_shader_bit_encoding/",
    "tests/spec/arb_shading_language_420pack/execution",
    "tests/spec/arb_uniform_buffer_object/",
    "tests/spec/gl-3.1",
    "tests/spec/glsl-1.10/",
    "tests/spec/glsl-1.20/",
    "tests/spec/glsl-1.30/",
    "tests/spec/glsl-1.40/uniform_buffer",
    "tests/spec/glsl-1.50/execution",
    "tests/spec/glsl-3.30/execution",
    "tests/spec/scope_limits_in_loop",
});

/// Lighting, clip planes, a driver's limits and the like.
constexpr auto words_out_of_scope =
    std::to_array<std::string_view>({"gl_BackColor", "gl_Clip", "gl_LightSource", "gl_Max",
                                     "gl_NormalMatrix", "gl_SecondaryColor"});

/// Stress tests of a driver's compiler and linker, and tests of what GLSL leaves undefined.
constexpr auto names_out_of_scope = std::to_array<std::string_view>(
    {"-explosion", "glsl-1.20/linker/", "primitive-id-no-gs", "/array_bounds/", "-bounds-access/",
     "fs-loop-unrolled-divide-by-zero"});

bool has_any(std::string_view text, std::span<const std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](auto part) { return text.find(part) != std::string::npos; });
}

}  // namespace

std::vector<std::string> candidate_names(const fs::path& folder) {
  std::vector<std::string> names;
  for (const std::string_view part : folders_in_scope) {
    for (fs::recursive_directory_iterator entry(folder / part), end; entry != end; ++entry) {
      if (!part.ends_with('/')) entry.disable_recursion_pending();
      const fs::path& path = entry->path();
      // Geometry shaders' tests are many, so they are not even read.
      if (path.extension() == ".shader_test" && !path.filename().string().starts_with("gs-")) {
        names.push_back(path.lexically_relative(folder).generic_string());
      }
    }
  }
  std::ranges::sort(names);
  return names;
}

std::optional<ShaderTest> load_if_eligible(const fs::path& folder, const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(folder / name).rdbuf();
  if (has_any(name, names_out_of_scope) || has_any(text.view(), words_out_of_scope)) {
    return std::nullopt;
  }
  std::optional<ShaderTest> test = parse_shader_test(name, text.str());
  return test && std::ranges::all_of(test->commands, is_known) ? test : std::nullopt;
}

}  // namespace ingot::piglit
