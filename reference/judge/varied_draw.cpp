#include "reference/judge/varied_draw.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "raster/lanes/simd.hpp"
#include "raster/pipeline/box.hpp"
#include "raster/program/channel_lanes.hpp"
#include "raster/program/uniform_block.hpp"
#include "raster/program/varier.hpp"
#include "raster/support/parallel.hpp"

namespace ingot::judge {
namespace {

using Real = Float<Simd>;

/// Snapping to four bits moves a vertex by half of their step, and Ingot's own by half of its step.
constexpr float snapping_error_pixels = 1.0F / 32 + 1.0F / 256;
/// Moves a centre off an edge, which stands for another fill rule.
constexpr float tie_break_pixels = 1.0F / 256;
/// A step of eight bits, and as much again, since the edge has moved too.
constexpr float off_centre_pixels = 1.0F / 128;

/// How many fragments were blended into each pixel. A blender may round each time.
class BlendedLayers {
 public:
  explicit BlendedLayers(const Rect& area)
      : area_(area), counts_(static_cast<std::size_t>(area.width) * area.height) {}

  /// Tiles do not overlap, so their threads need no lock.
  void count(const Run& run) {
    const Channel* place = run.inputs + fragment_input::frag_coord;
    for (int row = 0; row < 2; ++row) {
      for (int column = 0; column < run.columns; ++column) {
        if (run.live->rows[row][column] == 0) continue;
        const auto x = static_cast<int>(std::bit_cast<float>(place[0].rows[row][column]));
        const auto y = static_cast<int>(std::bit_cast<float>(place[1].rows[row][column]));
        std::uint8_t& layers = counts_[(y - area_.y) * area_.width + x - area_.x];
        if (layers < max_layers) ++layers;
      }
    }
  }

  void move_by_steps(Texture& target, float share) const {
    const Format format = target.format();
    const TexelWords<std::uint32_t> texels = target.writable_words();
    parallel_for_each_index(area_.height, [&](std::size_t row) {
      for (int plane = 0; plane < words_per_texel(format); ++plane) {
        std::uint32_t* words = texels.row(area_.y + static_cast<int>(row), plane) + area_.x;
        for (int x = 0; x < area_.width; ++x) {
          const int layers = counts_[row * area_.width + x];
          if (layers != 0) words[x] = stepped(words[x], format, layers, share);
        }
      }
    });
  }

 private:
  static constexpr int max_layers = 16;
  /// In bytes, each layer also fades the errors of those below.
  static constexpr int max_byte_steps = 3;

  static std::uint32_t stepped(std::uint32_t word, Format format, int layers, float share) {
    const bool is_bytes = format == Format::Rgba8;
    const float most = is_bytes ? std::min(layers, max_byte_steps) : layers;
    const auto steps = static_cast<int>(share * most + (share < 0 ? -0.5F : 0.5F));
    // Floats move by their magnitude, and only while that is finite.
    const auto move = [&](int shift, int mask, int largest) {
      const int old = static_cast<int>(word >> shift) & mask;
      if (old <= largest) {
        word ^= static_cast<std::uint32_t>(old ^ std::clamp(old + steps, 0, largest)) << shift;
      }
    };
    if (is_bytes) {
      for (const int shift : {0, 8, 16, 24}) move(shift, 255, 255);
    } else if (format == Format::R16f || format == Format::Rgba16f) {
      move(0, 0x7fff, 0x7bff);
      if (format == Format::Rgba16f) move(16, 0x7fff, 0x7bff);
    } else {
      move(0, 0x7fffffff, 0x7f7fffff);
    }
    return word;
  }

  Rect area_;
  std::vector<std::uint8_t> counts_;
};

/// What the two kernels of a draw need.
struct DrawFacts {
  Varier<Simd> varier;
  Rect viewport;
  std::span<const Interpolation> varyings;
  /// Of the colours that the program writes.
  std::vector<Format> formats;
  std::uint32_t blended_colors = 0;
  /// Null unless they are to be counted.
  BlendedLayers* layers = nullptr;
};

class VertexMover final : public Kernel {
 public:
  VertexMover(std::unique_ptr<Kernel> stage, const DrawFacts& facts)
      : stage_(std::move(stage)), facts_(facts) {}

  [[nodiscard, gnu::flatten]] RunResult shade(const Run& run) const override {
    RunResult result = stage_->shade(run);
    Channel* position = run.outputs + vertex_output::position;
    for (int column = 0; column < run.columns; column += Simd::columns) {
      const Vec4<Real> clip =
          moved(make_vec<4>([&](int i) { return load_channel<float, Simd>(position[i], column); }));
      for (int i = 0; i < 3; ++i) store_channel(position[i], column, clip[i]);
    }
    return result;
  }
  [[nodiscard]] bool reads_input(int channel) const override {
    return stage_->reads_input(channel);
  }

