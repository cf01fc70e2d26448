// The uniform blocks of a whole frame in one buffer, sent before its first pass.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "raster/program/resources.hpp"
#include "reference/gl/api.hpp"
#include "reference/gl/program.hpp"

namespace ingot::gl {

/// Call `begin_frame`, `add` for each draw, `upload`, then `bind_next` for each draw in that order.
class UniformBlocks {
 public:
  void begin_frame();
  /// Words that `uniforms` lacks are zero.
  void add(const std::vector<BlockSlot>& blocks, const Uniforms& uniforms);
  void upload() const;
  void bind_next(const std::vector<BlockSlot>& blocks);

 private:
  Object buffer_ = create<glCreateBuffers, glDeleteBuffers>();
  std::size_t alignment_words_ = (get_integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT) + 3) / 4;
  std::vector<std::uint32_t> words_;
  /// Where each block of each draw starts in `words_`.
  std::vector<std::size_t> starts_;
  std::size_t next_ = 0;
  /// Each block's latest start. A draw that leaves a block as it was shares it, and binds nothing.
  std::map<const BlockSlot*, std::size_t> latest_;
};

}  // namespace ingot::gl
