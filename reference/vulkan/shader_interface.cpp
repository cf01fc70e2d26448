#include "reference/vulkan/shader_interface.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <map>

namespace ingot::vulkan {
namespace {

using enum spv::Op;
using Source = VertexWord::Source;

/// The bits in each of a stage's input or output channels.
using Channels = std::map<int, Id>;

bool reads(const glsl::LinkedStage& stage, int channel) {
  return std::ranges::count(stage.inputs, channel, &glsl::ChannelBinding::channel) > 0;
}

VertexWord word_in_channel(const ProgramInterface& interface, int channel) {
  if (channel == vertex_input::vertex_id) return {Source::VertexId};
  const int place = channel - vertex_input::attributes;
  const AttributeInput& attribute = interface.attributes[place / 4];
  return {Source::Attribute, attribute.name, place % 4, attribute.is_integer};
}

class EntryPointWriter {
 public:
  EntryPointWriter(SpirvWriter& out, const glsl::LinkedProgram& program,
                   const ShaderInterface& interface)
      : out_(out), program_(program), interface_(interface) {}

  void write_vertex() {
    const std::vector<VertexWord>& layout = interface_.vertex_words;
    Words fetched;
    for (std::uint32_t location = 0; location * 4 < layout.size(); ++location) {
      const Id input = at_location(spv::StorageClass::Input, ScalarKind::UInt, location);
      std::ranges::copy(load4(input, ScalarKind::UInt), std::back_inserter(fetched));
    }
    const auto fetch = [&](const VertexWord& word) {
      const auto found = std::ranges::find(layout, word);
      return found == layout.end() ? 0 : fetched[found - layout.begin()];
    };
    Channels inputs;
    for (const glsl::ChannelBinding& input : program_.vertex.inputs) {
      const Id word = fetch(word_in_channel(program_.interface, input.channel));
      inputs[input.channel] =
          word != 0 ? word : load_built_in(spv::BuiltIn::VertexIndex, ScalarKind::Int);
    }

    Channels outputs = call_main(program_.vertex, inputs);
    outputs[vertex_output::varyings + primitive_id_scalar()] = fetch({Source::PrimitiveId});
    store_position(outputs);
    std::uint32_t location = 0;
    for (const auto& [interpolation, scalars] : interface_.varyings) {
      const ScalarKind kind = kind_of(interpolation);
      Words words(4, out_.word(0));
      for (std::size_t i = 0; i < scalars.size(); ++i) {
        words[i] = word_in(outputs, vertex_output::varyings + scalars[i]);
      }
      store4(at_location(spv::StorageClass::Output, kind, location++), kind, words);
    }
  }

  void write_fragment() {
    const Channels outputs = call_main(program_.fragment, load_fragment_inputs());
    for (int color = 0; color < program_.interface.color_outputs; ++color) {
      store4(at_location(spv::StorageClass::Output, ScalarKind::Float, color), ScalarKind::Float,
             four_from(outputs, fragment_output::colors + 4 * color));
    }
    if (!program_.interface.writes_depth) return;
    // Vulkan leaves a depth outside the range undefined.
    const Id depth = out_.from_word(outputs.at(fragment_output::depth), ScalarKind::Float);
    const Id clamped = out_.compute(
        OpExtInst, float_type(), {out_.library(), GLSLstd450NClamp, depth, number(0), number(1)});
    out_.write(OpStore, {built_in(spv::StorageClass::Output, float_type(), spv::BuiltIn::FragDepth),
                         clamped});
  }

 private:
  static ScalarKind kind_of(Interpolation interpolation) {
    return interpolation == Interpolation::Flat ? ScalarKind::UInt : ScalarKind::Float;
  }

  [[nodiscard]] int primitive_id_scalar() const {
    return static_cast<int>(program_.interface.varyings.size());
  }

  Id float_type() { return out_.vector_type(ScalarKind::Float); }

  Id number(float value) {
    return out_.constant(float_type(), OpConstant, {std::bit_cast<std::uint32_t>(value)});
  }

  Id word_in(const Channels& channels, int channel) {
    const auto found = channels.find(channel);
    return found == channels.end() ? out_.word(0) : found->second;
  }

  Words four_from(const Channels& channels, int first) {
    Words words(4);
    for (int i = 0; i < 4; ++i) words[i] = word_in(channels, first + i);
    return words;
  }

  Id at_location(spv::StorageClass storage, ScalarKind kind, std::uint32_t location) {
    const Id variable = out_.variable(storage, out_.vector_type(kind, 4));
    out_.decorate(variable, spv::Decoration::Location, {location});
    return variable;
  }

  Id built_in(spv::StorageClass storage, Id type, spv::BuiltIn which) {
    const Id variable = out_.variable(storage, type);
    out_.decorate(variable, spv::Decoration::BuiltIn, {operand(which)});
    return variable;
  }

  Id load_built_in(spv::BuiltIn which, ScalarKind kind) {
    const Id type = out_.vector_type(kind);
    const Id value = out_.compute(OpLoad, type, {built_in(spv::StorageClass::Input, type, which)});
    return out_.to_word(value, kind);
  }

  Words load4(Id variable, ScalarKind kind) {
    const Id vector = out_.compute(OpLoad, out_.vector_type(kind, 4), {variable});
    Words words(4);
    for (std::uint32_t i = 0; i < 4; ++i) {
      words[i] =
          out_.to_word(out_.compute(OpCompositeExtract, out_.vector_type(kind), {vector, i}), kind);
    }
    return words;
  }

  void store4(Id variable, ScalarKind kind, Words words) {
    for (Id& word : words) word = out_.from_word(word, kind);
    out_.write(OpStore,
               {variable, out_.compute(OpCompositeConstruct, out_.vector_type(kind, 4), words)});
  }

