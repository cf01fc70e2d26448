#include <zip.h>

#include <algorithm>
#include <utility>

#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

constexpr std::string_view entry_signature = "PK\x03\x04";
constexpr std::string_view nonconforming_hint =
    "zip the pack's folder again, or use the folder; tools that protect packs, such as "
    "PackSquash, can write nonconforming zips on purpose";

/// Null, with the reason, if libzip finds no archive at that offset.
Archive open_at(const std::filesystem::path& file, std::size_t offset, std::string& reason) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_file_create(file.string().c_str(), offset, -1, &error);
  Archive archive(source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr, zip_discard);
  if (!archive) zip_source_free(source);
  reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return archive;
}

Archive open_archive(const std::filesystem::path& file) {
  require_regular_file(file);
  std::string reason;
  Archive archive = open_at(file, 0, reason);
  if (archive && zip_get_num_entries(archive.get(), 0) > 0) return archive;

  const SourceLocation location{file.string()};
  const std::string start = read_file_start(file, mebibyte);
  if (archive || start.empty()) throw InputError(location, "is empty, not a pack");
  const std::size_t first_entry = start.find(entry_signature);
  if (first_entry != 0 && first_entry != std::string::npos) {
    // Offsets count from here if something was put in front of a finished zip.
    archive = open_at(file, first_entry, reason);
    if (archive) return archive;
  }
  const std::string_view content = recognise_content(start);
  if (first_entry == 0 || (first_entry != std::string::npos && content.empty())) {
    throw InputError(location, "is a truncated or nonconforming zip ({})", reason)
        .with_hint("download it again, or {}", nonconforming_hint);
  }
  throw InputError(location, "is {}not a zip", content.empty() ? "" : fmt::format("{}, ", content))
      .with_hint("a pack is a zip or a folder, with pack.mcmeta and assets/ at its top");
}

bool leaves_the_archive(const std::string& path) {
  return path.starts_with('/') || (path.size() > 1 && path[1] == ':') ||
         ('/' + path + '/').find("/../") != std::string::npos;
}

/// Reads entries on demand, and never extracts one.
class ZipTree final : public FileTree {
 public:
  ZipTree(const std::filesystem::path& file, const WarningSink& warn)
      : FileTree(file.string()), archive_(open_archive(file)) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
    check_limit(Limit::PackEntries, count, {name_of("")}, "the zip");
    std::set<std::string> reported;
    const WarningSink warn_once = [&](const Warning& warning) {
      if (reported.insert(warning.code).second) warn(warning);
    };
    for (zip_uint64_t index = 0; index < count; ++index) add_entry(index, warn_once);
  }

  std::string read(const std::string& path, Limit limit) override {
    const zip_uint64_t index = entries_.at(path);
    zip_stat_t declared;
    zip_stat_init(&declared);
    zip_stat_index(archive_.get(), index, 0, &declared);
    check_limit(limit, declared.size, {name_of(path)}, "the file");
    if (declared.encryption_method != ZIP_EM_NONE) {
      throw InputError({name_of(path)}, "is encrypted").with_hint("zip the pack with no password");
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen_index(archive_.get(), index, 0), zip_fclose);
    if (!entry) throw unreadable(path, zip_strerror(archive_.get()));

    // The declared size may be false, so the limits count what really comes out.
    constexpr std::size_t step_bytes = 1 << 16;
    std::string bytes;
    bytes.reserve(declared.size + 2 * step_bytes);
    for (zip_int64_t got = 1; got > 0;) {
      const std::size_t size = bytes.size();
      bytes.resize(size + step_bytes);
      got = zip_fread(entry.get(), &bytes[size], step_bytes);
      if (got < 0) throw unreadable(path, zip_file_strerror(entry.get()));
      bytes.resize(size + static_cast<std::size_t>(got));
      check_limit(limit, bytes.size(), {name_of(path)}, "the file");
    }
    bytes_read_ += bytes.size();
    check_limit(Limit::ZipReadBytes, bytes_read_, {name_of(path)},
                "with this, what is read from the zip");
    return bytes;
  }

 private:
  Names list_folder(const std::string& folder) override { return children_in(entries_, folder); }

  void add_entry(zip_uint64_t index, const WarningSink& warn) {
    const char* stored = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW);
    const char* decoded = zip_get_name(archive_.get(), index, ZIP_FL_ENC_GUESS);
    if (stored == nullptr || decoded == nullptr) return;
    std::string path = decoded;
    std::ranges::replace(path, '\\', '/');
    if (path.starts_with("./")) path.erase(0, 2);
    if (path.empty() || is_litter(path)) return;

    const auto report = [&](const char* code, std::string_view problem) {
      const std::string shown = printable(std::string_view(decoded).substr(0, 200));
      warn({{name_of("")}, code, fmt::format("the entry '{}' {}", shown, problem)});
    };
    if (leaves_the_archive(path) || is_past_limit(Limit::ZipNameBytes, path.size())) {
      report("zip-unsafe-name", "is ignored: its name points outside the pack or is too long");
      return;
    }
    if (path != stored) {
      report("zip-name", "is not named in UTF-8 with plain '/' paths, so the game may not find it");
    }
    if (!entries_.insert_or_assign(path, index).second && !path.ends_with('/')) {
      report("zip-duplicate", "occurs more than once; the last one counts");
    }
  }

  [[nodiscard]] InputError unreadable(const std::string& path, const char* reason) const {
    return InputError({name_of(path)}, "cannot be read: the zip is damaged or nonconforming ({})",
                      reason)
        .with_hint("{}", nonconforming_hint);
  }

  Archive archive_;
  std::map<std::string, zip_uint64_t> entries_;
  std::size_t bytes_read_ = 0;
};

}  // namespace

std::unique_ptr<FileTree> open_zip(const std::filesystem::path& file, const WarningSink& warn) {
  return std::make_unique<ZipTree>(file, warn);
}

}  // namespace ingot
