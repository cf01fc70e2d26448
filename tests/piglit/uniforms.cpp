#include "tests/piglit/uniforms.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "glsl/front/varyings.hpp"

namespace ingot::piglit {
namespace {

/// The first scalar of the part of a value that a path such as `[1].m` names.
std::optional<std::uint32_t> scalar_at(const glsl::Module& module, glsl::Id type_id,
                                       std::string_view path) {
  if (path.empty()) return 0;
  const glsl::Type& type = module.type(type_id);
  const std::size_t end = std::min(path.find_first_of(".[", 1), path.size());
  const std::string step(path.substr(1, end - 1));
  glsl::Member part{.type = type.element};
  if (path[0] == '[') {
    const auto index = static_cast<std::uint32_t>(std::stoi(step));
    if (index >= type.length) return std::nullopt;
    part.first_scalar = index * module.type(type.element).size;
  } else {
    const auto member = std::ranges::find(type.members, step, &glsl::Member::name);
    if (member == type.members.end()) return std::nullopt;
    part = *member;
  }
  const auto inner = scalar_at(module, part.type, path.substr(end));
  return inner ? std::optional(part.first_scalar + *inner) : std::nullopt;
}

std::optional<std::uint32_t> find_scalar(const glsl::Module& module, const glsl::Variable& uniform,
                                         std::string_view name) {
  // The members of a block with no instance name are global names.
  if (uniform.name.empty()) return scalar_at(module, uniform.type, fmt::format(".{}", name));
  const std::string_view root = name.substr(0, name.find_first_of(".["));
  if (root != glsl::link_name(module, uniform)) return std::nullopt;
  return scalar_at(module, uniform.type, name.substr(root.size()));
}

/// `first` counts in the stage's own words.
void store_words(const glsl::LinkedStage& stage, std::uint32_t first,
                 std::span<const std::uint32_t> words, Uniforms& uniforms) {
  for (const glsl::UniformSource& source : stage.uniform_sources) {
    for (const auto& word : source.words) {
      if (word.to < first || word.to >= first + words.size()) continue;
      // The words that the test does not set keep their initialisers.
      std::vector<std::uint32_t>& supplied = uniforms[source.name];
      const std::size_t known = supplied.size();
      for (const auto& other : source.words) {
        if (other.from < known) continue;
        supplied.resize(std::max<std::size_t>(supplied.size(), other.from + 1));
        supplied[other.from] = stage.default_uniform_words[other.to];
      }
      supplied[word.from] = words[word.to - first];
    }
  }
}

}  // namespace

void set_uniform(const glsl::LinkedProgram& program, std::string_view name,
                 std::span<const std::uint32_t> words, Uniforms& uniforms) {
  bool is_declared = false;
  for (const glsl::LinkedStage* stage : {&program.vertex, &program.fragment}) {
    for (const glsl::Variable& variable : stage->module.globals()) {
      if (variable.storage != glsl::Storage::Uniform) continue;
      const auto scalar = find_scalar(stage->module, variable, name);
      if (!scalar) continue;
      is_declared = true;
      const auto bound =
          std::ranges::find(stage->uniforms, variable.id, &glsl::UniformBinding::variable);
      if (bound == stage->uniforms.end()) continue;
      store_words(*stage, bound->first_word + *scalar, words, uniforms);
    }
  }
  if (!is_declared) throw InputError({}, "no stage declares the uniform '{}'", name);
}

}  // namespace ingot::piglit
