#include "reference/inspect/pixel_draw.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "glsl/jit/jit.hpp"
#include "reference/oracle/rasterizer.hpp"
#include "reference/oracle/targets.hpp"

namespace ingot {
namespace {

using ClipPosition = std::array<float, 4>;
using ShadeFunction = std::function<RunResult(const Run&)>;

class FunctionKernel final : public Kernel {
 public:
  explicit FunctionKernel(ShadeFunction function) : function_(std::move(function)) {}
  [[nodiscard]] RunResult shade(const Run& run) const override { return function_(run); }

 private:
  ShadeFunction function_;
};

/// Hands the rasterizer's runs to two functions.
class FunctionProgram final : public Program {
 public:
  FunctionProgram(const ProgramInterface& interface, ShadeFunction vertex, ShadeFunction fragment)
      : interface_(&interface), vertex_(std::move(vertex)), fragment_(std::move(fragment)) {}

  [[nodiscard]] const ProgramInterface& interface() const override { return *interface_; }
  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& /*resources*/) const override {
    return std::make_unique<FunctionKernel>(vertex_);
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& /*resources*/, const FragmentBinding& /*binding*/) const override {
    return std::make_unique<FunctionKernel>(fragment_);
  }

 private:
  const ProgramInterface* interface_;
  ShadeFunction vertex_;
  ShadeFunction fragment_;
};

ClipPosition position_in(const Run& run, int column) {
  ClipPosition position{};
  for (std::size_t i = 0; i < 4; ++i) {
    position[i] = std::bit_cast<float>(run.outputs[vertex_output::position + i].rows[0][column]);
  }
  return position;
}

/// Clip z over w where the triangle, unclipped, lies over that place of the view.
std::optional<double> depth_over(const std::array<ClipPosition, 3>& corners, double x, double y) {
  // The weights that give the point (x, y, 1) are the cofactors of the corners' (x, y, w).
  std::array<double, 3> weights{};
  double w = 0;
  double z = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const ClipPosition& a = corners[(i + 1) % 3];
    const ClipPosition& b = corners[(i + 2) % 3];
    weights[i] = (a[0] - x * a[3]) * (b[1] - y * b[3]) - (a[1] - y * a[3]) * (b[0] - x * b[3]);
    w += weights[i] * corners[i][3];
    z += weights[i] * corners[i][2];
  }
  if (!std::ranges::all_of(weights, [&](double weight) { return weight / w > 0; })) {
    return std::nullopt;
  }
  return z / w;
}

/// The rasterizer is told to cull and test nothing, so that it offers every fragment of the pixel.
class PixelDraw {
 public:
  PixelDraw(const BoundDraw& bound, TracePrograms& programs, PixelTargets& targets)
      : bound_(bound),
        draw_(*bound.draw),
        programs_(programs),
        targets_(targets),
        fast_(programs.fast(*draw_.shaders)),
        viewport_(draw_.state.viewport_in(area_of(targets.canvas))) {}

  TracedDraw run() && {
    traced_.depth_compare = draw_.state.depth_compare;
    traced_.color_state = draw_.state.colors.at(targets_.color_output);
    if (const auto& glsl = draw_.shaders->glsl;
        glsl && !glsl->vertex.files.empty() && !glsl->fragment.files.empty()) {
      traced_.vertex_shader = glsl->vertex.files.front();
      traced_.fragment_shader = glsl->fragment.files.front();
    }
    traced_.is_outside_viewport = !contains_texel(viewport_, targets_.x, targets_.y);
    if (traced_.is_outside_viewport) return std::move(traced_);

    const std::unique_ptr<Kernel> vertex_kernel = fast_.bind_vertex(bound_.resources);
    const FunctionProgram program(
        fast_.interface(), [&](const Run& run) { return shade_vertices(*vertex_kernel, run); },
        [&](const Run& run) { return offer_fragment(run); });
    DrawCall call{&program, draw_.mesh.get(), {}, draw_.state};
    call.state.cull = Cull::None;
    call.state.depth_compare = Compare::Always;
    call.state.scissor = Rect{targets_.x, targets_.y, 1, 1};
    Framebuffer framebuffer;
    if (targets_.depth) {
      framebuffer.depth = &targets_.canvas;
    } else {
      framebuffer.colors = {&targets_.canvas};
    }
    for (const MeshPart& part : checked_parts(*draw_.mesh, draw_.ranges)) {
      part_ = part;
      positions_.clear();
      call.ranges = {{first_index(), static_cast<int>(part.indices.size())}};
      const std::size_t first_fragment = traced_.fragments.size();
      reference_draw(framebuffer, {&call, 1});
      add_clipped_triangles(first_fragment);
    }
    return std::move(traced_);
  }

