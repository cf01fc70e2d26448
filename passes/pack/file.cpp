#include "passes/pack/file.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "raster/support/error.hpp"
#include "raster/support/limits.hpp"

namespace ingot {

namespace fs = std::filesystem;

namespace {

InputError unreadable_file(const fs::path& path, const std::error_code& error) {
  return {{path.string()}, "cannot be read: {}", error.message()};
}

}  // namespace

void require_regular_file(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::regular) return;
  const SourceLocation location{path.string()};
  if (type == fs::file_type::not_found) {
    throw InputError(location, "no such file").with_hint("check the path and its letter case");
  }
  if (error) throw unreadable_file(path, error);
  if (type == fs::file_type::directory) throw InputError(location, "is a folder, not a file");
  throw InputError(location, "is a pipe, socket or device, not a regular file")
      .with_hint("save its contents to a file");
}

std::size_t size_of_file(const fs::path& path) {
  require_regular_file(path);
  std::error_code error;
  const std::uintmax_t size_bytes = fs::file_size(path, error);
  if (error) throw unreadable_file(path, error);
  return size_bytes;
}

std::string read_file_part(const fs::path& path, std::size_t offset, std::size_t size_bytes) {
  require_regular_file(path);
  std::string bytes(size_bytes, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  if (!stream && !stream.eof()) throw unreadable_file(path, {errno, std::generic_category()});
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::string read_file(const fs::path& path, Limit limit) {
  const std::size_t size_bytes = size_of_file(path);
  check_limit(limit, size_bytes, {path.string()}, "the file");
  return read_file_part(path, 0, size_bytes);
}

std::string read_file(const fs::path& path) { return read_file(path, Limit::FileBytes); }

std::string_view recognise_content(std::string_view bytes) {
  struct Signature {
    std::string_view start;
    std::string_view content;
    std::size_t offset = 0;
  };
  static constexpr auto signatures = std::to_array<Signature>({
      {"\x89PNG", "a PNG image"},
      {"\xff\xd8\xff", "a JPEG image"},
      {"v/1\x01", "an OpenEXR image"},
      {"GIF8", "a GIF image"},
      {"WEBP", "a WebP image", 8},
      {"ftyp", "an AVIF, HEIC or video file", 4},
      {"8BPS", "a Photoshop document"},
      {"II*", "a TIFF image"},
      {"BM", "a BMP image"},
      {"PK\x03\x04", "a zip archive"},
      {"Rar!", "a RAR archive"},
      {"7z\xbc\xaf", "a 7z archive"},
      {"\x1f\x8b", "a gzip archive"},
      {"7zXZ", "an xz archive", 1},
      {"{\\rtf", "a rich text document"},
      {"ustar", "a tar archive", 257},
      {"version https://git-lfs", "a Git LFS pointer (`git lfs pull` fetches the real file)"},
      {"<!DOCTYPE html", "a web page"},
      {"<!doctype html", "a web page"},
      {"<html", "a web page"},
  });
  for (const auto& [start, content, offset] : signatures) {
    if (offset < bytes.size() && bytes.substr(offset).starts_with(start)) return content;
  }
  return {};
}

}  // namespace ingot
