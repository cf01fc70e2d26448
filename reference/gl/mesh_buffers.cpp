#include "reference/gl/mesh_buffers.hpp"

#include <algorithm>
#include <span>

namespace ingot::gl {
namespace {

Object make_buffer(std::span<const std::byte> bytes) {
  Object buffer = create<glCreateBuffers, glDeleteBuffers>();
  glNamedBufferData(buffer.id(), std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
  return buffer;
}

/// An integer input takes a float's bits, as `read_attribute` does.
GLenum gl_type(AttributeType type, bool as_integer) {
  switch (type) {
    case AttributeType::Unorm8:
      return GL_UNSIGNED_BYTE;
    case AttributeType::Snorm8:
      return GL_BYTE;
    case AttributeType::Int16:
      return GL_SHORT;
    case AttributeType::Int32:
      return GL_INT;
    case AttributeType::Float32:
      break;
  }
  return as_integer ? GL_INT : GL_FLOAT;
}

void attach(GLuint array, const AttributeSlot& input, const VertexAttribute& attribute) {
  const GLenum type = gl_type(attribute.type, input.is_integer);
  if (input.is_integer) {
    glVertexArrayAttribIFormat(array, input.location, attribute.components, type,
                               attribute.offset_bytes);
  } else {
    const bool normalized = type == GL_UNSIGNED_BYTE || type == GL_BYTE;
    glVertexArrayAttribFormat(array, input.location, attribute.components, type,
                              static_cast<GLboolean>(normalized), attribute.offset_bytes);
  }
  glVertexArrayAttribBinding(array, input.location, 0);
  glEnableVertexArrayAttrib(array, input.location);
}

}  // namespace

MeshBuffers::MeshBuffers(const Mesh& mesh)
    : mesh_(&mesh),
      vertices_(make_buffer(mesh.vertex_data)),
      indices_(make_buffer(std::as_bytes(std::span(mesh.indices)))) {}

void MeshBuffers::draw(const std::vector<AttributeSlot>& inputs,
                       std::span<const IndexRange> ranges) {
  const Layout& layout = layout_for(inputs);
  glBindVertexArray(layout.vertex_array.id());
  // These values belong to the context, and are defined only if set with the input's own type.
  for (const AttributeSlot& input : layout.absent) {
    if (input.is_integer) {
      glVertexAttribI4i(input.location, 0, 0, 0, 1);
    } else {
      glVertexAttrib4f(input.location, 0, 0, 0, 1);
    }
  }
  std::vector<GLsizei> counts;
  std::vector<const void*> offsets;
  for (const IndexRange& range : ranges_drawn(*mesh_, ranges)) {
    counts.push_back(static_cast<GLsizei>(indices_in(*mesh_, range).size()));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers.
    offsets.push_back(reinterpret_cast<const void*>(range.first * sizeof(std::uint32_t)));
  }
  glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                      static_cast<GLsizei>(counts.size()));
}

const MeshBuffers::Layout& MeshBuffers::layout_for(const std::vector<AttributeSlot>& inputs) {
  const auto found = std::ranges::find(layouts_, inputs, &Layout::inputs);
  if (found != layouts_.end()) return *found;

  Layout layout{.inputs = inputs,
                .vertex_array = create<glCreateVertexArrays, glDeleteVertexArrays>()};
  const GLuint array = layout.vertex_array.id();
  glVertexArrayVertexBuffer(array, 0, vertices_.id(), 0, mesh_->stride_bytes);
  glVertexArrayElementBuffer(array, indices_.id());
  for (const AttributeSlot& input : inputs) {
    if (const VertexAttribute* attribute = find_attribute(*mesh_, input.name)) {
      attach(array, input, *attribute);
    } else {
      layout.absent.push_back(input);
    }
  }
  return layouts_.emplace_back(std::move(layout));
}

}  // namespace ingot::gl
