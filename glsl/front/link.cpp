#include "glsl/front/link.hpp"

#include <algorithm>
#include <optional>

#include "glsl/front/compile.hpp"
#include "glsl/front/legacy.hpp"
#include "glsl/front/uniforms.hpp"
#include "glsl/front/varyings.hpp"
#include "raster/support/compile_watch.hpp"
#include "raster/support/limits.hpp"

namespace ingot::glsl {
namespace {

void add_interpolations(const Module& module, Id id, const Decorations& decorations,
                        Interpolation mode, std::vector<Interpolation>& modes) {
  if (decorations.no_perspective) mode = Interpolation::NoPerspective;
  if (decorations.flat) mode = Interpolation::Flat;
  const Type& type = module.type(id);
  if (type.type_class == TypeClass::Scalar) modes.push_back(mode);
  for (std::uint32_t i = 0; i < type.length; ++i) {
    add_interpolations(module, type.element, {}, mode, modes);
  }
  for (const Member& member : type.members) {
    add_interpolations(module, member.type, member.decorations, mode, modes);
  }
}

/// Binds `count` scalars from `first_scalar` on to consecutive channels.
void bind(LinkedStage& stage, const Variable& variable, int channel, std::uint32_t first_scalar,
          std::uint32_t count) {
  if (!variable.used) return;
  auto& bindings = variable.storage == Storage::Input ? stage.inputs : stage.outputs;
  for (std::uint32_t scalar = first_scalar; scalar < first_scalar + count; ++scalar) {
    bindings.push_back(
        {variable.id, scalar, channel++, stage.module.kind_at(variable.type, scalar)});
  }
}

void bind(LinkedStage& stage, const Variable& variable, int channel) {
  bind(stage, variable, channel, 0, stage.module.type(variable.type).size);
}

std::optional<int> channel_of(std::optional<spv::BuiltIn> built_in) {
  using enum spv::BuiltIn;
  if (built_in == VertexId) return vertex_input::vertex_id;
  if (built_in == Position) return vertex_output::position;
  if (built_in == FragCoord) return fragment_input::frag_coord;
  if (built_in == FrontFacing) return fragment_input::front_facing;
  if (built_in == PrimitiveId) return fragment_input::primitive_id;
  if (built_in == FragDepth) return fragment_output::depth;
  return std::nullopt;
}

void bind_built_ins(LinkedStage& stage) {
  for (const Variable& variable : stage.module.globals()) {
    if (const auto channel = channel_of(variable.decorations.built_in)) {
      bind(stage, variable, *channel);
    }
    for (const Member& member : stage.module.type(variable.type).members) {
      if (const auto channel = channel_of(member.decorations.built_in)) {
        bind(stage, variable, *channel, member.first_scalar, stage.module.type(member.type).size);
      }
    }
  }
}

/// The author's own variables that the stage uses.
std::vector<Variable> used_variables(const Module& module, Storage storage) {
  std::vector<Variable> used = module.globals();
  std::erase_if(used, [&](const Variable& variable) {
    return variable.storage != storage || !variable.used || variable.decorations.built_in;
  });
  return used;
}

/// A matrix or an array takes one attribute for each column or element: `name[0]`, `name[1]`, ...
void bind_attributes(LinkedStage& vertex, std::vector<AttributeInput>& attributes) {
  const Module& module = vertex.module;
  for (const Variable& variable : used_variables(module, Storage::Input)) {
    const Type& type = module.type(variable.type);
    const Type& element = module.without_arrays(variable.type);
    const std::string name(source_of_input(variable.name, Stage::Vertex));
    const std::uint32_t components =
        element.type_class == TypeClass::Matrix ? element.size / element.length : element.size;
    check_limit(Limit::Attributes, attributes.size() + type.size / components,
                module.location(variable.first_use),
                fmt::format("with '{}', the shader", variable.name));
    for (std::uint32_t i = 0; i < type.size / components; ++i) {
      const int channel = vertex_input::attributes + 4 * static_cast<int>(attributes.size());
      bind(vertex, variable, channel, i * components, components);
      attributes.push_back({components == type.size ? name : fmt::format("{}[{}]", name, i),
                            type.kind != ScalarKind::Float});
    }
  }
}

void require_locations(const Module& module) {
  for (const Variable& variable : module.globals()) {
    if (auto fault = missing_location(module, variable)) throw std::move(*fault);
  }
}

void bind_varyings(LinkedProgram& program, bool by_location) {
  const Module& vertex = program.vertex.module;
  const Module& fragment = program.fragment.module;
  if (by_location) {
    require_locations(vertex);
    require_locations(fragment);
  }
  std::vector<Interpolation>& varyings = program.interface.varyings;
  for (const Variable& input : used_variables(fragment, Storage::Input)) {
    const std::string& name = link_name(fragment, input);
    const SourceLocation use = fragment.location(input.first_use);
    check_limit(Limit::Varyings, varyings.size() + fragment.type(input.type).size, use,
                fmt::format("with the varying '{}', the program", name));
    auto [output, fault] = match_varying(vertex, fragment, input, by_location);
    // Lenient drivers link an input that no output is named for, and public packs rely on it.
    if (output == nullptr && !(fault && by_location)) continue;
    if (fault) throw std::move(*fault);
    const auto first = static_cast<int>(varyings.size());
    bind(program.vertex, *output, vertex_output::varyings + first);
    bind(program.fragment, input, fragment_input::varyings + first);
    add_interpolations(fragment, input.type, input.decorations, Interpolation::Smooth, varyings);
  }
  program.vertex.output_channels = vertex_output::varyings + static_cast<int>(varyings.size());
}

/// Outputs without a location take the lowest free ones, in the order of their declaration.
/// Returns how many colours there are.
int bind_colors(LinkedStage& fragment) {
  const Module& module = fragment.module;
  std::vector<Variable> outputs = used_variables(module, Storage::Output);
  std::ranges::stable_partition(
      outputs, [](const Variable& output) { return output.decorations.location.has_value(); });
  std::vector<bool> taken;
  for (const Variable& output : outputs) {
    const Type& type = module.type(output.type);
    const std::uint32_t components = module.without_arrays(output.type).size;
    const std::uint32_t count = type.size / components;
    const auto is_taken = [&](std::uint32_t first) {
      taken.resize(std::max<std::size_t>(taken.size(), first + count));
      return std::count(taken.begin() + first, taken.begin() + first + count, true) > 0;
    };
    const auto refuse = [&](std::string_view problem, ErrorKind kind) {
      throw InputError(module.location(output.first_use), "the output '{}' {}", output.name,
                       problem)
          .with_hint("use up to {} float outputs, each at a location of its own", max_color_targets)
          .with_kind(kind);
    };
    std::uint32_t first = output.decorations.location.value_or(0);
    while (!output.decorations.location && is_taken(first)) ++first;
    if (type.kind != ScalarKind::Float)
      refuse("holds integers, but no colour target does", ErrorKind::Unsupported);
    if (first + count > max_color_targets)
      refuse("lies past the last colour target", ErrorKind::Unsupported);
    if (is_taken(first)) refuse("shares its location with another", ErrorKind::Wrong);
    for (std::uint32_t i = 0; i < count; ++i) {
      taken[first + i] = true;
      const int channel = fragment_output::colors + 4 * static_cast<int>(first + i);
      bind(fragment, output, channel, i * components, components);
    }
  }
  const auto colors = static_cast<int>(taken.size());
  fragment.output_channels = fragment_output::colors + 4 * colors;
  return colors;
}

}  // namespace

LinkedProgram link(const ProgramSource& source, std::span<const std::uint32_t> vertex_words,
                   std::span<const std::uint32_t> fragment_words) {
  const CompileWatch watch(locate(source.fragment.files, {}));
  LinkedProgram program{.vertex = {.module = Module(vertex_words, source.vertex.files)},
                        .fragment = {.module = Module(fragment_words, source.fragment.files)}};
  bind_built_ins(program.vertex);
  bind_built_ins(program.fragment);
  bind_uniforms(program.vertex, program.fragment.module);
  bind_uniforms(program.fragment, program.vertex.module);
  bind_attributes(program.vertex, program.interface.attributes);
  bind_varyings(program, links_by_location(source));
  program.interface.color_outputs = bind_colors(program.fragment);
  program.interface.discards = program.fragment.module.discards();
  program.interface.writes_depth =
      std::ranges::count(program.fragment.outputs, fragment_output::depth,
                         &ChannelBinding::channel) > 0;
  return program;
}

LinkedProgram compile_and_link(const ProgramSource& source) {
  const std::vector<std::uint32_t> vertex = compile_to_spirv(source.vertex, Stage::Vertex);
  return link(source, vertex, compile_to_spirv(source.fragment, Stage::Fragment));
}

}  // namespace ingot::glsl
