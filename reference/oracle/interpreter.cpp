#include "reference/oracle/interpreter.hpp"

#include <algorithm>

#include "glsl/front/link.hpp"
#include "raster/program/channel_lanes.hpp"
#include "raster/texture/convert.hpp"
#include "reference/oracle/quad_machine.hpp"

namespace ingot {
namespace {

using oracle::LaneSet;

class InterpretedKernel final : public Kernel {
 public:
  InterpretedKernel(const glsl::LinkedStage& linked, const oracle::MemoryLayout& layout,
                    const Resources& resources, std::uint32_t packed_colors,
                    oracle::Observer* observer)
      : stage_{.linked = &linked,
               .layout = &layout,
               .fixed_cells = layout.fixed_cells(glsl::uniform_words(linked, resources)),
               .max_iterations = resources.limits.iterations_per_invocation,
               .observer = observer},
        packed_colors_(packed_colors) {
    for (const glsl::SamplerSlot& slot : linked.samplers) {
      const Sampler2D& sampler = resources.sampler(slot.name);
      stage_.samplers.push_back(make_sampler<Quad>(sampler.texture, sampler.state));
    }
  }

  [[nodiscard]] RunResult shade(const Run& run) const override {
    oracle::QuadMachine machine(stage_);
    RunResult result;
    for (int column = 0; column < run.columns && !result.endless_loop; column += 2) {
      shade_quad(run, column, machine, result);
    }
    return result;
  }

  [[nodiscard]] bool reads_input(int channel) const override {
    return std::ranges::count(stage_.linked->inputs, channel, &glsl::ChannelBinding::channel) > 0;
  }

 private:
  void shade_quad(const Run& run, int column, oracle::QuadMachine& machine,
                  RunResult& result) const {
    const glsl::Module& module = stage_.linked->module;
    const auto live = [&](int lane) -> std::uint32_t& {
      return run.live->rows[lane / 2][column + lane % 2];
    };
    LaneSet real;
    for (int lane = 0; lane < 4; ++lane) real[lane] = live(lane) != 0;
    if (real.none()) return;

    machine.reset();
    for (const glsl::ChannelBinding& input : stage_.linked->inputs) {
      machine.scalar(input) =
          load_channel<std::uint32_t, Quad>(run.inputs[input.channel], column).rep();
    }
    const auto invocations = machine.run(real, module.takes_derivatives() ? ~real : LaneSet());
    write_outputs(run, column, machine);

    for (const int lane : {0, 2, 1, 3}) {
      if (!real[lane]) continue;
      const oracle::Invocation& invocation = invocations[lane];
      result.iterations += invocation.iterations;
      if (invocation.discarded) live(lane) = 0;
      if (invocation.endless_loop && !result.endless_loop) {
        result.endless_loop = {.column = column + lane % 2,
                               .row = lane / 2,
                               .loop = module.location(*invocation.endless_loop)};
      }
    }
  }

  void write_outputs(const Run& run, int column, oracle::QuadMachine& machine) const {
    const glsl::LinkedStage& linked = *stage_.linked;
    for (int channel = 0; channel < linked.output_channels; ++channel) {
      store_channel(run.outputs[channel], column, UInt<Quad>(0));
    }
    for (const glsl::ChannelBinding& output : linked.outputs) {
      store_channel(run.outputs[output.channel], column,
                    UInt<Quad>::from_rep(machine.scalar(output)));
    }
    for (int color = 0; fragment_output::colors + 4 * color < linked.output_channels; ++color) {
      if (color >= max_color_targets || ((packed_colors_ >> color) & 1U) == 0) continue;
      Channel* channels = &run.outputs[fragment_output::colors + 4 * color];
      const auto rgba =
          make_vec<4>([&](int i) { return load_channel<float, Quad>(channels[i], column); });
      store_channel(channels[0], column, pack_rgba8(rgba));
    }
  }

  oracle::BoundStage stage_;
  std::uint32_t packed_colors_;
};

class InterpretedProgram final : public Program {
 public:
  InterpretedProgram(const ProgramSource& source, oracle::Observer* observer)
      : linked_(glsl::compile_and_link(source)),
        vertex_layout_(linked_.vertex),
        fragment_layout_(linked_.fragment),
        observer_(observer) {}

  [[nodiscard]] const ProgramInterface& interface() const override { return linked_.interface; }

  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return std::make_unique<InterpretedKernel>(linked_.vertex, vertex_layout_, resources, 0,
                                               observer_);
  }

  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    return std::make_unique<InterpretedKernel>(linked_.fragment, fragment_layout_, resources,
                                               binding.packed_colors, observer_);
  }

 private:
  glsl::LinkedProgram linked_;
  oracle::MemoryLayout vertex_layout_;
  oracle::MemoryLayout fragment_layout_;
  oracle::Observer* observer_;
};

}  // namespace

std::shared_ptr<const Program> interpret_glsl(const ProgramSource& source) {
  return std::make_shared<InterpretedProgram>(source, nullptr);
}

std::shared_ptr<const Program> interpret_observed_glsl(const ProgramSource& source,
                                                       oracle::Observer& observer) {
  return std::make_shared<InterpretedProgram>(source, &observer);
}

}  // namespace ingot
