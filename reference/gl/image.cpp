#include "reference/gl/image.hpp"

#include <array>
#include <vector>

namespace ingot::gl {
namespace {

/// `channels` and `type` describe a texel of `Texture::to_words`, and `in_buffer` does so too.
struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
  GLenum in_buffer;
};

GlFormat gl_format(Format format) {
  switch (format) {
    case Format::Rgba8:
      return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_RGBA8};
    case Format::R16f:  // The word's empty high half travels as green.
      return {GL_R16F, GL_RG, GL_HALF_FLOAT, GL_RG16F};
    case Format::Rgba16f:
      return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, GL_RGBA16F};
    case Format::R32f:
      return {GL_R32F, GL_RED, GL_FLOAT, GL_R32F};
    case Format::Rgba32f:
      return {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_RGBA32F};
    case Format::R32i:
      return {GL_R32I, GL_RED_INTEGER, GL_INT, GL_R32I};
    case Format::Depth16:
      return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_FLOAT, GL_R32F};
    case Format::Depth24:
      return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT, GL_R32F};
    case Format::Depth32f:
      break;
  }
  return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_R32F};
}

void upload_level(GLuint id, const Texture& texture, int level) {
  const TexelWords<const std::uint32_t> texels = texture.words();
  const int first_row = first_row_of_level(texture.height(), level);
  const int width = texture.width(level);
  const int height = texture.height(level);
  const int planes = words_per_texel(texture.format());
  const GlFormat format = gl_format(texture.format());
  const auto send = [&](const std::uint32_t* words) {
    glTextureSubImage2D(id, level, 0, 0, width, height, format.channels, format.type, words);
  };

  if (planes == 1 && texels.row_stride != 0) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, texels.row_stride);
    send(texels.row(first_row));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return;
  }
  send(gpu::words_of_level(texture, level).data());
}

}  // namespace

Image::Image(Format format, int width, int height, int levels)
    : Image(Shape::Plane, format, width, height, levels) {}

Image::Image(Shape shape, Format format, int width, int height, int levels)
    : format_(format), width_(width), height_(height) {
  struct Kind {
    GLenum target;
    GLenum limit;
  };
  static constexpr std::array<Kind, 3> kinds{{{GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
                                              {GL_TEXTURE_CUBE_MAP, GL_MAX_CUBE_MAP_TEXTURE_SIZE},
                                              {GL_TEXTURE_BUFFER, GL_MAX_TEXTURE_BUFFER_SIZE}}};
  const Kind kind = kinds[static_cast<std::size_t>(shape)];
  gpu::check_sides(width, height, get_integer(kind.limit), "OpenGL");
  texture_ = create<glCreateTextures, glDeleteTextures>(kind.target);
  if (shape == Shape::Buffer) {
    buffer_ = create<glCreateBuffers, glDeleteBuffers>();
    return;
  }
  glTextureStorage2D(id(), levels, gl_format(format).internal, width, height);
  // Copies ask that a texture be complete by its own filters, and integers cannot be filtered.
  glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Image Image::upload(const Texture& texture, Shape shape) {
  gpu::check_shape(texture, shape);
  const GlFormat format = gl_format(texture.format());
  const int width = texture.width();
  const int height = texture.height();
  if (shape == Shape::Buffer) {
    Image image(shape, texture.format(), width * height, 1, 1);
    const std::vector<std::uint32_t> words = texture.to_words();
    glNamedBufferData(image.buffer_.id(), std::ssize(words) * 4, words.data(), GL_STATIC_DRAW);
    glTextureBuffer(image.id(), format.in_buffer, image.buffer_.id());
    return image;
  }
  if (shape == Shape::Cube) {
    Image image(shape, texture.format(), width, width, 1);
    glTextureSubImage3D(image.id(), 0, 0, 0, 0, width, width, 6, format.channels, format.type,
                        texture.to_words().data());
    return image;
  }
  Image image(texture.format(), width, height, texture.levels());
  for (int level = 0; level < texture.levels(); ++level) upload_level(image.id(), texture, level);
  return image;
}

void Image::copy_from(const Image& source) const {
  glCopyImageSubData(source.id(), GL_TEXTURE_2D, 0, 0, 0, 0, id(), GL_TEXTURE_2D, 0, 0, 0, 0,
                     width_, height_, 1);
}

Texture Image::download() const {
  const GlFormat format = gl_format(format_);
  std::vector<std::uint32_t> words(static_cast<std::size_t>(width_) * height_ *
                                   words_per_texel(format_));
  glGetTextureImage(id(), 0, format.channels, format.type, static_cast<GLsizei>(words.size() * 4),
                    words.data());
  return gpu::texture_from_device(format_, width_, height_, std::move(words));
}

}  // namespace ingot::gl
