// The names that OpenGL has for a frame's values.
#pragma once

#include <array>
#include <cstddef>

#include "raster/pipeline/mesh.hpp"
#include "raster/pipeline/state.hpp"
#include "raster/texture/format.hpp"
#include "raster/texture/sampler_state.hpp"

namespace ingot {

/// `names` are in the order of the enumeration.
template <class Enum, class... Names>
const char* pick_name(Enum value, Names... names) {
  return std::array{names...}.at(static_cast<std::size_t>(value));
}

inline const char* gl_name(Format format) {
  return pick_name(format, "GL_RGBA8", "GL_R16F", "GL_RGBA16F", "GL_R32F", "GL_RGBA32F", "GL_R32I",
                   "GL_DEPTH_COMPONENT16", "GL_DEPTH_COMPONENT24", "GL_DEPTH_COMPONENT32F");
}

inline const char* gl_name(AttributeType type) {
  return pick_name(type, "GL_FLOAT", "GL_UNSIGNED_BYTE", "GL_BYTE", "GL_SHORT", "GL_INT");
}

inline const char* gl_name(Cull cull) { return pick_name(cull, "GL_NONE", "GL_BACK", "GL_FRONT"); }

inline const char* gl_name(Compare compare) {
  return pick_name(compare, "GL_NEVER", "GL_LESS", "GL_EQUAL", "GL_LEQUAL", "GL_GREATER",
                   "GL_NOTEQUAL", "GL_GEQUAL", "GL_ALWAYS");
}

inline const char* gl_name(BlendFactor factor) {
  return pick_name(factor, "GL_ZERO", "GL_ONE", "GL_SRC_COLOR", "GL_ONE_MINUS_SRC_COLOR",
                   "GL_DST_COLOR", "GL_ONE_MINUS_DST_COLOR", "GL_SRC_ALPHA",
                   "GL_ONE_MINUS_SRC_ALPHA", "GL_DST_ALPHA", "GL_ONE_MINUS_DST_ALPHA",
                   "GL_CONSTANT_COLOR", "GL_ONE_MINUS_CONSTANT_COLOR", "GL_CONSTANT_ALPHA",
                   "GL_ONE_MINUS_CONSTANT_ALPHA", "GL_SRC_ALPHA_SATURATE");
}

inline const char* gl_name(BlendEquation equation) {
  return pick_name(equation, "GL_FUNC_ADD", "GL_FUNC_SUBTRACT", "GL_FUNC_REVERSE_SUBTRACT",
                   "GL_MIN", "GL_MAX");
}

inline const char* gl_name(Wrap wrap) {
  return pick_name(wrap, "GL_CLAMP_TO_EDGE", "GL_REPEAT", "GL_MIRRORED_REPEAT",
                   "GL_CLAMP_TO_BORDER");
}

inline const char* gl_name(Filter filter, MipFilter mip_filter = MipFilter::None) {
  return filter == Filter::Nearest
             ? pick_name(mip_filter, "GL_NEAREST", "GL_NEAREST_MIPMAP_NEAREST",
                         "GL_NEAREST_MIPMAP_LINEAR")
             : pick_name(mip_filter, "GL_LINEAR", "GL_LINEAR_MIPMAP_NEAREST",
                         "GL_LINEAR_MIPMAP_LINEAR");
}

}  // namespace ingot
