#include "glsl/front/compile.hpp"

#include <algorithm>

#include "glsl/front/compilation.hpp"
#include "raster/support/compile_watch.hpp"

namespace ingot::glsl {
namespace {

constexpr std::size_t max_listed_errors = 20;

}  // namespace

std::vector<std::uint32_t> compile_to_spirv(const ShaderSource& source, Stage stage) {
  const CompileWatch watch(locate(source.files, {}));
  Compilation compilation(source, stage);
  const std::vector<InputError>& errors = compilation.errors;
  if (errors.empty()) return std::move(compilation.words);
  throw errors.front().with_others(
      {errors.begin() + 1, errors.begin() + std::min(errors.size(), max_listed_errors)});
}

}  // namespace ingot::glsl
