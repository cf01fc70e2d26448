#include "glsl/front/compile.hpp"

#include <algorithm>

#include "glsl/front/compilation.hpp"
#include "glsl/front/glslang_driver.hpp"

namespace ingot::glsl {
namespace {

/// Rises with every change in this folder that can change the words.
constexpr int recipe_revision = 3;

constexpr std::size_t max_listed_errors = 20;

}  // namespace

std::vector<std::uint32_t> compile_to_spirv(const ShaderSource& source, Stage stage) {
  Compilation compilation(source, stage);
  const std::vector<InputError>& errors = compilation.errors;
  if (errors.empty()) return std::move(compilation.words);
  throw errors.front().with_others(
      {errors.begin() + 1, errors.begin() + std::min(errors.size(), max_listed_errors)});
}

std::string compiler_version() {
  return fmt::format("glslang {}, recipe {}", glslang_version(), recipe_revision);
}

}  // namespace ingot::glsl
