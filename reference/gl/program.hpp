// A linked program, and what it asks of a draw by name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "raster/program/resources.hpp"
#include "raster/program/source.hpp"
#include "raster/support/error.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/image.hpp"

namespace ingot::gl {

struct AttributeSlot {
  std::string name;
  GLuint location = 0;
  bool is_integer = false;

  bool operator==(const AttributeSlot&) const = default;
};

struct BlockSlot {
  std::string name;
  int size_bytes = 0;
};

struct SamplerSlot {
  std::string name;
  Shape shape = Shape::Plane;
  bool is_shadow = false;
};

struct UniformType;

class Program {
 public:
  /// Throws InputError, with the author's file and line, for what the driver refuses.
  explicit Program(const ProgramSource& source);

  /// Makes it the current program, with its loose uniforms set from `uniforms`.
  void use(const Uniforms& uniforms);

  [[nodiscard]] const std::vector<AttributeSlot>& attributes() const { return attributes_; }
  /// In the order of their binding points, from 0.
  [[nodiscard]] const std::vector<BlockSlot>& blocks() const { return blocks_; }
  /// In the order of their texture units, from 0.
  [[nodiscard]] const std::vector<SamplerSlot>& samplers() const { return samplers_; }
  /// Bit c is set if it has colour output c.
  [[nodiscard]] unsigned color_outputs() const { return color_outputs_; }
  [[nodiscard]] bool mentions_primitive_id() const { return mentions_primitive_id_; }

 private:
  /// One of plain type, or an array of those, or such a part of a struct or a nested array.
  struct LooseUniform {
    /// Of the whole.
    std::string name;
    std::size_t first_word = 0;
    const UniformType* type = nullptr;
    GLint location = 0;
    int elements = 1;
    std::vector<std::uint32_t> initial;
    std::vector<std::uint32_t> current;
  };

  [[nodiscard]] std::string authors_name(const std::string& name) const;
  void find_attributes();
  void find_blocks();
  void find_uniforms(const ProgramSource& source);
  void find_outputs();

  Object program_;
  /// It was built from `in_standard_glsl`.
  bool is_renamed_ = false;
  bool mentions_primitive_id_;
  std::vector<AttributeSlot> attributes_;
  std::vector<BlockSlot> blocks_;
  std::vector<SamplerSlot> samplers_;
  std::vector<LooseUniform> loose_uniforms_;
  unsigned color_outputs_ = 0;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace ingot::gl
