#include "reference/gl/targets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_map>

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

}  // namespace

const Image& Targets::Surface::allocate(std::optional<Image>& slot) const {
  return slot ? *slot : slot.emplace(format, width, height);
}

void Targets::begin_frame(const Frame& frame) {
  std::vector<Surface> before = std::exchange(surfaces_, {});
  std::unordered_map<std::string, Surface*> unclaimed;
  for (Surface& old : before) unclaimed[old.name] = &old;

  for (const Target& target : frame.targets) {
    const auto old = unclaimed.find(target.name);
    if (old != unclaimed.end() && old->second->format == target.format &&
        old->second->width == target.width && old->second->height == target.height) {
      surfaces_.push_back(std::move(*old->second));
      unclaimed.erase(old);
      if (!target.persistent) surfaces_.back().pending_clear = target.clear_value;
    } else {
      surfaces_.push_back(
          {target.name, target.format, target.width, target.height, target.clear_value});
    }
  }
  // The driver will hand out the names of the deleted textures again.
  if (!unclaimed.empty()) framebuffers_.clear();
}

void Targets::clear(TargetId target, const Vec4<float>& value) {
  surface(target).pending_clear = value;
}

void Targets::copy(TargetId source, TargetId target) {
  if (source == target) return;
  if (const std::optional<Vec4<float>>& value = surface(source).pending_clear) {
    clear(target, *value);
  } else {
    copy(image(source), target);
  }
}

void Targets::copy(const Image& source, TargetId target) {
  Surface& to = surface(target);
  to.allocate(to.image).copy_from(source);
  to.pending_clear.reset();
}

const Image& Targets::image(TargetId target) {
  Surface& found = surface(target);
  if (found.pending_clear) bind({target});
  return found.allocate(found.image);
}

const Image& Targets::snapshot(TargetId target) {
  Surface& found = surface(target);
  const Image& copy = found.allocate(found.snapshot);
  copy.copy_from(image(target));
  return copy;
}

Attachments Targets::bind(const DrawPass& pass) {
  std::vector<TargetId> attachments = pass.colors;
  if (pass.depth) attachments.push_back(*pass.depth);
  bind(attachments);
  const Surface& first = surface(attachments.front());
  return {.bounds = {0, 0, first.width, first.height},
          .colors = static_cast<int>(pass.colors.size())};
}

Texture Targets::read(std::string_view name) {
  const auto found = std::ranges::find(surfaces_, name, &Surface::name);
  if (found == surfaces_.end()) throw InputError({}, "the frame has no target named '{}'", name);
  return image(static_cast<TargetId>(found - surfaces_.begin())).download();
}

// Clearing in the framebuffer that is then drawn to lets a tiling driver do both in one visit.
void Targets::bind(const std::vector<TargetId>& attachments) {
  std::vector<const Image*> images;
  std::vector<GLuint> ids;
  for (const TargetId target : attachments) {
    Surface& attached = surface(target);
    images.push_back(&attached.allocate(attached.image));
    ids.push_back(images.back()->id());
  }
  Object& framebuffer = framebuffers_[ids];
  if (framebuffer.id() == 0) framebuffer = make_framebuffer(images);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());
  for (int i = 0; i < std::ssize(attachments); ++i) finish_clear(surface(attachments[i]), i);
}

void Targets::finish_clear(Surface& surface, int color_index) {
  const std::optional<Vec4<float>> value = std::exchange(surface.pending_clear, std::nullopt);
  if (!value) return;
  glDisable(GL_SCISSOR_TEST);
  if (is_depth(surface.format)) {
    const float depth = std::fmin(std::fmax(value->x, 0.0F), 1.0F);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    return;
  }
  const std::array color{value->x, value->y, value->z, value->w};
  glColorMaski(color_index, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  if (surface.format == Format::R32i) {
    glClearBufferiv(GL_COLOR, color_index, std::bit_cast<std::array<GLint, 4>>(color).data());
  } else {
    glClearBufferfv(GL_COLOR, color_index, color.data());
  }
}

}  // namespace ingot::gl
