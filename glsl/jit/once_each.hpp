// Values that a process makes once, however many threads and programs ask for them.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace ingot::glsl::jit {

template <class T>
class OnceEach {
 public:
  /// Values of different keys are made at the same time. If `make` throws, nothing is kept.
  template <class Make>
  const T& get(const std::string& key, const Make& make) {
    Entry& entry = entry_of(key);
    const std::scoped_lock lock(entry.mutex);
    if (!entry.value) entry.value = make();
    return *entry.value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<T> value;
  };

  Entry& entry_of(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return entries_[key];
  }

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace ingot::glsl::jit
