// A device's copies of the objects that frames share, for as long as those objects live.
#pragma once

#include <memory>
#include <unordered_map>

namespace ingot::gpu {

template <class Source, class Copy>
class Cache {
 public:
  template <class Make>
  Copy& get(const std::shared_ptr<const Source>& source, const Make& make) {
    auto found = entries_.find(source.get());
    if (found == entries_.end()) {
      found = entries_.emplace(source.get(), Entry{source, make(*source)}).first;
    }
    return found->second.copy;
  }

  /// Call before each frame: a dead object's address may have passed to a new one.
  void forget_dead() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
  }

 private:
  struct Entry {
    std::weak_ptr<const Source> source;
    Copy copy;
  };
  std::unordered_map<const Source*, Entry> entries_;
};

}  // namespace ingot::gpu
