#include "raster/texture/texture.hpp"

#include <bit>
#include <utility>

#include "raster/support/float_environment.hpp"
#include "raster/support/limits.hpp"
#include "raster/texture/convert.hpp"
#include "raster/texture/texel_memory.hpp"

namespace ingot {
namespace {

Vec4<float> read_texel(Format format, const TexelWords<const std::uint32_t>& texels, int x,
                       int row) {
  Vec4<UInt<Scalar>> stored;
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    stored[plane] = texels.row(row, plane)[x];
  }
  const Vec4<Float<Scalar>> color = decode_texel(format, stored);
  return make_vec<4>([&](int i) { return value_of(color[i]); });
}

void write_texel(Format format, const TexelWords<std::uint32_t>& texels, int x, int row,
                 const Vec4<float>& color) {
  const Vec4<UInt<Scalar>> stored = encode_texel(format, broadcast<Scalar>(color));
  for (int plane = 0; plane < words_per_texel(format); ++plane) {
    texels.row(row, plane)[x] = value_of(stored[plane]);
  }
}

}  // namespace

namespace {

void check_size(Limit side_limit, const SourceLocation& location, std::string_view what,
                std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    throw InputError(location, "{} cannot be {}x{}", what, width, height)
        .with_hint("use at least 1 pixel a side");
  }
  const auto check = [&](Limit which, std::int64_t needed) {
    if (!is_past_limit(which, needed)) return;
    throw limit_error(which, needed, location,
                      fmt::format("{} cannot be {}x{}: it", what, width, height));
  };
  check(side_limit, std::max(width, height));
  check(Limit::ImagePixels, width * height);
}

}  // namespace

void check_image_size(const SourceLocation& location, std::string_view what, std::int64_t width,
                      std::int64_t height) {
  check_size(Limit::ImageSide, location, what, width, height);
}

void check_target_size(const SourceLocation& location, std::string_view what, std::int64_t width,
                       std::int64_t height) {
  check_size(Limit::TargetSide, location, what, width, height);
}

/// Either all rows, or one row that stands for all.
struct Texture::Storage {
  /// A bilinear read of the last texel loads the word after it, and gives that no weight.
  static constexpr std::size_t spare_words = 1;

  Storage(Format format, int width, int rows, bool single_row)
      : is_single_row(single_row),
        row_words(padded(width)),
        plane_words(row_words * (single_row ? 1 : rows)),
        memory(static_cast<std::size_t>(plane_words) * words_per_texel(format) + spare_words) {}

  /// Rows are an odd number of cache lines, so that those of a tile do not compete for one set of
  /// the cache. That would multiply a narrow texture's size.
  static int padded(int width) { return width < 64 ? width : ((width + 15) / 16 | 1) * 16; }

  bool is_single_row;
  int row_words;
  int plane_words;
  TexelMemory memory;
};

Texture::Texture(Format format, int width, int height, int levels)
    : format_(format), width_(width), height_(height), levels_(levels) {
  check_image_size({}, "an image", width, height);
  if (levels < 1 || levels > 31 || (std::max(width, height) >> (levels - 1)) == 0) {
    throw InputError({}, "a {}x{} texture cannot have {} levels", width, height, levels);
  }
  storage_ = std::make_shared<Storage>(format, width, rows(), true);
  std::fill_n(storage_->memory.words(), storage_->memory.size_words(), 0);
}

Texture Texture::from_words(Format format, int width, int height,
                            std::span<const std::uint32_t> words) {
  Texture texture(format, width, height);
  const int planes = words_per_texel(format);
  if (std::ssize(words) != std::int64_t{width} * height * planes) {
    throw InputError({}, "a {}x{} texture was given {} words", width, height, words.size());
  }
  texture.storage_ = std::make_shared<Storage>(format, width, height, false);
  const TexelWords<std::uint32_t> texels = texture.writable_words();
  for (int y = 0; y < height; ++y) {
    for (int plane = 0; plane < planes; ++plane) {
      const std::uint32_t* from = words.data() + std::ptrdiff_t{y} * width * planes + plane;
      std::uint32_t* to = texels.row(y, plane);
      for (std::ptrdiff_t x = 0; x < width; ++x) to[x] = from[x * planes];
    }
  }
  return texture;
}

