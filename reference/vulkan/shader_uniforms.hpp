// A stage's uniforms and samplers in Vulkan's terms.
//
// Vulkan has no loose uniforms, and no samplers within structs. So all the uniforms lie in one
// buffer, as `glsl::uniform_words` packs them, and a pointer to one becomes the index of its first
// word. A sampler's value is its index too, and a lookup chooses the descriptor by it.
#pragma once

#include <map>
#include <vector>

#include "glsl/front/link.hpp"
#include "reference/vulkan/spirv_writer.hpp"

namespace ingot::vulkan {

/// The size of the stage's uniform buffer: whole vec4s, and never none.
std::uint32_t uniform_buffer_words(const glsl::LinkedStage& stage);

class ShaderUniforms {
 public:
  /// Declares the buffer at `first_binding`, and the stage's samplers at the bindings after it.
  ShaderUniforms(SpirvWriter& out, const glsl::LinkedStage& stage, std::uint32_t first_binding);

  /// Whether a function's parameter points to a uniform, as it does if it holds a sampler.
  bool take_parameter(Id parameter);
  /// Writes the instruction if it concerns a uniform or a sampler.
  bool translate(const glsl::Instruction& instruction);
  /// Call after the module's own functions.
  void write_functions();

 private:
  /// The index `offset`, plus a value that is computed unless it is 0.
  struct Address {
    std::uint32_t offset = 0;
    Id computed = 0;
  };
  struct Descriptor {
    glsl::SamplerType type;
    Id image_type;
    /// Of the variable's value, which for a buffer is the image.
    Id value_type;
    Id variable;
  };
  /// A lookup through a sampler that is not known, with the operands that are not constants.
  struct Dispatch {
    Id function;
    glsl::Instruction lookup;
    std::vector<std::size_t> arguments;
  };

  void declare_buffer(std::uint32_t words, std::uint32_t binding);
  Descriptor declare_sampler(const glsl::SamplerType& type, std::uint32_t binding);
  void bind(Id variable, std::uint32_t binding);

  Id index_of(const Address& address);
  Id load_word(const Address& address);
  Id translate_chain(const glsl::Instruction& chain);
  Id translate_load(const glsl::Instruction& load);
  Id translate_lookup(const glsl::Instruction& lookup);
  Id look_up(const glsl::Instruction& lookup, const Descriptor& descriptor);
  void write_function(const Dispatch& dispatch);

  SpirvWriter& out_;
  const glsl::Module& module_;
  Id buffer_ = 0;
  /// Of pointers to uniforms, and of the samplers loaded through them.
  std::map<Id, Address> addresses_;
  /// By the index of the sampler's word.
  std::map<std::uint32_t, Descriptor> descriptors_;
  std::vector<Dispatch> dispatches_;
};

}  // namespace ingot::vulkan
