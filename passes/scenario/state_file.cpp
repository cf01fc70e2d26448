#include "passes/scenario/state_file.hpp"

#include <fmt/format.h>
#include <libdeflate.h>
#include <zip.h>

#include <bit>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/text.hpp"
#include "passes/scenario/scenario.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

static_assert(std::endian::native == std::endian::little, "texel words are written as they lie");

constexpr const char* manifest_name = "state.json";
/// The zip's comment, which ends the file, is this and the checksum of all that comes before the
/// checksum. The zip's own cover only what its entries hold.
constexpr std::string_view seal_prefix = "ingot state, CRC-32 ";
constexpr std::size_t checksum_digits = 8;

/// In the order of `Format`.
const std::vector<std::string>& format_names() {
  static const std::vector<std::string> names{"rgba8", "r16f",    "rgba16f", "r32f",    "rgba32f",
                                              "r32i",  "depth16", "depth24", "depth32f"};
  return names;
}

std::string texels_name(std::size_t index) { return fmt::format("targets/{}.bin", index); }

std::size_t texel_bytes(Format format, int width, int height) {
  return sizeof(std::uint32_t) * words_per_texel(format) * width * height;
}

std::string checksum_of(std::string_view file) {
  return fmt::format("{:08x}", libdeflate_crc32(0, file.data(), file.size() - checksum_digits));
}

std::string manifest_of(const SavedState& state) {
  using Value = nlohmann::ordered_json;
  Value targets = Value::array();
  for (const auto& [name, texture] : state.targets) {
    targets.push_back({{"name", name},
                       {"format", format_names().at(static_cast<std::size_t>(texture.format()))},
                       {"size", {texture.width(), texture.height()}}});
  }
  const Value manifest{{"version", state_format_version},
                       {"numerics", state.numerics},
                       {"game", state.game},
                       {"frame", state.frame},
                       {"ticks", state.ticks},
                       {"keys", state.keys},
                       {"passes", state.passes},
                       {"targets", targets}};
  return manifest.dump(2) + '\n';
}

/// In memory, libzip fails only for lack of it.
void require_zipped(bool succeeded) {
  if (!succeeded) throw std::runtime_error("libzip could not pack the saved state");
}

/// The same entries give the same bytes: all are dated 1 January 1980.
std::string zip_of(const std::vector<std::pair<std::string, std::string_view>>& entries,
                   const std::string& comment) {
  constexpr zip_uint16_t first_dos_date = (1U << 5U) | 1U;
  constexpr zip_uint32_t deflate_level = 3;
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zipped(archive != nullptr);
  zip_source_keep(memory.get());

  zip_t* zip = archive.get();
  for (const auto& [name, bytes] : entries) {
    const zip_int64_t index =
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    require_zipped(index >= 0 && zip_file_set_dostime(zip, index, 0, first_dos_date, 0) == 0 &&
                   zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, deflate_level) == 0);
  }
  require_zipped(zip_set_archive_comment(zip, comment.data(), comment.size()) == 0 &&
                 zip_close(zip) == 0);
  static_cast<void>(archive.release());  // NOLINT(bugprone-unused-return-value): closing freed it.

  zip_stat_t packed;
  require_zipped(zip_source_stat(memory.get(), &packed) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(packed.size, '\0');
  require_zipped(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

void require_sealed(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, Limit::StateBytes);
  const std::string_view view = bytes;
  const bool has_seal = view.size() > checksum_digits &&
                        view.substr(0, view.size() - checksum_digits).ends_with(seal_prefix);
  if (has_seal && view.ends_with(checksum_of(view))) return;

  const SourceLocation location{printable(file.string())};
  // A zip's first entry has its name at this offset.
  constexpr std::size_t first_name = 30;
  if (has_seal || view.find(manifest_name) == first_name) {
    throw InputError(location, "the saved state is damaged: {}",
                     has_seal ? "its checksum is wrong" : "it does not end with its checksum")
        .with_hint("save it again; a copy must be whole, and treated as binary");
  }
  const std::string_view content = view.empty() ? "empty" : recognise_content(view);
  throw InputError(location, "is {}not a saved state",
                   content.empty() ? "" : fmt::format("{}, ", content))
      .with_hint("write one with 'ingot render --save-state'");
}

std::string read_entry(FileTree& zip, const std::string& name, Limit limit) {
  if (!zip.contains(name)) throw InputError({zip.name_of(name)}, "is missing");
  return zip.read(name, limit);
}

SavedTargets read_targets(const Json& manifest, FileTree& zip) {
  SavedTargets targets;
  std::size_t total_bytes = 0;
  for (const Json& target : manifest.at("targets").items()) {
    const auto format = static_cast<Format>(target.at("format").as_choice(format_names()));
    const std::vector<Json> sides = target.at("size").items(2);
    const int width = sides[0].as_int();
    const int height = sides[1].as_int();
    check_target_size(target.location(), "the target", width, height);
    const std::size_t size = texel_bytes(format, width, height);
    total_bytes += size;
    check_limit(Limit::StateBytes, total_bytes, target.location(), "the saved state");

    const std::string bytes = read_entry(zip, texels_name(targets.size()), Limit::StateBytes);
    if (bytes.size() != size) throw target.error("has {} bytes, not {}", bytes.size(), size);
    std::vector<std::uint32_t> words(size / sizeof(std::uint32_t));
    std::memcpy(words.data(), bytes.data(), size);
    const std::string name = target.at("name").as_string();
    if (!targets.emplace(name, Texture::from_words(format, width, height, words)).second) {
      throw target.error("'{}' comes twice", printable(name));
    }
  }
  return targets;
}

}  // namespace