 private:
  [[nodiscard]] int first_index() const {
    return static_cast<int>(part_.indices.data() - draw_.mesh->indices.data());
  }

  /// The oracle shades a part's vertices in order, in the lower row.
  RunResult shade_vertices(const Kernel& kernel, const Run& run) {
    RunResult result = kernel.shade(run);
    for (int column = 0; column < run.columns; ++column)
      positions_.push_back(position_in(run, column));
    return result;
  }

  [[nodiscard]] TracedFragment fragment_of(std::size_t triangle_of_part) const {
    TracedFragment fragment{.triangle = first_index() / 3 + triangle_of_part};
    std::ranges::copy(part_.indices.subspan(3 * triangle_of_part, 3), fragment.vertices.begin());
    return fragment;
  }

  /// The run is the pixel's quad.
  RunResult offer_fragment(const Run& run) {
    const auto input = [&](int channel) { return word_in(run.inputs[channel]); };
    TracedFragment fragment = fragment_of(input(fragment_input::primitive_id));
    fragment.faces_front = input(fragment_input::front_facing) != 0;
    fragment.depth = std::bit_cast<float>(input(fragment_input::frag_coord + 2));
    if (targets_.depth) fragment.stored_depth = targets_.depth->texel(0, 0).x;
    fragment.fate = fate_of(fragment, run);
    if (fragment.fate == Fate::Written) write(fragment, run);
    traced_.fragments.push_back(std::move(fragment));
    *run.live = {};
    return {};
  }

  [[nodiscard]] std::uint32_t word_in(const Channel& channel) const {
    return channel.rows[targets_.y % 2][targets_.x % 2];
  }

  [[nodiscard]] bool is_hidden(float depth) const {
    return targets_.depth && !oracle::Target(*targets_.depth)
                                  .passes_depth_test(0, 0, draw_.state.depth_compare, depth);
  }

  Fate fate_of(TracedFragment& fragment, const Run& run) {
    const DrawState& state = draw_.state;
    if (state.cull == (fragment.faces_front ? Cull::Front : Cull::Back)) return Fate::Culled;
    if (state.scissor && !contains_texel(*state.scissor, targets_.x, targets_.y)) {
      return Fate::Scissored;
    }
    const bool writes_depth = fast_.interface().writes_depth;
    if (!writes_depth && is_hidden(fragment.depth)) return Fate::Hidden;

    RecordedProgram* recorded = programs_.recorded(*draw_.shaders);
    const auto kernel =
        (recorded ? recorded->program() : fast_).bind_fragment(bound_.resources, {});
    RunResult result;
    const auto shade = [&] { result = kernel->shade(run); };
    if (recorded) {
      const int lane = 2 * (targets_.y % 2) + targets_.x % 2;
      fragment.execution =
          recorded->record(RecordedProgram::Stage::Fragment, lane, bound_.describe_read, shade);
    } else {
      shade();
    }
    if (result.endless_loop) return Fate::Endless;
    if (word_in(*run.live) == 0) return Fate::Discarded;
    if (writes_depth)
      fragment.depth = std::bit_cast<float>(word_in(run.outputs[fragment_output::depth]));
    return is_hidden(fragment.depth) ? Fate::Hidden : Fate::Written;
  }

  void write(TracedFragment& fragment, const Run& run) const {
    if (targets_.depth && draw_.state.depth_write) {
      oracle::Target(*targets_.depth).write(0, 0, {fragment.depth});
    }
    if (targets_.color && std::cmp_less(targets_.color_output, fast_.interface().color_outputs)) {
      const Channel* channels = &run.outputs[fragment_output::colors + 4 * targets_.color_output];
      fragment.color =
          make_vec<4>([&](int i) { return std::bit_cast<float>(word_in(channels[i])); });
      oracle::Target(*targets_.color)
          .blend(0, 0, *fragment.color, traced_.color_state, draw_.state.blend_constant);
    }
    fragment.result =
        targets_.decoder.decode(targets_.color ? *targets_.color : *targets_.depth, 0, 0);
  }

