// A frame's targets on the device. A clear waits until something needs its result, so an image
// that nothing reads, or that a copy replaces, is never cleared.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "passes/frame.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/image.hpp"
#include "reference/gl/state.hpp"

namespace ingot::gl {

class Targets {
 public:
  /// Gives the ids below their meaning. Targets that the frame lacks are forgotten.
  void begin_frame(const Frame& frame);

  void clear(TargetId target, const Vec4<float>& value);
  void copy(TargetId source, TargetId target);
  void copy(const Image& source, TargetId target);

  /// Ready to be sampled. This and `snapshot` may change the framebuffer binding.
  const Image& image(TargetId target);
  /// A copy of it as it is now, valid until the next.
  const Image& snapshot(TargetId target);
  /// Makes the pass's outputs the framebuffer.
  Attachments bind(const DrawPass& pass);

  /// Throws InputError if there is none of that name.
  Texture read(std::string_view name);

 private:
  struct Surface {
    std::string name;
    Format format;
    int width;
    int height;
    /// What every texel holds, if the image does not hold it yet.
    std::optional<Vec4<float>> pending_clear;
    /// Allocated on first use.
    std::optional<Image> image;
    std::optional<Image> snapshot;

    const Image& allocate(std::optional<Image>& slot) const;
  };

  Surface& surface(TargetId id) { return surfaces_[static_cast<std::size_t>(id)]; }
  void bind(const std::vector<TargetId>& attachments);
  static void finish_clear(Surface& surface, int color_index);

  std::vector<Surface> surfaces_;
  /// By the textures attached.
  std::map<std::vector<GLuint>, Object> framebuffers_;
};

}  // namespace ingot::gl
