#include <algorithm>
#include <array>
#include <utility>

#include "passes/pack/store/file_tree.hpp"
#include "passes/pack/store/zip_archive.hpp"
#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

bool leaves_the_archive(const std::string& path) {
  return path.starts_with('/') || (path.size() > 1 && path[1] == ':') ||
         ('/' + path + '/').find("/../") != std::string::npos;
}

/// Without "./" and doubled slashes.
std::string without_empty_names(std::string_view path) {
  std::string plain;
  while (!path.empty()) {
    const std::string_view name = first_name_in(path);
    if (name != "./" && name != "/") plain += name;
    path.remove_prefix(name.size());
  }
  return plain;
}

/// Reads entries on demand, and never extracts one.
class ZipTree final : public FileTree {
 public:
  ZipTree(const std::filesystem::path& file, const WarningSink& warn)
      : FileTree(file.string()), archive_(open_zip_archive(file)), size_bytes_(size_of_file(file)) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
    std::set<std::string> reported;
    const WarningSink warn_once = [&](const Warning& warning) {
      if (reported.insert(warning.code).second) warn(warning);
    };
    for (zip_uint64_t index = 0; index < count; ++index) add_entry(index, warn_once);
  }

  std::string read(const std::string& path, Limit limit) override {
    const zip_uint64_t index = entries_.at(path);
    const zip_stat_t declared = declared_for(index);
    require_readable(path, index, declared);
    std::string bytes;
    // The declared size may be false, so the limits count what really comes out.
    constexpr zip_uint64_t best_deflate_ratio = 1032;
    if (declared.size / best_deflate_ratio <= declared.comp_size) {
      check_limit(limit, declared.size, {name_of(path)}, "the file");
      bytes.reserve(declared.size);
    }
    // Any number of entries may share one long stream that unpacks to nothing.
    std::size_t counted = declared.comp_size;
    count_read(counted, path);

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen_index(archive_.get(), index, 0), zip_fclose);
    if (!entry) throw unreadable(path, zip_strerror(archive_.get()));
    while (const zip_int64_t got = zip_fread(entry.get(), buffer_.data(), buffer_.size())) {
      if (got < 0) throw unreadable(path, zip_file_strerror(entry.get()));
      const std::size_t size = bytes.size() + got;
      if (size > counted) count_read(size - std::exchange(counted, size), path);
      if (is_past_limit(limit, size)) throw limit_error(limit, size, {name_of(path)}, "the file");
      bytes.append(buffer_.data(), got);
    }
    return bytes;
  }

 private:
  Names list_folder(const std::string& folder) override { return children_in(entries_, folder); }

  [[nodiscard]] zip_stat_t declared_for(zip_uint64_t index) const {
    zip_stat_t declared;
    zip_stat_init(&declared);
    zip_stat_index(archive_.get(), index, 0, &declared);
    return declared;
  }

  [[nodiscard]] bool is_link(zip_uint64_t index) const {
    // The high half of the attributes is a Unix file mode.
    constexpr zip_uint32_t link_type = 0xa;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive_.get(), index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && attributes >> 28U == link_type;
  }

  void require_readable(const std::string& path, zip_uint64_t index,
                        const zip_stat_t& declared) const {
    if (declared.encryption_method != ZIP_EM_NONE) {
      throw InputError({name_of(path)}, "is encrypted").with_hint("zip the pack with no password");
    }
    if (declared.comp_method != ZIP_CM_STORE && declared.comp_method != ZIP_CM_DEFLATE) {
      throw InputError({name_of(path)}, "is packed by zip method {}, which the game cannot read",
                       declared.comp_method)
          .with_hint("zip the pack with the usual method, Deflate");
    }
    if (is_link(index)) {
      throw InputError({name_of(path)}, "is a link, which the game does not follow in a zip")
          .with_hint("zip the file itself, or use the pack's folder");
    }
    if (declared.comp_size > size_bytes_) throw unreadable(path, "it is larger than the zip");
  }

  void add_entry(zip_uint64_t index, const WarningSink& warn) {
    const char* stored = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW);
    const char* decoded = zip_get_name(archive_.get(), index, ZIP_FL_ENC_GUESS);
    if (stored == nullptr || decoded == nullptr) return;
    std::string path = decoded;
    std::ranges::replace(path, '\\', '/');

    const auto report = [&](const char* code, std::string_view problem) {
      const std::string shown = printable(std::string_view(decoded).substr(0, 200));
      warn({{name_of("")}, code, fmt::format("the entry '{}' {}", shown, problem)});
    };
    if (leaves_the_archive(path)) {
      report("zip-unsafe-name", "is ignored: its name points outside the pack");
      return;
    }
    if (is_past_limit(Limit::ZipNameBytes, path.size())) {
      report("zip-long-name",
             "is ignored: its name is too long; " + limit_hint(Limit::ZipNameBytes));
      return;
    }
    path = without_empty_names(path);
    if (path.empty() || is_litter(path)) return;
    // Java finds a file whose name ends as a folder's does.
    if (path.ends_with('/') && declared_for(index).size > 0) path.pop_back();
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
        .with_hint("{}", nonconforming_zip_hint);
  }

  ZipArchive archive_;
  std::size_t size_bytes_;
  std::map<std::string, zip_uint64_t> entries_;
  std::array<char, 1U << 16U> buffer_{};
};

}  // namespace

std::unique_ptr<FileTree> open_zip(const std::filesystem::path& file, const WarningSink& warn) {
  return std::make_unique<ZipTree>(file, warn);
}

}  // namespace ingot