std::vector<std::uint32_t> Texture::to_words() const {
  const int planes = words_per_texel(format_);
  std::vector<std::uint32_t> result(static_cast<std::size_t>(width_) * height_ * planes);
  for (int y = 0; y < height_; ++y) {
    for (int plane = 0; plane < planes; ++plane) {
      const std::uint32_t* from = words().row(y, plane);
      std::uint32_t* to = result.data() + std::ptrdiff_t{y} * width_ * planes + plane;
      for (std::ptrdiff_t x = 0; x < width_; ++x) to[x * planes] = from[x];
    }
  }
  return result;
}

Vec4<float> Texture::texel(int x, int y, int level) const {
  const FloatEnvironment environment;
  return read_texel(format_, words(), x, first_row_of_level(height_, level) + y);
}

void Texture::set_texel(int x, int y, const Vec4<float>& color, int level) {
  const FloatEnvironment environment;
  write_texel(format_, writable_words(), x, first_row_of_level(height_, level) + y, color);
}

void Texture::clear(const Vec4<float>& color) {
  const FloatEnvironment environment;
  const Vec4<UInt<Scalar>> stored = encode_texel(format_, broadcast<Scalar>(color));
  auto row = std::make_shared<Storage>(format_, width_, rows(), true);
  for (int plane = 0; plane < words_per_texel(format_); ++plane) {
    std::fill_n(row->memory.words() + std::ptrdiff_t{plane} * row->plane_words, row->row_words,
                value_of(stored[plane]));
  }
  storage_ = std::move(row);
}

Texture Texture::converted(Format format, int levels) const {
  const FloatEnvironment environment;
  Texture result(format, width_, height_, levels);
  const TexelWords<const std::uint32_t> from = words();
  const TexelWords<std::uint32_t> to = result.writable_words();
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) write_texel(format, to, x, y, read_texel(format_, from, x, y));
  }
  return result;
}

Texture Texture::with_mipmaps() const {
  const FloatEnvironment environment;
  const auto levels = std::bit_width(static_cast<unsigned>(std::max(width_, height_)));
  Texture result = converted(format_, static_cast<int>(levels));
  const TexelWords<std::uint32_t> to = result.writable_words();
  const TexelWords<const std::uint32_t> from = result.words();
  for (int level = 1; level < result.levels_; ++level) {
    const auto above = [&](int x, int y) {
      return read_texel(
          format_, from, std::min(x, width(level - 1) - 1),
          first_row_of_level(height_, level - 1) + std::min(y, height(level - 1) - 1));
    };
    for (int y = 0; y < height(level); ++y) {
      for (int x = 0; x < width(level); ++x) {
        const Vec4<float> sum = (above(2 * x, 2 * y) + above(2 * x + 1, 2 * y)) +
                                (above(2 * x, 2 * y + 1) + above(2 * x + 1, 2 * y + 1));
        write_texel(format_, to, x, first_row_of_level(height_, level) + y, sum * 0.25F);
      }
    }
  }
  return result;
}

TexelWords<const std::uint32_t> Texture::words() const {
  return {storage_->memory.words(), storage_->is_single_row ? 0 : storage_->row_words,
          storage_->plane_words};
}

TexelWords<std::uint32_t> Texture::writable_words() {
  const std::optional<Texture> before = detach();
  const TexelWords<std::uint32_t> texels{storage_->memory.words(), storage_->row_words,
                                         storage_->plane_words};
  for (int plane = 0; before && plane < words_per_texel(format_); ++plane) {
    for (int y = 0; y < rows(); ++y) {
      std::copy_n(before->words().row(y, plane), width_, texels.row(y, plane));
    }
  }
  return texels;
}

std::optional<Texture> Texture::detach() {
  if (storage_.use_count() == 1 && !storage_->is_single_row) return std::nullopt;
  Texture before = *this;
  storage_ = std::make_shared<Storage>(format_, width_, rows(), false);
  return before;
}

int Texture::rows() const { return first_row_of_level(height_, levels_ - 1) + height(levels_ - 1); }

}  // namespace ingot
