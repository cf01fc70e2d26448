#include "glsl/jit/disk_cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "raster/support/error.hpp"
#include "raster/support/staged_files.hpp"

namespace ingot::glsl::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_cache_bytes = std::uint64_t{512} << 20;

std::string digest(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

/// -1 unless the folder is this user's, and closed to everyone else. Entries are run as code, and
/// anyone can work out their checksums.
int open_private_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return -1;
  struct stat status = {};
  if (fstat(descriptor, &status) == 0 && status.st_uid == geteuid() &&
      (status.st_mode & (S_IRWXG | S_IRWXO)) == 0) {
    return descriptor;
  }
  close(descriptor);
  return -1;
}

/// Empty if it cannot be read, or is in no private folder.
std::string read_private_file(const fs::path& path) {
  const int folder = open_private_folder(path.parent_path());
  if (folder < 0) return {};
  // Through the folder that was checked, since its name may be another's by now.
  const int file = openat(folder, path.filename().c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
  close(folder);
  if (file < 0) return {};
  const auto bytes = llvm::MemoryBuffer::getOpenFile(file, path.string(), -1, false, true);
  close(file);
  return bytes ? (*bytes)->getBuffer().str() : std::string();
}

void write_private_file(const fs::path& path, std::string_view bytes) {
  const fs::path folder = path.parent_path();
  create_folder(folder.parent_path());
  mkdir(folder.c_str(), S_IRWXU);
  const int descriptor = open_private_folder(folder);
  if (descriptor < 0) throw InputError({folder.string()}, "is no private folder");
  close(descriptor);
  StagedFiles staged(Durability::Cached, folder);
  staged.add(path, bytes);
  staged.commit();
}

}  // namespace

std::string cache_key(std::initializer_list<std::string_view> parts) {
  std::string digests;
  for (const std::string_view part : parts) digests += digest(part);
  return digest(digests);
}

fs::path user_cache_folder() {
  llvm::SmallString<128> folder;
  if (!llvm::sys::path::cache_directory(folder)) return {};
  return fs::path(folder.c_str()) / "ingot";
}

std::string DiskCache::find_or_make(const std::string& key,
                                    const std::function<std::string()>& make) const {
  if (folder_.empty()) return make();
  const fs::path own_folder = folder_ / fmt::format("user-{}", geteuid());
  // LLVM prunes only files with this prefix.
  const fs::path path = own_folder / ("llvmcache-" + key);
  // An entry starts with a checksum of its key and contents.
  const std::string entry = read_private_file(path);
  const std::string_view kept = std::string_view(entry).substr(std::min(key.size(), entry.size()));
  if (entry.starts_with(cache_key({key, kept}))) return std::string(kept);

  std::string contents = make();
  try {
    write_private_file(path, cache_key({key, contents}) + contents);
  } catch (const InputError&) {
    return contents;  // The next run compiles it again.
  }
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = max_cache_bytes;
  llvm::pruneCache(own_folder.string(), policy);
  return contents;
}

}  // namespace ingot::glsl::jit
