#include "reference/gl/state.hpp"

#include <algorithm>
#include <array>

namespace ingot::gl {
namespace {

/// `table` is in the order of the enumeration.
template <class Enum, std::size_t N>
GLenum look_up(const std::array<GLenum, N>& table, Enum value) {
  return table.at(static_cast<std::size_t>(value));
}

GLenum to_gl(Compare compare) { return GL_NEVER + static_cast<GLenum>(compare); }

GLenum to_gl(BlendFactor factor) {
  static constexpr auto factors = std::to_array<GLenum>(
      {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
       GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
       GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA,
       GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE});
  return look_up(factors, factor);
}

GLenum to_gl(BlendEquation equation) {
  static constexpr auto equations = std::to_array<GLenum>(
      {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});
  return look_up(equations, equation);
}

GLenum to_gl(Wrap wrap) {
  static constexpr auto wraps =
      std::to_array<GLenum>({GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER});
  return look_up(wraps, wrap);
}

GLenum to_gl(Filter filter, MipFilter mip_filter) {
  static constexpr auto nearest =
      std::to_array<GLenum>({GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR});
  static constexpr auto linear =
      std::to_array<GLenum>({GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR});
  return look_up(filter == Filter::Nearest ? nearest : linear, mip_filter);
}

/// Returns `enabled`.
bool enable(GLenum capability, bool enabled) {
  (enabled ? glEnable : glDisable)(capability);
  return enabled;
}

void apply_color(GLuint target, const ColorState& state, bool is_written) {
  const auto mask = [&](int channel) {
    return static_cast<GLboolean>(is_written && state.write_mask[channel]);
  };
  glColorMaski(target, mask(0), mask(1), mask(2), mask(3));
  (state.blend ? glEnablei : glDisablei)(GL_BLEND, target);
  if (!state.blend) return;
  const auto& [rgb, alpha] = *state.blend;
  glBlendFuncSeparatei(target, to_gl(rgb.source), to_gl(rgb.destination), to_gl(alpha.source),
                       to_gl(alpha.destination));
  glBlendEquationSeparatei(target, to_gl(rgb.equation), to_gl(alpha.equation));
}

Object make_sampler(const SamplerState& state, bool is_shadow) {
  Object sampler = create<glCreateSamplers, glDeleteSamplers>();
  const auto set = [&](GLenum name, GLenum value) {
    glSamplerParameteri(sampler.id(), name, static_cast<GLint>(value));
  };
  set(GL_TEXTURE_MIN_FILTER, to_gl(state.min_filter, state.mip_filter));
  set(GL_TEXTURE_MAG_FILTER, to_gl(state.mag_filter, MipFilter::None));
  set(GL_TEXTURE_WRAP_S, to_gl(state.wrap_s));
  set(GL_TEXTURE_WRAP_T, to_gl(state.wrap_t));
  set(GL_TEXTURE_COMPARE_MODE, is_shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  set(GL_TEXTURE_COMPARE_FUNC, to_gl(state.compare));
  glSamplerParameterfv(sampler.id(), GL_TEXTURE_BORDER_COLOR, state.border_color.data());
  return sampler;
}

}  // namespace

// Drivers drop a call that changes nothing, so nothing is tracked here.
void apply(const DrawState& state, const Attachments& attachments, unsigned color_outputs) {
  const Rect viewport = state.viewport.value_or(attachments.bounds);
  glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
  enable(GL_SCISSOR_TEST, state.scissor.has_value());
  if (const std::optional<Rect>& scissor = state.scissor) {
    glScissor(scissor->x, scissor->y, std::max(scissor->width, 0), std::max(scissor->height, 0));
  }
  if (enable(GL_CULL_FACE, state.cull != Cull::None)) {
    glCullFace(state.cull == Cull::Back ? GL_BACK : GL_FRONT);
  }
  // OpenGL writes depth only while it tests it.
  if (enable(GL_DEPTH_TEST, state.depth_compare != Compare::Always || state.depth_write)) {
    glDepthFunc(to_gl(state.depth_compare));
    glDepthMask(static_cast<GLboolean>(state.depth_write));
  }
  glClipControl(GL_LOWER_LEFT, state.depth_zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
  const auto [factor, units] = state.polygon_offset;
  if (enable(GL_POLYGON_OFFSET_FILL, factor != 0 || units != 0)) glPolygonOffset(factor, units);

  for (int target = 0; target < attachments.colors; ++target) {
    apply_color(target, state.colors[target], ((color_outputs >> target) & 1U) != 0);
  }
  const auto [red, green, blue, alpha] = state.blend_constant;
  glBlendColor(red, green, blue, alpha);
}

GLuint Samplers::get(SamplerState state, const SamplerSlot& slot, Format format) {
  state = gpu::effective_state(state, slot.shape, format);
  for (const Entry& entry : entries_) {
    if (entry.state == state && entry.is_shadow == slot.is_shadow) return entry.sampler.id();
  }
  entries_.push_back({state, slot.is_shadow, make_sampler(state, slot.is_shadow)});
  return entries_.back().sampler.id();
}

}  // namespace ingot::gl
