#include "glsl/front/varyings.hpp"

#include <array>

#include "glsl/front/legacy.hpp"

namespace ingot::glsl {
namespace {

/// By name, unless that is empty, or else by explicit location.
const Variable* find_output(const Module& vertex, std::string_view name,
                            std::optional<std::uint32_t> location) {
  const Variable* found = nullptr;
  for (const Variable& output : vertex.globals()) {
    if (output.storage != Storage::Output) continue;
    if (!name.empty() && link_name(vertex, output) == name) return &output;
    if (location && location == output.decorations.location) found = &output;
  }
  return found;
}

}  // namespace

std::string spell_type(const Module& module, Id id) {
  static constexpr std::array scalars{"float", "int", "uint", "bool", "sampler"};
  static constexpr std::array prefixes{"", "i", "u", "b", ""};
  const Type& type = module.type(id);
  const auto kind = static_cast<std::size_t>(type.kind);
  switch (type.type_class) {
    case TypeClass::Vector:
      return fmt::format("{}vec{}", prefixes[kind], type.length);
    case TypeClass::Matrix:
      return fmt::format("mat{}x{}", type.length, type.size / type.length);
    case TypeClass::Array:
      return fmt::format("{}[{}]", spell_type(module, type.element), type.length);
    case TypeClass::Struct: {
      std::string text = "{";
      for (const Member& member : type.members) {
        text += fmt::format("{} {};", spell_type(module, member.type), member.name);
      }
      return text + "}";
    }
    default:
      return scalars[kind];
  }
}

const std::string& link_name(const Module& module, const Variable& variable) {
  const Type& type = module.without_arrays(variable.type);
  return type.decorations.is_block ? type.name : variable.name;
}

bool links_by_location(const ProgramSource& source) {
  return source.fragment.text.find("\n#pragma ingot link_by_location\n") != std::string::npos;
}

VaryingMatch match_varying(const Module& vertex, const Module& fragment, const Variable& input,
                           bool by_location) {
  const std::string& name = link_name(fragment, input);
  const auto& location = input.decorations.location;
  const bool ignores_name = by_location && location;
  const Variable* output =
      find_output(vertex, ignores_name ? "" : source_of_input(name, Stage::Fragment), location);
  if (output == nullptr && is_legacy(name, Stage::Fragment)) return {};

  const SourceLocation use = fragment.location(input.first_use);
  const std::string type = spell_type(fragment, input.type);
  const std::string vertex_file = vertex.location().file;
  const std::string fragment_file = fragment.location().file;
  if (output == nullptr && ignores_name) {
    return {
        .fault =
            InputError(
                use, "the input '{}' is at location {}, where the vertex stage, {}, has no output",
                name, *location, vertex_file)
                .with_hint("in this version of the game varyings match by location, not by name")};
  }
  if (output == nullptr) {
    return {.fault = InputError(use, "the input '{}' is not an output of the vertex stage, {}",
                                name, vertex_file)
                         .with_hint("declare and set `out {} {};` there, or stop reading it in {}",
                                    type, name, fragment_file)};
  }
  const std::string output_type = spell_type(vertex, output->type);
  if (output_type == type) return {.output = output};
  return {.output = output,
          .fault = InputError(use, "'{}' is {} in {}, but {} in {}", name, type, fragment_file,
                              output_type, vertex_file)
                       .with_hint("give it one type in both stages")};
}

std::optional<InputError> missing_location(const Module& module, const Variable& variable) {
  const bool is_interface =
      variable.storage == Storage::Input || variable.storage == Storage::Output;
  if (!is_interface || variable.decorations.built_in || variable.decorations.location ||
      module.without_arrays(variable.type).decorations.is_block) {
    return std::nullopt;
  }
  return InputError(module.location(variable.first_use), "'{}' has no location", variable.name)
      .with_hint("this version of the game needs `layout(location = N)` on each `in` and `out`");
}

}  // namespace ingot::glsl
