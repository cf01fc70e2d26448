// One framebuffer for each set of targets that is drawn to.
#pragma once

#include <map>
#include <vector>

#include "reference/gl/api.hpp"
#include "reference/gl/image.hpp"
#include "reference/gl/state.hpp"
#include "reference/gpu/images.hpp"

namespace ingot::gl {

class Framebuffers {
 public:
  /// Makes the images the framebuffer, colours first, and clears those that ask for it.
  Attachments bind(const std::vector<gpu::Attachment<Image>>& attachments);
  /// Call when a target is deleted, since the driver will hand out its name again.
  void forget() { framebuffers_.clear(); }

 private:
  /// By the textures attached.
  std::map<std::vector<GLuint>, Object> framebuffers_;
};

}  // namespace ingot::gl
