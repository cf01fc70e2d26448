// An image that shaders read and draws write. Copying and clearing cost nothing until a draw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "raster/lanes/vec.hpp"
#include "raster/support/error.hpp"
#include "raster/texture/format.hpp"

namespace ingot {

/// Throws InputError if `what`, such as "target 'swap'", is empty or past the limits.
void check_image_size(const SourceLocation& location, std::string_view what, std::int64_t width,
                      std::int64_t height);
/// The same for one that is drawn into.
void check_target_size(const SourceLocation& location, std::string_view what, std::int64_t width,
                       std::int64_t height);

/// Where the words of a texture lie. Each word of a texel has a plane of its own.
template <class Word>
struct TexelWords {
  Word* words = nullptr;
  /// Zero when every row is the same.
  int row_stride = 0;
  int plane_stride = 0;

  [[nodiscard]] Word* row(int y, int plane = 0) const {
    return words + std::ptrdiff_t{plane} * plane_stride + std::ptrdiff_t{y} * row_stride;
  }
};

/// Mip levels lie below one another with one row stride, so a sampler needs no table to find them.
template <class Integer>
Integer first_row_of_level(const Integer& height, const Integer& level) {
  return height * 2 - ((height * 2) >> level) + level;
}

/// A value type. Row 0 is at t = 0: the bottom of a render target.
class Texture {
 public:
  /// Filled with zero words. Throws InputError for a size past the limits.
  Texture(Format format, int width, int height, int levels = 1);

  /// From texels in row order, each `words_per_texel` words.
  static Texture from_words(Format format, int width, int height,
                            std::span<const std::uint32_t> words);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] int width(int level = 0) const { return std::max(width_ >> level, 1); }
  [[nodiscard]] int height(int level = 0) const { return std::max(height_ >> level, 1); }
  [[nodiscard]] int levels() const { return levels_; }

  [[nodiscard]] Vec4<float> texel(int x, int y, int level = 0) const;
  void set_texel(int x, int y, const Vec4<float>& color, int level = 0);
  /// Level 0 in the order that `from_words` takes.
  [[nodiscard]] std::vector<std::uint32_t> to_words() const;

  /// Sets every texel. Depth formats take `color.x`.
  void clear(const Vec4<float>& color);
  /// Level 0 in another format, with any further levels zero. Quicker than texel by texel.
  [[nodiscard]] Texture converted(Format format, int levels = 1) const;
  /// Level 0 with all smaller levels, each the 2x2 average of the one before.
  [[nodiscard]] Texture with_mipmaps() const;

  [[nodiscard]] TexelWords<const std::uint32_t> words() const;
  [[nodiscard]] TexelWords<std::uint32_t> writable_words();

  /// For a writer that can fill the texture in parallel, or need not. If the texels cannot be
  /// written in place, they move to the result, and this texture's become unspecified.
  [[nodiscard]] std::optional<Texture> detach();

 private:
  struct Storage;

  [[nodiscard]] int rows() const;

  Format format_;
  int width_;
  int height_;
  int levels_;
  std::shared_ptr<Storage> storage_;
};

}  // namespace ingot
