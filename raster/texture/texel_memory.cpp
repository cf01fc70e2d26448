#include "raster/texture/texel_memory.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <new>

#include "raster/support/large_pages.hpp"
#include "raster/support/sanitizers.hpp"

namespace ingot {
namespace {

constexpr std::size_t min_kept_words = has_sanitizer ? SIZE_MAX : std::size_t{1} << 15;

struct Block {
  std::uint32_t* words;
  std::size_t size_words;

  static std::align_val_t alignment_for(std::size_t size_words) {
    return std::align_val_t{4 * size_words < large_page_bytes ? 64 : large_page_bytes};
  }

  static Block allocate(std::size_t size_words) {
    void* memory = operator new(4 * size_words, alignment_for(size_words));
    prefer_large_pages(memory, 4 * size_words);
    return {static_cast<std::uint32_t*>(memory), size_words};
  }

  void release() const { operator delete(words, alignment_for(size_words)); }
};

/// With those in use, it holds at most twice as many words as were ever in use at once.
class SpareBlocks {
 public:
  /// Never destroyed, since a static texture may outlive it.
  static SpareBlocks& instance() {
    static auto* blocks = new SpareBlocks;
    return *blocks;
  }

  Block take(std::size_t size_words) {
    const std::scoped_lock lock(mutex_);
    // The latest is the likeliest to be in the cache.
    const auto latest =
        std::ranges::find(spare_.rbegin(), spare_.rend(), size_words, &Block::size_words);
    const bool is_spare = latest != spare_.rend();
    const Block block = is_spare ? *latest : allocate(size_words);
    if (is_spare) {
      spare_.erase(std::next(latest).base());
      spare_words_ -= size_words;
    }
    used_words_ += size_words;
    most_used_words_ = std::max(most_used_words_, used_words_);
    for (; used_words_ + spare_words_ > 2 * most_used_words_; spare_.pop_front()) {
      spare_words_ -= spare_.front().size_words;
      spare_.front().release();
    }
    return block;
  }

  void give(const Block& block) {
    const std::scoped_lock lock(mutex_);
    spare_.push_back(block);
    used_words_ -= block.size_words;
    spare_words_ += block.size_words;
  }

 private:
  /// What is kept for speed must not be the reason that memory runs out.
  Block allocate(std::size_t size_words) {
    try {
      return Block::allocate(size_words);
    } catch (const std::bad_alloc&) {
      for (const Block& block : spare_) block.release();
      spare_.clear();
      spare_words_ = 0;
      return Block::allocate(size_words);
    }
  }

  std::mutex mutex_;
  std::deque<Block> spare_;
  std::size_t spare_words_ = 0;
  std::size_t used_words_ = 0;
  std::size_t most_used_words_ = 0;
};

}  // namespace

TexelMemory::TexelMemory(std::size_t size_words)
    : size_words_(size_words),
      words_(size_words < min_kept_words ? Block::allocate(size_words).words
                                         : SpareBlocks::instance().take(size_words).words) {}

TexelMemory::~TexelMemory() {
  const Block block{words_, size_words_};
  if (size_words_ < min_kept_words) {
    block.release();
  } else {
    SpareBlocks::instance().give(block);
  }
}

}  // namespace ingot