  /// Vulkan clips depth to [0, w], where OpenGL has [-w, w].
  void store_position(const Channels& outputs) {
    const Id is_zero_to_one = out_.new_id();
    out_.declare(OpSpecConstantFalse, {out_.vector_type(ScalarKind::Bool), is_zero_to_one});
    out_.decorate(is_zero_to_one, spv::Decoration::SpecId, {zero_to_one_constant});

    Words position = four_from(outputs, vertex_output::position);
    const Id z = out_.from_word(position[2], ScalarKind::Float);
    const Id w = out_.from_word(position[3], ScalarKind::Float);
    const Id sum = out_.compute(OpFAdd, float_type(), {z, w});
    const Id mean = out_.compute(OpFMul, float_type(), {sum, number(0.5F)});
    position[2] = out_.to_word(out_.compute(OpSelect, float_type(), {is_zero_to_one, z, mean}),
                               ScalarKind::Float);
    const Id variable = built_in(spv::StorageClass::Output, out_.vector_type(ScalarKind::Float, 4),
                                 spv::BuiltIn::Position);
    // Frames draw a mesh twice and test its depths for equality.
    out_.decorate(variable, spv::Decoration::Invariant);
    store4(variable, ScalarKind::Float, position);
  }

  Channels load_fragment_inputs() {
    Channels inputs;
    if (reads(program_.fragment, fragment_input::frag_coord)) {
      const Id variable = built_in(spv::StorageClass::Input, out_.vector_type(ScalarKind::Float, 4),
                                   spv::BuiltIn::FragCoord);
      int channel = fragment_input::frag_coord;
      for (const Id word : load4(variable, ScalarKind::Float)) inputs[channel++] = word;
    }
    if (reads(program_.fragment, fragment_input::front_facing)) {
      inputs[fragment_input::front_facing] =
          load_built_in(spv::BuiltIn::FrontFacing, ScalarKind::Bool);
    }
    std::uint32_t location = 0;
    for (const auto& [interpolation, scalars] : interface_.varyings) {
      const Id variable = at_location(spv::StorageClass::Input, kind_of(interpolation), location++);
      if (interpolation != Interpolation::Smooth) {
        out_.decorate(variable, interpolation == Interpolation::Flat
                                    ? spv::Decoration::Flat
                                    : spv::Decoration::NoPerspective);
      }
      const Words words = load4(variable, kind_of(interpolation));
      for (std::size_t i = 0; i < scalars.size(); ++i) {
        const bool is_id = scalars[i] == primitive_id_scalar();
        inputs[is_id ? fragment_input::primitive_id : fragment_input::varyings + scalars[i]] =
            words[i];
      }
    }
    return inputs;
  }

  Channels call_main(const glsl::LinkedStage& stage, const Channels& inputs) {
    const glsl::Module& module = stage.module;
    std::map<Id, Channels> scalars_by_input;
    for (const glsl::ChannelBinding& input : stage.inputs) {
      scalars_by_input[input.variable][static_cast<int>(input.scalar)] = inputs.at(input.channel);
    }
    for (const auto& entry : scalars_by_input) {
      const auto word_of = [&](std::uint32_t scalar, ScalarKind /*kind*/) {
        return word_in(entry.second, static_cast<int>(scalar));
      };
      out_.write(OpStore,
                 {entry.first, out_.assemble(module.type_of(entry.first).element, word_of)});
    }

    out_.compute(OpFunctionCall, out_.shared_type(OpTypeVoid), {module.entry().id});

    std::map<Id, Words> scalars_by_output;
    Channels outputs;
    for (const glsl::ChannelBinding& output : stage.outputs) {
      Words& scalars = scalars_by_output[output.variable];
      if (scalars.empty()) {
        const Id type = module.type_of(output.variable).element;
        out_.take_apart(type, out_.compute(OpLoad, out_.type(type), {output.variable}), scalars);
      }
      outputs[output.channel] = scalars[output.scalar];
    }
    return outputs;
  }

  SpirvWriter& out_;
  const glsl::LinkedProgram& program_;
  const ShaderInterface& interface_;
};

}  // namespace

ShaderInterface::ShaderInterface(const glsl::LinkedProgram& program) {
  const bool needs_primitive_id = reads(program.fragment, fragment_input::primitive_id);
  for (const glsl::ChannelBinding& input : program.vertex.inputs) {
    const VertexWord word = word_in_channel(program.interface, input.channel);
    if (word.source == Source::Attribute || needs_primitive_id) vertex_words.push_back(word);
  }
  std::vector<Interpolation> scalars = program.interface.varyings;
  if (needs_primitive_id) {
    vertex_words.push_back({Source::PrimitiveId});
    scalars.push_back(Interpolation::Flat);
  }
  for (int scalar = 0; scalar < std::ssize(scalars); ++scalar) {
    const auto open = std::ranges::find_if(varyings, [&](const Varying& varying) {
      return varying.interpolation == scalars[scalar] && varying.scalars.size() < 4;
    });
    Varying& varying =
        open != varyings.end() ? *open : varyings.emplace_back(Varying{scalars[scalar]});
    varying.scalars.push_back(scalar);
  }
}

Id write_entry_point(SpirvWriter& out, const glsl::LinkedProgram& program,
                     const ShaderInterface& interface) {
  const Id entry = out.new_id();
  out.begin_function(entry, out.shared_type(OpTypeVoid), {}, {});
  out.write(OpLabel, {out.new_id()});
  EntryPointWriter writer(out, program, interface);
  if (out.module().stage() == glsl::Stage::Vertex) {
    writer.write_vertex();
  } else {
    writer.write_fragment();
  }
  out.write(OpReturn);
  out.write(OpFunctionEnd);
  return entry;
}

}  // namespace ingot::vulkan