std::string encode_state(const SavedState& state) {
  std::size_t total_bytes = 0;
  for (const auto& [name, texture] : state.targets) {
    total_bytes += texel_bytes(texture.format(), texture.width(), texture.height());
  }
  check_limit(Limit::StateBytes, total_bytes, {}, "the saved state");

  const std::string manifest = manifest_of(state);
  std::vector<std::pair<std::string, std::string_view>> entries{{manifest_name, manifest}};
  std::vector<std::vector<std::uint32_t>> texels;
  texels.reserve(state.targets.size());
  for (const auto& [name, texture] : state.targets) {
    const std::vector<std::uint32_t>& words = texels.emplace_back(texture.to_words());
    entries.emplace_back(texels_name(texels.size() - 1),
                         std::string_view(reinterpret_cast<const char*>(words.data()),
                                          words.size() * sizeof(std::uint32_t)));
  }
  std::string file = zip_of(entries, std::string(seal_prefix) + std::string(checksum_digits, '0'));
  // Texels that do not compress make it larger than they are, and it must load again.
  check_limit(Limit::StateBytes, file.size(), {}, "the saved state");
  file.replace(file.size() - checksum_digits, checksum_digits, checksum_of(file));
  return file;
}

SavedState read_state(const std::filesystem::path& file) {
  require_sealed(file);
  const std::unique_ptr<FileTree> zip = open_zip(file, ignore_warning);
  const Json manifest =
      parse_json(read_entry(*zip, manifest_name, Limit::JsonBytes), zip->name_of(manifest_name));
  if (const Json version = manifest.at("version"); version.as_int() != state_format_version) {
    throw version
        .error("the saved state has version {}, and this Ingot reads version {}", version.as_int(),
               state_format_version)
        .with_hint("save it again with this Ingot");
  }

  SavedState state{.frame = manifest.at("frame").as_int(0, max_frames - 1),
                   .game = manifest.at("game").as_string(),
                   .numerics = manifest.at("numerics").as_int(),
                   .ticks = manifest.at("ticks").as_double(),
                   .file = file};
  for (const Json& key : manifest.at("keys").items()) state.keys.insert(key.as_string());
  for (const Json& pass : manifest.at("passes").items()) state.passes.push_back(pass.as_string());
  state.targets = read_targets(manifest, *zip);
  return state;
}

}  // namespace ingot