 private:
  [[nodiscard]] Vec4<Real> moved(Vec4<Real> clip) const {
    const Varier<Simd>& varier = facts_.varier;
    const Vec2<float> half{static_cast<float>(facts_.viewport.width) * 0.5F,
                           static_cast<float>(facts_.viewport.height) * 0.5F};
    const Vec2<Real> pixel = at_most(at_least(clip.xy() / clip.w * half + half, -0x1p16F), 0x1p16F);
    // A screen-aligned corner snaps to the same place on every GPU.
    const Vec2<Real> off_grid = abs(pixel - round_even(pixel * 2.0F) * 0.5F);
    const Mask<Simd> is_aligned = (clip.w == 1.0F) & (off_grid.x + off_grid.y < tie_break_pixels);
    const Real reach = select(is_aligned, tie_break_pixels, snapping_error_pixels);
    const Mask<Simd> snaps = varier.is_on(Knob::CoarseSnap) & (clip.w > 0.0F);
    // Only vertices with the same bits are sure to stay joined. Between others a crack may open.
    const UInt<Simd> bits = raw_bits(clip.x) * 0x9e3779b1U + raw_bits(clip.y) * 0x85ebca6bU;
    const auto key = [&](int use) { return from_bits(bits ^ (bits >> (11 + 3 * use))); };

    for (int axis = 0; axis < 2; ++axis) {
      const Knob knob = axis == 0 ? Knob::ShiftX : Knob::ShiftY;
      Real shifted = pixel[axis] + varier.wobble(knob, key(axis)) * reach;
      shifted = select(snaps, round_even(shifted * 16.0F) * (1.0F / 16), shifted);
      clip[axis] += (shifted - pixel[axis]) / half[axis] * clip.w;
    }
    // Never across the near or the far plane, on which packs put whole passes.
    const Real z = clip.z + varier.wobble(Knob::Depth, key(2)) * 0x1p-21F * clip.w;
    const Mask<Simd> is_clear = (max(abs(z), abs(clip.z)) < clip.w) & (z * clip.z > 0.0F);
    clip.z = select(is_aligned, clip.z, select(is_clear, z, clip.z));
    return clip;
  }

  std::unique_ptr<Kernel> stage_;
  const DrawFacts& facts_;
};

class ColorMover final : public Kernel {
 public:
  /// `stage` packs no colour itself.
  ColorMover(std::unique_ptr<Kernel> stage, const DrawFacts& facts, std::uint32_t packed_colors)
      : stage_(std::move(stage)), facts_(facts), packed_colors_(packed_colors) {}

  [[nodiscard, gnu::flatten]] RunResult shade(const Run& run) const override {
    RunResult result = stage_->shade(facts_.varier.is_fine() ? off_centre(run) : run);
    for (std::size_t color = 0; color < facts_.formats.size(); ++color) {
      move_color(run.outputs + fragment_output::colors + 4 * color, run.columns, color);
    }
    if (facts_.layers) facts_.layers->count(run);
    return result;
  }
  [[nodiscard]] bool reads_input(int channel) const override {
    return stage_->reads_input(channel) ||
           (facts_.layers != nullptr && channel < fragment_input::frag_coord + 2);
  }

 private:
  /// A GPU may take coverage from snapped vertices and varyings from exact ones. A coordinate can
  /// then leave its triangle, and its sprite in an atlas.
  [[nodiscard]] Run off_centre(Run run) const {
    static thread_local std::vector<Channel> inputs;
    const int count = fragment_input::varyings + static_cast<int>(facts_.varyings.size());
    if (std::ssize(inputs) < count) inputs.resize(count);
    const Real right = facts_.varier.knob(Knob::TexelX) * off_centre_pixels;
    const Real up = facts_.varier.knob(Knob::TexelY) * off_centre_pixels;
    for (int channel = 0; channel < count; ++channel) {
      if (!stage_->reads_input(channel)) continue;
      const int varying = channel - fragment_input::varyings;
      const bool slopes = varying >= 0 && facts_.varyings[varying] != Interpolation::Flat;
      for (int column = 0; column < run.columns; column += Simd::columns) {
        const Real value = load_channel<float, Simd>(run.inputs[channel], column);
        const Real change = slopes ? dfdx(value) * right + dfdy(value) * up : Real();
        store_channel(inputs[channel], column, select(abs(change) > 0.0F, value + change, value));
      }
    }
    run.inputs = inputs.data();
    return run;
  }

