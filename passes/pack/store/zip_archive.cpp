#include "passes/pack/store/zip_archive.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "passes/pack/file.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

/// What libzip cannot be asked before it loads the whole central directory.
struct ZipEnd {
  std::uint64_t entries = 0;
  /// Of what was put before the finished zip, whose offsets do not count it.
  std::uint64_t leading_bytes = 0;
};

/// From the records of APPNOTE 4.3.14 to 4.3.16.
std::optional<ZipEnd> read_zip_end(const std::filesystem::path& file) {
  constexpr std::size_t record_bytes = 22;
  constexpr std::size_t zip64_records_bytes = 56 + 20;
  constexpr std::size_t longest_comment = 0xffff;
  const std::size_t size = size_of_file(file);
  const std::size_t tail_start =
      size - std::min(size, zip64_records_bytes + record_bytes + longest_comment);
  const std::string tail = read_file_part(file, tail_start, size - tail_start);
  if (tail.size() < record_bytes) return std::nullopt;
  std::size_t record = tail.rfind("PK\x05\x06", tail.size() - record_bytes);
  if (record == std::string::npos) return std::nullopt;

  const bool is_zip64 = record >= zip64_records_bytes &&
                        tail.compare(record - zip64_records_bytes, 4, "PK\x06\x06") == 0;
  if (is_zip64) record -= zip64_records_bytes;
  const auto field = [&](std::size_t offset, std::size_t bytes) {
    std::uint64_t value = 0;
    while (bytes > 0)
      value = value << 8U | static_cast<std::uint8_t>(tail[record + offset + --bytes]);
    return value;
  };
  const std::uint64_t directory_end =
      is_zip64 ? field(40, 8) + field(48, 8) : field(12, 4) + field(16, 4);
  const std::uint64_t position = tail_start + record;
  return ZipEnd{.entries = is_zip64 ? field(32, 8) : field(10, 2),
                .leading_bytes = position - std::min(position, directory_end)};
}

/// Null, with the reason, if libzip finds no archive at that offset.
ZipArchive open_at(const std::filesystem::path& file, std::uint64_t offset, std::string& reason) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_file_create(file.string().c_str(), offset, -1, &error);
  ZipArchive archive(source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr,
                     zip_discard);
  if (!archive) zip_source_free(source);
  reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return archive;
}

InputError not_a_zip(std::string_view start, const SourceLocation& location) {
  const std::string_view content = recognise_content(start);
  return InputError(location, "is {}not a zip", content.empty() ? "" : fmt::format("{}, ", content))
      .with_hint("a pack is a zip or a folder, with pack.mcmeta and assets/ at its top");
}

}  // namespace

ZipArchive open_zip_archive(const std::filesystem::path& file) {
  const SourceLocation location{file.string()};
  const std::optional<ZipEnd> end = read_zip_end(file);
  const std::string start = read_file_part(file, 0, 512);
  if (start.empty() || (end && end->entries == 0 && start.starts_with("PK\x05\x06"))) {
    throw InputError(location, "is empty, not a pack").with_hint("download it, or zip it, again");
  }
  if (!end) {
    if (!start.starts_with("PK")) throw not_a_zip(start, location);
    throw InputError(location, "is a truncated zip: the list of files at its end is missing")
        .with_hint("download or copy it again");
  }

  check_limit(Limit::PackEntries, end->entries, location, "the zip");
  std::string reason;
  ZipArchive archive = open_at(file, end->leading_bytes, reason);
  if (!archive) {
    if (!start.starts_with("PK") && !recognise_content(start).empty()) {
      throw not_a_zip(start, location);
    }
    throw InputError(location, "is a damaged or nonconforming zip ({})", reason)
        .with_hint("{}", nonconforming_zip_hint);
  }
  // The count in the end record wraps at 65,536 in the zips of some tools.
  check_limit(Limit::PackEntries, zip_get_num_entries(archive.get(), 0), location, "the zip");
  return archive;
}

}  // namespace ingot
