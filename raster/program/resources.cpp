#include "raster/program/resources.hpp"

#include <array>

namespace ingot {

const Sampler2D& Resources::sampler(std::string_view name) const {
  static const Sampler2D incomplete{
      .texture = Texture::from_words(Format::Rgba8, 1, 1, std::array{0xff000000U})};
  const auto found = samplers.find(name);
  return found == samplers.end() ? incomplete : found->second;
}

std::uint32_t Resources::uniform_word(std::string_view block, int offset_bytes) const {
  const auto found = uniforms.find(block);
  const auto index = static_cast<std::size_t>(offset_bytes / 4);
  return found != uniforms.end() && index < found->second.size() ? found->second[index] : 0;
}

}  // namespace ingot
