#include "reference/golden/image_file.hpp"

#include "passes/pack/file.hpp"
#include "passes/pack/png.hpp"
#include "passes/pack/text.hpp"
#include "reference/golden/exr.hpp"
#include "reference/golden/png_writer.hpp"

namespace ingot {

bool has_exr_extension(const std::filesystem::path& file) {
  return to_lower_ascii(file.extension().string()) == ".exr";
}

std::string extension_for(Format format) { return format == Format::Rgba8 ? ".png" : ".exr"; }

std::string encode_image(const Texture& texture, const std::filesystem::path& file) {
  return has_exr_extension(file) ? encode_exr(texture) : encode_png(texture);
}

StoredImage read_image(const std::filesystem::path& file) {
  if (has_exr_extension(file)) return decode_exr(read_file(file), printable(file.string()));
  const Png png = read_png(file, FirstRow::Bottom);
  StoredImage image{.texture = png.texture, .lost_low_bits = png.bit_depth == 16};
  if (const auto version = png.text.find(numerics_keyword); version != png.text.end()) {
    image.numerics_version = version->second;
  }
  return image;
}

}  // namespace ingot
