#include "glsl/jit/disk_cache.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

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
  std::error_code unwritable;
  std::filesystem::create_directories(folder_, unwritable);
  llvm::consumeError(llvm::writeToOutput(path, [&](llvm::raw_ostream& file) {
    file << cache_key({key, contents}) << contents;
    file.flush();
    // Left set, a failed write would abort the process when the stream closes.
    auto& stream = static_cast<llvm::raw_fd_ostream&>(file);  // NOLINT(*-static-cast-downcast)
    const std::error_code failure = stream.error();
    stream.clear_error();
    return llvm::errorCodeToError(failure);
  }));
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = max_cache_bytes;
  llvm::pruneCache(folder_.string(), policy);
  return contents;
}

}  // namespace ingot::glsl::jit
