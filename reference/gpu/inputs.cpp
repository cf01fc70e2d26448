#include "reference/gpu/inputs.hpp"

#include <algorithm>
#include <bit>

#include "raster/support/float_environment.hpp"
#include "raster/texture/convert.hpp"

namespace ingot::gpu {

void for_each_glsl_draw(const Frame& frame, std::string_view api,
                        const std::function<void(const Draw&)>& visit) {
  for (const Pass& pass : frame.passes) {
    const auto* work = std::get_if<DrawPass>(&pass.work);
    if (work == nullptr) continue;
    for (const Draw& draw : work->draws) {
      if (!draw.shaders->glsl) {
        throw InputError(pass.location, "pass '{}' has only native stages, which {} cannot run",
                         pass.name, api)
            .with_hint("give them a GLSL twin, or use the cpu back end");
      }
      visit(draw);
    }
  }
}

void check_shape(const Texture& texture, Shape shape) {
  const int width = texture.width();
  if (shape != Shape::Cube || texture.height() == 6 * width) return;
  throw InputError({}, "a {}x{} texture cannot be sampled as a cube map", width, texture.height())
      .with_hint("stack six square faces, to make it {}x{}", width, 6 * width);
}

void check_sides(int width, int height, std::int64_t limit, std::string_view api) {
  if (std::max(width, height) <= limit) return;
  throw InputError({}, "a {}x{} image is too large for this {} driver", width, height, api)
      .with_hint("use at most {} a side", limit);
}

std::vector<std::uint32_t> words_of_level(const Texture& texture, int level) {
  const TexelWords<const std::uint32_t> texels = texture.words();
  const int first_row = first_row_of_level(texture.height(), level);
  const std::ptrdiff_t width = texture.width(level);
  const int planes = words_per_texel(texture.format());
  std::vector<std::uint32_t> words(width * texture.height(level) * planes);
  for (int y = 0; y < texture.height(level); ++y) {
    for (int plane = 0; plane < planes; ++plane) {
      const std::uint32_t* row = texels.row(first_row + y, plane);
      for (int x = 0; x < width; ++x) words[(y * width + x) * planes + plane] = row[x];
    }
  }
  return words;
}

Texture texture_from_device(Format format, int width, int height,
                            std::vector<std::uint32_t> words) {
  if (is_depth(format)) {
    // A driver's conversion to float may be an ulp from the one value that `Texture` allows.
    const FloatEnvironment environment;
    for (std::uint32_t& word : words) {
      const Float<Scalar> depth = std::bit_cast<float>(word);
      word = std::bit_cast<std::uint32_t>(value_of(quantize_depth(format, depth)));
    }
  }
  return Texture::from_words(format, width, height, words);
}

SamplerState effective_state(SamplerState state, Shape shape, Format format) {
  if (shape == Shape::Cube) state.wrap_s = state.wrap_t = Wrap::ClampToEdge;
  if (format == Format::R32i) {
    // No API filters integers.
    state.min_filter = state.mag_filter = Filter::Nearest;
    state.mip_filter = std::min(state.mip_filter, MipFilter::Nearest);
  }
  return state;
}

float clamp_to_unit(float value) { return value_of(saturate(Float<Scalar>(value))); }

}  // namespace ingot::gpu
