#include "reference/gl/uniform_blocks.hpp"

#include <algorithm>

namespace ingot::gl {

void UniformBlocks::begin_frame() {
  words_.clear();
  starts_.clear();
  latest_.clear();
  next_ = 0;
}

void UniformBlocks::add(const std::vector<BlockSlot>& blocks, const Uniforms& uniforms) {
  for (const BlockSlot& block : blocks) {
    const std::size_t size = block.size_bytes / 4;
    const std::size_t start = words_.size();
    words_.resize(start + (size + alignment_words_ - 1) / alignment_words_ * alignment_words_);
    std::uint32_t* words = words_.data() + start;
    if (const auto given = uniforms.find(block.name); given != uniforms.end()) {
      std::copy_n(given->second.begin(), std::min(given->second.size(), size), words);
    }

    const auto [latest, is_first] = latest_.try_emplace(&block, start);
    if (!is_first && std::equal(words, words + size, words_.data() + latest->second)) {
      words_.resize(start);
    } else {
      latest->second = start;
    }
    starts_.push_back(latest->second);
  }
}

void UniformBlocks::upload() const {
  if (words_.empty()) return;
  glNamedBufferData(buffer_.id(), std::ssize(words_) * 4, words_.data(), GL_STREAM_DRAW);
}

void UniformBlocks::bind_next(const std::vector<BlockSlot>& blocks) {
  for (GLuint binding = 0; binding < blocks.size(); ++binding) {
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer_.id(),
                      static_cast<GLintptr>(starts_[next_++] * 4), blocks[binding].size_bytes);
  }
}

}  // namespace ingot::gl
