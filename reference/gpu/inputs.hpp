// A frame's shaders, textures and sampler states in the form that any GPU takes them.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "passes/frame.hpp"

namespace ingot::gpu {

/// How a sampler sees a `Texture`; raster/program/resources.hpp gives the layouts.
enum class Shape : std::uint8_t { Plane, Cube, Buffer };

/// Visits the frame's draws in order. Throws InputError for one that has no GLSL.
void for_each_glsl_draw(const Frame& frame, std::string_view api,
                        const std::function<void(const Draw&)>& visit);

/// Throws InputError if the texture cannot have that shape.
void check_shape(const Texture& texture, Shape shape);

/// Throws InputError if a side is past the driver's limit.
void check_sides(int width, int height, std::int64_t limit, std::string_view api);

/// As `Texture::to_words`, for any level.
std::vector<std::uint32_t> words_of_level(const Texture& texture, int level);

/// As `Texture::from_words`, with depths rounded to the values that the format allows.
Texture texture_from_device(Format format, int width, int height, std::vector<std::uint32_t> words);

/// The state that makes a GPU read an image of this shape and format as Ingot does.
SamplerState effective_state(SamplerState state, Shape shape, Format format);

/// As a depth target holds it. NaN gives 0.
float clamp_to_unit(float value);

}  // namespace ingot::gpu