  void move_color(Channel* channels, int columns, std::size_t color) const {
    const Varier<Simd> varier = facts_.varier;
    const Format format = facts_.formats[color];
    const bool is_blended = (facts_.blended_colors >> color & 1U) != 0;
    const bool is_packed = (packed_colors_ >> color & 1U) != 0;
    for (int column = 0; column < columns; column += Simd::columns) {
      const Vec4<Real> value = make_vec<4>([&](int i) {
        return varier.output(load_channel<float, Simd>(channels[i], column), format, is_blended);
      });
      if (is_packed) {
        store_channel(channels[0], column, pack_rgba8(value));
      } else {
        for (int i = 0; i < 4; ++i) store_channel(channels[i], column, value[i]);
      }
    }
  }

  std::unique_ptr<Kernel> stage_;
  const DrawFacts& facts_;
  std::uint32_t packed_colors_;
};

class MovedProgram final : public Program {
 public:
  MovedProgram(const Program& program, DrawFacts facts)
      : program_(program), facts_(std::move(facts)) {}

  [[nodiscard]] const ProgramInterface& interface() const override { return program_.interface(); }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return std::make_unique<VertexMover>(program_.bind_vertex(resources), facts_);
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    FragmentBinding unpacked = binding;
    unpacked.packed_colors = 0;
    return std::make_unique<ColorMover>(program_.bind_fragment(resources, unpacked), facts_,
                                        binding.packed_colors);
  }

 private:
  const Program& program_;
  DrawFacts facts_;
};

DrawFacts facts_of(const DrawCall& call, const Framebuffer& framebuffer) {
  DrawFacts facts{{variation_words(call.resources), latitude_of(call.resources)},
                  call.viewport(framebuffer.bounds()),
                  call.program->interface().varyings};
  const int count = std::min(call.program->interface().color_outputs,
                             static_cast<int>(framebuffer.colors.size()));
  for (int color = 0; color < count; ++color) {
    facts.formats.push_back(framebuffer.colors[color]->format());
    if (call.state.colors[color].blend) facts.blended_colors |= 1U << color;
  }
  return facts;
}

/// Makes the early depth test pass over what lies outside the focus.
void confine(std::span<DrawCall> calls, Framebuffer& framebuffer, Focus& focus) {
  const bool uses_depth =
      framebuffer.depth != nullptr && std::ranges::any_of(calls, [](const DrawCall& call) {
        return call.state.depth_write || call.state.depth_compare != Compare::Always;
      });
  if (uses_depth) {
    focus.occlude(*framebuffer.depth);
  } else {
    framebuffer.depth = &focus.occluder();
  }
  using pipeline::Box;
  const Rect bounds = focus.bounds();
  for (DrawCall& call : calls) {
    DrawState& state = call.state;
    state.scissor = Box::of(bounds).intersect(Box::of(state.scissor.value_or(bounds))).rect();
    if (uses_depth) continue;
    state.depth_compare = Compare::Less;
    state.depth_write = false;
  }
}

}  // namespace

DrawCounters draw_varied(Framebuffer framebuffer, std::vector<DrawCall> calls,
                         const Variation& variation, Focus* focus) {
  if (focus) confine(calls, framebuffer, *focus);

  std::deque<MovedProgram> programs;
  std::optional<BlendedLayers> layers;
  std::uint32_t blended_colors = 0;
  const float offset_share = variation[Knob::PolygonOffset];
  for (DrawCall& call : calls) {
    call.resources.uniforms[std::string(variation_block)] = block_words(variation);
    // The slope may be the gradient's length, and the least step is the driver's to choose.
    call.state.polygon_offset.factor *= 1 + 0.42F * std::max(offset_share, 0.0F);
    call.state.polygon_offset.units *= 1 + std::max(offset_share, 0.5F * offset_share);
    // Depth too may be taken off the centre, so that a steep face shows through at an edge.
    call.state.polygon_offset.factor += offset_share * off_centre_pixels;

    DrawFacts facts = facts_of(call, framebuffer);
    if (facts.blended_colors != 0 && variation[Knob::Blend] != 0) {
      if (!layers) layers.emplace(focus ? focus->bounds() : framebuffer.bounds());
      facts.layers = &*layers;
      blended_colors |= facts.blended_colors;
    }
    call.program = &programs.emplace_back(*call.program, std::move(facts));
  }

  const DrawCounters counters = draw(framebuffer, calls);
  for (std::size_t color = 0; color < framebuffer.colors.size(); ++color) {
    if ((blended_colors >> color & 1U) == 0) continue;
    layers->move_by_steps(*framebuffer.colors[color], variation[Knob::Blend]);
  }
  return counters;
}

Vec4<float> vary_clear(const Vec4<float>& value, Format format, const Variation& variation) {
  const std::vector<std::uint32_t> words = block_words(variation);
  const Varier<Scalar> varier(words.data(), Latitude::Coarse);
  return make_vec<4>([&](int i) { return value_of(varier.output(value[i], format, false)); });
}

}  // namespace ingot::judge
