// Textures on the device, and their passage to and from `Texture`.
#pragma once

#include "reference/gl/api.hpp"
#include "reference/gpu/inputs.hpp"

namespace ingot::gl {

using gpu::Shape;

class Image {
 public:
  /// A plane with unspecified texels. Throws InputError past the driver's limits.
  Image(Format format, int width, int height, int levels = 1);
  /// Throws InputError if the texture cannot have that shape.
  static Image upload(const Texture& texture, Shape shape);

  [[nodiscard]] GLuint id() const { return texture_.id(); }
  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  /// Level 0, between planes of one size and format.
  void copy_from(const Image& source) const;
  /// Level 0 of a plane. Waits for the device.
  [[nodiscard]] Texture download() const;

 private:
  Image(Shape shape, Format format, int width, int height, int levels);

  Format format_;
  int width_;
  int height_;
  Object buffer_;
  Object texture_;
};

}  // namespace ingot::gl
