// Packs, zips and PNG files made byte by byte, with no help from the code under test.
#pragma once

#include <gmock/gmock.h>
#include <libdeflate.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "passes/pack/pack_stack.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {

using testing::ElementsAre;
using testing::IsEmpty;

/// Matches text that has every one of these pieces.
template <class... Pieces>
auto Says(const Pieces&... pieces) {  // NOLINT(readability-identifier-naming): as gmock's matchers
  return testing::AllOf(testing::HasSubstr(pieces)...);
}

inline std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

inline std::string big_endian(std::uint32_t value) {
  const std::string bytes = little_endian(value, 4);
  return {bytes.rbegin(), bytes.rend()};
}

inline std::uint32_t crc_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

inline std::string zlib_compress(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                         packed.data(), packed.size()));
  return packed;
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size()) + type + data + big_endian(crc_of(type + data));
}

struct PngRecipe {
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  char bit_depth = 8;
  char color_type = 6;
  char interlace = 0;
  /// Each after its filter byte.
  std::vector<std::uint8_t> rows;
  /// Between the header and the pixels.
  std::string chunks;
};

inline std::string make_png(const PngRecipe& png) {
  const std::string header = big_endian(png.width) + big_endian(png.height) +
                             std::string{png.bit_depth, png.color_type, 0, 0, png.interlace};
  const std::string stream = zlib_compress(std::string(png.rows.begin(), png.rows.end()));
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + png.chunks +
         png_chunk("IDAT", stream.substr(0, 3)) + png_chunk("IDAT", stream.substr(3)) +
         png_chunk("IEND", "");
}

struct ZipEntry {
  std::string name;
  std::string bytes;
  /// 1 says that it is encrypted. With 8, its sizes follow its data.
  int flags = 0;
  std::optional<std::uint32_t> false_size;
  std::optional<std::uint32_t> false_crc;
  int method = 8;
  std::uint32_t unix_mode = 0100644;
};

/// Deflated, with no folder entries.
inline std::string make_zip(const std::vector<ZipEntry>& entries, bool is_zip64 = false) {
  const auto two = [](std::uint64_t value) { return little_endian(value, 2); };
  const auto four = [](std::uint64_t value) { return little_endian(value, 4); };
  const auto eight = [](std::uint64_t value) { return little_endian(value, 8); };
  std::string zip;
  std::string directory;
  for (const ZipEntry& entry : entries) {
    const std::string wrapped = zlib_compress(entry.bytes);
    const std::string packed = wrapped.substr(2, wrapped.size() - 6);
    const std::string start = two(20) + two(entry.flags) + two(entry.method) + four(0);
    const std::string sizes = four(entry.false_crc.value_or(crc_of(entry.bytes))) +
                              four(packed.size()) +
                              four(entry.false_size.value_or(entry.bytes.size()));
    const std::string name_size = two(entry.name.size()) + two(0);
    directory += fmt::format("PK\x01\x02\x14\x03{}{}{}{}{}{}{}", start, sizes, name_size,
                             std::string(6, '\0'), four(entry.unix_mode << 16U), four(zip.size()),
                             entry.name);
    const bool has_descriptor = (entry.flags & 8) != 0;
    zip +=
        fmt::format("PK\x03\x04{}{}{}{}{}", start, has_descriptor ? std::string(12, '\0') : sizes,
                    name_size, entry.name, packed);
    if (has_descriptor) zip += "PK\x07\x08" + sizes;
  }
  const std::string end = "PK\x05\x06" + four(0);
  if (!is_zip64) {
    return zip + directory + end + two(entries.size()) + two(entries.size()) +
           four(directory.size()) + four(zip.size()) + two(0);
  }
  return zip + directory + "PK\x06\x06" + eight(44) + two(45) + two(45) + eight(0) +
         eight(entries.size()) + eight(entries.size()) + eight(directory.size()) +
         eight(zip.size()) + "PK\x06\x07" + four(0) + eight(zip.size() + directory.size()) +
         four(1) + end + std::string(12, '\xff') + two(0);
}

inline std::string mcmeta_for(int format) {
  return fmt::format(R"({{"pack": {{"description": "", "pack_format": {}}}}})", format);
}

class PackFixture : public testing::Test {
 protected:
  /// A folder with these files, and a pack.mcmeta for format 63 unless they have one.
  std::filesystem::path pack(std::map<std::string, std::string> files,
                             const std::string& name = "pack") {
    files.try_emplace("pack.mcmeta", mcmeta_for(63));
    for (const auto& [path, bytes] : files) folder.write(std::filesystem::path(name) / path, bytes);
    return folder / name;
  }

  [[nodiscard]] std::vector<std::string> warning_codes() const {
    std::vector<std::string> codes;
    codes.reserve(warnings.size());
    for (const Warning& warning : warnings) codes.push_back(warning.code);
    return codes;
  }

  TemporaryFolder folder;
  std::vector<Warning> warnings;
  WarningSink warn = [this](const Warning& warning) { warnings.push_back(warning); };
};

}  // namespace ingot
