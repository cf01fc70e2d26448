#include "reference/golden/exr.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <openexr.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "passes/pack/file.hpp"
#include "passes/pack/text.hpp"
#include "raster/numerics.hpp"
#include "raster/support/float_environment.hpp"
#include "reference/golden/png_writer.hpp"

namespace ingot {
namespace {

using ChannelNames = std::vector<std::string>;

ChannelNames channel_names(Format format) {
  if (has_four_channels(format)) return {"R", "G", "B", "A"};
  return {is_depth(format) ? "Z" : "R"};
}

Imf::PixelType pixel_type(Format format) {
  if (format == Format::R16f || format == Format::Rgba16f) return Imf::HALF;
  return format == Format::R32i ? Imf::UINT : Imf::FLOAT;
}

/// One row of texels, through which OpenEXR reads or writes every row of a file.
class RowBuffer {
 public:
  RowBuffer(Format format, int width)
      : format_(format), words_(static_cast<std::size_t>(width) * words_per_texel(format)) {}

  [[nodiscard]] std::uint32_t& word(int x, int plane) {
    return words_[x * words_per_texel(format_) + plane];
  }

  /// Alpha reads as 1 if the file has none.
  Imf::FrameBuffer slices(const ChannelNames& names, int first_x) {
    const Imf::PixelType type = pixel_type(format_);
    const std::ptrdiff_t stride = 4 * words_per_texel(format_);
    char* channel = reinterpret_cast<char*>(words_.data()) - first_x * stride;
    Imf::FrameBuffer buffer;
    for (const std::string& name : names) {
      buffer.insert(name, Imf::Slice(type, channel, stride, 0, 1, 1, name == "A" ? 1 : 0));
      channel += type == Imf::HALF ? 2 : 4;
    }
    return buffer;
  }

 private:
  Format format_;
  std::vector<std::uint32_t> words_;
};

/// OpenEXR's C++ reader allocates whatever sizes a header declares. Its C reader holds them to the
/// size of the file.
void check_header(std::string_view bytes, const std::string& file) {
  std::array<char, 4> magic{};
  bytes.copy(magic.data(), magic.size());
  if (!Imf::isImfMagic(magic.data())) {
    const std::string_view content = recognise_content(bytes);
    throw InputError({file}, "is not an OpenEXR image{}{}", content.empty() ? "" : ", but ",
                     content);
  }
  exr_context_initializer_t source = EXR_DEFAULT_CONTEXT_INITIALIZER;
  source.user_data = &bytes;
  source.size_fn = [](exr_const_context_t /*context*/, void* all) -> std::int64_t {
    return std::ssize(*static_cast<std::string_view*>(all));
  };
  source.read_fn = [](exr_const_context_t /*context*/, void* all, void* buffer, std::uint64_t size,
                      std::uint64_t offset, exr_stream_error_func_ptr_t /*fail*/) -> std::int64_t {
    const std::string_view whole = *static_cast<std::string_view*>(all);
    return offset < whole.size() ? whole.copy(static_cast<char*>(buffer), size, offset) : 0;
  };
  // Otherwise it would print.
  source.error_handler_fn = [](exr_const_context_t /*context*/, exr_result_t /*result*/,
                               const char* /*message*/) {};
  source.max_tile_width = source.max_tile_height = 4096;

  exr_context_t context = nullptr;
  exr_attr_box2i_t window{};
  exr_result_t result = exr_start_read(&context, file.c_str(), &source);
  if (result == EXR_ERR_SUCCESS) result = exr_get_data_window(context, 0, &window);
  exr_finish(&context);
  if (result != EXR_ERR_SUCCESS) {
    throw InputError({file}, "the OpenEXR image's header is damaged: {}",
                     exr_get_default_error_message(result));
  }
  check_image_size({file}, "the image", std::int64_t{window.max.x} - window.min.x + 1,
                   std::int64_t{window.max.y} - window.min.y + 1);
}

std::pair<Format, ChannelNames> layout_of(const Imf::ChannelList& channels,
                                          const std::string& file) {
  ChannelNames names;
  for (auto each = channels.begin(); each != channels.end(); ++each) {
    names.emplace_back(each.name());
  }
  if (names.size() == 1) {
    return {channels.begin().channel().type == Imf::UINT ? Format::R32i : Format::R32f, names};
  }
  // The list is in alphabetical order.
  if (!std::ranges::includes(names, ChannelNames{"B", "G", "R"})) {
    throw InputError({file}, "has the channels {}", printable(quoted_list(names)))
        .with_hint("save it with R, G and B, or with a single channel");
  }
  return {Format::Rgba32f, channel_names(Format::Rgba32f)};
}

StoredImage decode_or_throw(const std::string& bytes, const std::string& file) {
  check_header(bytes, file);
  Imf::StdISStream stream;
  stream.str(bytes);
  Imf::InputFile input(stream, 0);
  const Imf::Header& header = input.header();
  const auto [format, names] = layout_of(header.channels(), file);
  if (!input.isComplete()) throw InputError({file}, "the OpenEXR image is cut short");

  const Imath::Box2i& window = header.dataWindow();
  StoredImage image{Texture(format, window.size().x + 1, window.size().y + 1)};
  const TexelWords<std::uint32_t> texels = image.texture.writable_words();
  RowBuffer row(format, image.texture.width());
  input.setFrameBuffer(row.slices(names, window.min.x));
  for (int y = window.min.y; y <= window.max.y; ++y) {
    input.readPixels(y);
    for (int plane = 0; plane < words_per_texel(format); ++plane) {
      std::uint32_t* words = texels.row(window.max.y - y, plane);
      for (int x = 0; x < image.texture.width(); ++x) words[x] = row.word(x, plane);
    }
  }
  if (const auto* version =
          header.findTypedAttribute<Imf::StringAttribute>(std::string(numerics_keyword))) {
    image.numerics_version = version->value();
  }
  return image;
}

}  // namespace

std::string encode_exr(const Texture& texture) {
  const Format format = texture.format();
  if (format == Format::Rgba8) return encode_exr(texture.converted(Format::Rgba32f));
  Imf::Header header(texture.width(), texture.height());
  header.compression() = Imf::ZIP_COMPRESSION;
  header.insert(std::string(numerics_keyword),
                Imf::StringAttribute(std::to_string(numerics_version)));
  const ChannelNames names = channel_names(format);
  for (const std::string& name : names) header.channels().insert(name, pixel_type(format));

  Imf::StdOSStream stream;
  {
    // It writes its table of rows when it is destroyed.
    Imf::OutputFile output(stream, header, 0);
    RowBuffer row(format, texture.width());
    output.setFrameBuffer(row.slices(names, 0));
    for (int y = texture.height() - 1; y >= 0; --y) {
      for (int plane = 0; plane < words_per_texel(format); ++plane) {
        const std::uint32_t* words = texture.words().row(y, plane);
        for (int x = 0; x < texture.width(); ++x) row.word(x, plane) = words[x];
      }
      output.writePixels();
    }
  }
  return stream.str();
}

StoredImage decode_exr(const std::string& bytes, const std::string& file) {
  const FloatEnvironment environment;
  try {
    return decode_or_throw(bytes, file);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError({file}, "the OpenEXR image is damaged: {}", printable(error.what()));
  }
}

}  // namespace ingot
