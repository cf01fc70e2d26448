#include "reference/gl/loose_layout.hpp"

#include "glsl/front/link.hpp"

namespace ingot::gl {
namespace {

/// Returns the word after the part's last. A sampler takes none.
std::size_t add_part(const glsl::Module& module, glsl::Id type_id, const std::string& name,
                     std::size_t word, std::map<std::string, std::size_t>& layout) {
  layout[name] = word;
  const glsl::Type& type = module.type(type_id);
  if (type.type_class == glsl::TypeClass::Struct) {
    for (const glsl::Member& member : type.members) {
      word = add_part(module, member.type, name + "." + member.name, word, layout);
    }
  } else if (type.type_class == glsl::TypeClass::Array) {
    for (std::uint32_t i = 0; i < type.length; ++i) {
      word = add_part(module, type.element, fmt::format("{}[{}]", name, i), word, layout);
    }
  } else if (type.kind != glsl::ScalarKind::Sampler) {
    word += type.size;
  }
  return word;
}

}  // namespace

std::map<std::string, std::size_t> loose_layout(const ProgramSource& source) {
  const glsl::LinkedProgram program = glsl::compile_and_link(source);
  std::map<std::string, std::size_t> layout;
  for (const glsl::Module* module : {&program.vertex.module, &program.fragment.module}) {
    for (const glsl::Variable& variable : module->globals()) {
      if (variable.storage != glsl::Storage::Uniform || !variable.used) continue;
      add_part(*module, variable.type, variable.name, 0, layout);
    }
  }
  return layout;
}

}  // namespace ingot::gl
