#include "passes/pack/png/libpng_reader.hpp"

#include <png.h>

#include <csetjmp>
#include <new>
#include <vector>

namespace ingot {
namespace {

/// libpng reports an error by a long jump into `read`, so nothing on the way has a destructor.
class LibpngReader {
 public:
  explicit LibpngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore)),
        info_(png_create_info_struct(png_)) {
    if (info_ != nullptr) return;
    png_destroy_read_struct(&png_, nullptr, nullptr);
    throw std::bad_alloc();
  }
  LibpngReader(const LibpngReader&) = delete;
  LibpngReader& operator=(const LibpngReader&) = delete;
  ~LibpngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// False if it fails, for the reason in `failure`.
  bool read(bool has_transparency_chunk, png_bytepp rows) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, supply);
    // Skips every chunk but those that make the pixels, and so all gamma and colour profiles.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    // Some encoders declare a smaller window than they use, which the game does not check.
    png_set_option(png_, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_read_info(png_, info_);
    if (has_transparency_chunk && png_get_valid(png_, info_, PNG_INFO_tRNS) == 0) {
      png_error(png_, "its tRNS chunk does not fit its palette or colour type");
    }
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    png_read_image(png_, rows);
    return true;
  }

  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  static void supply(png_structp png, png_bytep bytes, std::size_t size) {
    std::string_view& rest = static_cast<LibpngReader*>(png_get_io_ptr(png))->rest_;
    if (rest.size() < size) png_error(png, "it is truncated");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), size));
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<LibpngReader*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  std::string_view rest_;
  std::string failure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

void decode_with_libpng(const PngChunks& chunks, std::string_view bytes,
                        const TexelWords<std::uint32_t>& rows, const std::string& file) {
  std::vector<png_bytep> starts(chunks.height);
  for (int y = 0; y < chunks.height; ++y) starts[y] = reinterpret_cast<png_bytep>(rows.row(y));
  LibpngReader reader(bytes);
  if (!reader.read(chunks.has_transparency_chunk, starts.data())) {
    throw damaged_png(file, reader.failure());
  }
}

}  // namespace ingot
