// What enters and leaves a stage in Vulkan's terms. The author's inputs and outputs become plain
// globals, and a new entry point fills them, calls `main` and passes the results on. Linking by
// name so needs nothing of the driver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glsl/front/link.hpp"
#include "reference/vulkan/spirv_writer.hpp"

namespace ingot::vulkan {

/// One word of a vertex in the buffer. Vulkan need not fetch the types that meshes have, so they
/// are converted on the way to the device.
struct VertexWord {
  enum class Source : std::uint8_t { Attribute, VertexId, PrimitiveId };

  Source source = Source::Attribute;
  std::string attribute;
  int component = 0;
  bool as_integer = false;

  bool operator==(const VertexWord&) const = default;
};

/// The specialisation constant that is true if clip depth already runs from 0 to w.
inline constexpr std::uint32_t zero_to_one_constant = 0;

/// The places that both stages and the pipeline agree on.
struct ShaderInterface {
  /// One location. Each has one kind of interpolation.
  struct Varying {
    Interpolation interpolation;
    /// Up to four scalars, as `ProgramInterface::varyings` counts them. One more, after the last,
    /// is gl_PrimitiveID.
    std::vector<int> scalars;
  };

  explicit ShaderInterface(const glsl::LinkedProgram& program);

  /// Four to a location. Vulkan has gl_PrimitiveID only on devices with geometry shaders, so for a
  /// program that reads it these hold both ids, and triangles share no vertices.
  std::vector<VertexWord> vertex_words;
  std::vector<Varying> varyings;
};

/// Returns its id.
Id write_entry_point(SpirvWriter& out, const glsl::LinkedProgram& program,
                     const ShaderInterface& interface);

}  // namespace ingot::vulkan
