// Compiled shaders, kept between runs. The cache only ever changes how long a run takes.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ingot::glsl::jit {

/// Differs between any two builds whose shader compilers differ.
const char* source_digest();

/// 32 hex digits that stand for the parts, in order.
std::string cache_key(std::initializer_list<std::string_view> parts);

/// `ingot` in the user's cache folder, or empty if there is none.
std::filesystem::path user_cache_folder();

class DiskCache {
 public:
  /// An empty path keeps nothing.
  explicit DiskCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A damaged entry is made again. Many processes may share the folder, and it need not be
  /// writable. Each user's entries are in a subfolder, which is passed over if others can enter it.
  [[nodiscard]] std::string find_or_make(const std::string& key,
                                         const std::function<std::string()>& make) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace ingot::glsl::jit
