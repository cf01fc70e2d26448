// Opening a zip for libzip to read, or saying what the file is instead.
#pragma once

#include <zip.h>

#include <filesystem>
#include <memory>
#include <string_view>

namespace ingot {

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

inline constexpr std::string_view nonconforming_zip_hint =
    "zip the pack's folder again, or use the folder; tools that protect packs, such as "
    "PackSquash, can write nonconforming zips on purpose";

/// As in the game, anything may come before the zip. Throws InputError for a file that is empty,
/// truncated, nonconforming, of another kind or past `pack-entries`.
ZipArchive open_zip_archive(const std::filesystem::path& file);

}  // namespace ingot
