#include "reference/gl/framebuffers.hpp"

#include <array>
#include <bit>

namespace ingot::gl {
namespace {

Object make_framebuffer(const std::vector<const Image*>& images) {
  Object framebuffer = create<glCreateFramebuffers, glDeleteFramebuffers>();
  std::vector<GLenum> colors;
  for (const Image* image : images) {
    GLenum point = GL_DEPTH_ATTACHMENT;
    if (!is_depth(image->format())) {
      point = GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(colors.size());
      colors.push_back(point);
    }
    glNamedFramebufferTexture(framebuffer.id(), point, image->id(), 0);
  }
  if (colors.empty()) colors.push_back(GL_NONE);
  glNamedFramebufferDrawBuffers(framebuffer.id(), static_cast<GLsizei>(colors.size()),
                                colors.data());
  const GLenum status = glCheckNamedFramebufferStatus(framebuffer.id(), GL_DRAW_FRAMEBUFFER);
  if (status != GL_FRAMEBUFFER_COMPLETE) {
    throw BackendUnavailable(fmt::format(
        "the OpenGL driver cannot draw to a pass's targets (framebuffer status {:#x})", status));
  }
  return framebuffer;
}

void clear(Format format, const Vec4<float>& value, int color_index) {
  glDisable(GL_SCISSOR_TEST);
  if (is_depth(format)) {
    const float depth = gpu::clamp_to_unit(value.x);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    return;
  }
  const std::array color{value.x, value.y, value.z, value.w};
  glColorMaski(color_index, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  if (format == Format::R32i) {
    glClearBufferiv(GL_COLOR, color_index, std::bit_cast<std::array<GLint, 4>>(color).data());
  } else {
    glClearBufferfv(GL_COLOR, color_index, color.data());
  }
}

}  // namespace

Attachments Framebuffers::bind(const std::vector<gpu::Attachment<Image>>& attachments) {
  std::vector<const Image*> images;
  std::vector<GLuint> ids;
  for (const gpu::Attachment<Image>& attachment : attachments) {
    images.push_back(attachment.image);
    ids.push_back(attachment.image->id());
  }
  Object& framebuffer = framebuffers_[ids];
  if (framebuffer.id() == 0) framebuffer = make_framebuffer(images);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());

  Attachments bound{.bounds = {0, 0, images.front()->width(), images.front()->height()}};
  for (const auto& [image, value] : attachments) {
    if (value) clear(image->format(), *value, bound.colors);
    if (!is_depth(image->format())) ++bound.colors;
  }
  return bound;
}

}  // namespace ingot::gl
