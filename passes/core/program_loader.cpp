#include "passes/core/program_loader.hpp"

#include <string>
#include <utility>
#include <vector>

#include "passes/pack/shader_needs.hpp"

namespace ingot {
namespace {

std::optional<Origin> origin_of_program_file(const PackStack& packs, const CoreProgram& program) {
  if (!packs.game().has_program_files) return std::nullopt;
  return packs.origin_of(program.file_id().file("shaders/", ".json"));
}

LoadedCoreProgram load_from_program_file(Assets& assets, const CoreProgram& program) {
  ProgramFile file = load_program_file(assets, {program.file_id()});
  LoadedCoreProgram loaded{{program.name, file.vertex.id, file.fragment.id, file.defines,
                            program.attributes, file.samplers}};
  loaded.shaders = assets.shaders(file.vertex, file.fragment, file.defines);
  file.uniforms =
      settable_uniforms(std::move(file.uniforms), find_shader_needs(loaded.shaders->glsl.value()),
                        assets.warning_sink());
  for (const ProgramUniform& uniform : file.uniforms) loaded.uniforms.push_back(uniform.name);
  loaded.file = std::move(file);
  return loaded;
}

}  // namespace

LoadedCoreProgram load_core_program(Assets& assets, const CoreProgram& program) {
  if (origin_of_program_file(assets.packs(), program)) {
    return load_from_program_file(assets, program);
  }
  LoadedCoreProgram loaded{program};
  loaded.shaders = assets.shaders({program.vertex}, {program.fragment}, program.defines);
  if (assets.packs().game().dialect == GlslDialect::Vulkan) {
    std::vector<std::string> supplied = program.uniforms;
    supplied.insert(supplied.end(), program.samplers.begin(), program.samplers.end());
    require_supplied(
        find_shader_needs(loaded.shaders->glsl.value()), supplied,
        fmt::format("the '{}' pipeline of {}", program.name, program.fragment.short_name()));
  }
  return loaded;
}

bool is_replaced(const PackStack& packs, const CoreProgram& program) {
  return origin_of_program_file(packs, program) == Origin::Pack ||
         packs.origin_of(vertex_shader_file(program.vertex)) == Origin::Pack ||
         packs.origin_of(fragment_shader_file(program.fragment)) == Origin::Pack;
}

}  // namespace ingot