  /// Those that the rasterizer never offered.
  void add_clipped_triangles(std::size_t first_fragment) {
    const double x = 2 * (targets_.x + 0.5 - viewport_.x) / viewport_.width - 1;
    const double y = 2 * (targets_.y + 0.5 - viewport_.y) / viewport_.height - 1;
    const bool from_zero = draw_.state.depth_zero_to_one;
    const bool is_reversed = has_reversed_depth(draw_.state);
    std::vector<TracedFragment>& fragments = traced_.fragments;
    const std::size_t offered = fragments.size();
    for (std::size_t triangle = 0; triangle < part_.indices.size() / 3; ++triangle) {
      ++traced_.triangles;
      std::array<ClipPosition, 3> corners{};
      bool is_finite = true;
      for (std::size_t i = 0; i < 3; ++i) {
        corners[i] = positions_[part_.indices[3 * triangle + i] - part_.first_vertex];
        for (const float value : corners[i]) is_finite = is_finite && std::isfinite(value);
      }
      traced_.broken_triangles += is_finite ? 0 : 1;
      const std::optional<double> z = depth_over(corners, x, y);
      if (!is_finite || !z) continue;
      TracedFragment fragment = fragment_of(triangle);
      fragment.depth = static_cast<float>(from_zero ? *z : *z / 2 + 0.5);
      const auto others = std::span(fragments).subspan(first_fragment, offered - first_fragment);
      if ((fragment.depth >= 0 && fragment.depth <= 1) ||
          std::ranges::binary_search(others, fragment.triangle, {}, &TracedFragment::triangle)) {
        continue;
      }
      fragment.fate = (fragment.depth < 0) != is_reversed ? Fate::TooNear : Fate::TooFar;
      fragments.push_back(std::move(fragment));
    }
    std::ranges::stable_sort(std::span(fragments).subspan(first_fragment), {},
                             &TracedFragment::triangle);
  }

  const BoundDraw& bound_;
  const Draw& draw_;
  TracePrograms& programs_;
  PixelTargets& targets_;
  const Program& fast_;
  Rect viewport_;
  MeshPart part_;
  /// From the part's first vertex on.
  std::vector<ClipPosition> positions_;
  TracedDraw traced_;
};

}  // namespace

bool has_reversed_depth(const DrawState& state) {
  return state.depth_compare == Compare::Greater || state.depth_compare == Compare::GreaterEqual;
}

const Program& TracePrograms::fast(const Shaders& shaders) {
  if (!shaders.glsl) return *shaders.native.value().plain;
  std::shared_ptr<const Program>& program = compiled_[&shaders];
  if (!program) program = compile_glsl(*shaders.glsl);
  return *program;
}

RecordedProgram* TracePrograms::recorded(const Shaders& shaders) {
  if (!shaders.glsl) return nullptr;
  return &recorded_.try_emplace(&shaders, *shaders.glsl, filter_).first->second;
}

TracedDraw draw_pixel(const BoundDraw& bound, TracePrograms& programs, PixelTargets& targets) {
  return PixelDraw(bound, programs, targets).run();
}

void shade_vertex(const BoundDraw& bound, TracePrograms& programs, VertexTrace& trace) {
  const Shaders& shaders = *bound.draw->shaders;
  RecordedProgram* recorded = programs.recorded(shaders);
  const Program& real = recorded ? recorded->program() : programs.fast(shaders);
  const std::unique_ptr<Kernel> kernel = real.bind_vertex(bound.resources);
  const auto shade_one = [&](const Run& run) {
    RunResult result;
    const auto shade = [&] { result = kernel->shade(run); };
    if (recorded) {
      trace.execution =
          recorded->record(RecordedProgram::Stage::Vertex, 0, bound.describe_read, shade);
    } else {
      shade();
    }
    trace.clip_position = position_in(run, 0);
    return result;
  };

  // A triangle of that vertex alone has no area, and so no fragments.
  Mesh mesh = *bound.draw->mesh;
  mesh.indices.assign(3, trace.vertex);
  const FunctionProgram program(real.interface(), shade_one, {});
  const DrawCall call{&program, &mesh};
  Texture unused(Format::Rgba8, 1, 1);
  reference_draw({.colors = {&unused}}, {&call, 1});
}

}  // namespace ingot
