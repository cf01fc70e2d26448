// Memory for texels. Fresh pages cost more to fault in than a simple pass costs to shade, so large
// blocks that are given up wait for the next texture of their size.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ingot {

class TexelMemory {
 public:
  /// Aligned to a cache line, with unspecified contents.
  explicit TexelMemory(std::size_t size_words);
  ~TexelMemory();
  TexelMemory(const TexelMemory&) = delete;
  TexelMemory& operator=(const TexelMemory&) = delete;

  [[nodiscard]] std::uint32_t* words() const { return words_; }
  [[nodiscard]] std::size_t size_words() const { return size_words_; }

 private:
  std::size_t size_words_;
  std::uint32_t* words_;
};

}  // namespace ingot
