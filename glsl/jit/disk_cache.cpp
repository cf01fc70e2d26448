#include "glsl/jit/disk_cache.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include "raster/support/error.hpp"
#include "raster/support/staged_files.hpp"

namespace ingot::glsl::jit {
namespace {

constexpr std::uint64_t max_cache_bytes = std::uint64_t{512} << 20;

std::string digest(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string cache_key(std::initializer_list<std::string_view> parts) {
  std::string digests;
  for (const std::string_view part : parts) digests += digest(part);
  return digest(digests);
}

std::filesystem::path user_cache_folder() {
  llvm::SmallString<128> folder;
  if (!llvm::sys::path::cache_directory(folder)) return {};
  return std::filesystem::path(folder.c_str()) / "ingot";
}

std::string DiskCache::find_or_make(const std::string& key,
                                    const std::function<std::string()>& make) const {
  if (folder_.empty()) return make();
  // LLVM prunes only files with this prefix. Each starts with a checksum of its key and contents.
  const std::string path = (folder_ / ("llvmcache-" + key)).string();
  if (const auto file = llvm::MemoryBuffer::getFile(path, false, false, true)) {
    const llvm::StringRef entry = (*file)->getBuffer();
    const llvm::StringRef contents = entry.substr(key.size());
    if (entry.starts_with(cache_key({key, contents}))) return contents.str();
  }

  std::string contents = make();
  try {
    create_folder(folder_);
    StagedFiles staged(Durability::Cached, folder_);
    staged.add(path, cache_key({key, contents}) + contents);
    staged.commit();
  } catch (const InputError&) {
    return contents;  // The next run compiles it again.
  }
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = max_cache_bytes;
  llvm::pruneCache(folder_.string(), policy);
  return contents;
}

}  // namespace ingot::glsl::jit
