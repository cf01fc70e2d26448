// A GLSL stage is counted by how often each of its stretches ran, and in which lanes of a quad.
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <bit>
#include <span>

#include "glsl/jit/instrument.hpp"
#include "glsl/jit/report.hpp"
#include "passes/pack/source_lines.hpp"
#include "passes/pack/text.hpp"
#include "reference/profile/counting_program.hpp"
#include "reference/profile/stretches.hpp"

namespace ingot::profiler {
namespace {

using glsl::jit::LaneBits;
using glsl::jit::Report;

struct StretchTotals {
  std::uint64_t invocations = 0;
  /// Live invocations that waited while another of their quad ran it.
  std::uint64_t waits = 0;
  std::uint64_t divergent_quads = 0;
};

/// One variant of one stage.
struct CountedStage {
  const glsl::Module* module = nullptr;
  std::vector<Stretch> stretches;
  SourceLines texts;
};

/// The lower left lane of each quad that has any of these.
LaneBits quads_of(LaneBits lanes) {
  const LaneBits columns = lanes | lanes >> 32U;
  return (columns | columns >> 1U) & 0x55555555U;
}

glsl::Id case_taken(const glsl::Instruction& branch, std::uint32_t selector) {
  for (std::size_t i = 2; i < branch.operands.size(); i += 2) {
    if (branch.operands[i] == selector) return branch.operands[i + 1];
  }
  return branch.operands[1];
}

int divergent_quads(const glsl::Instruction& branch, const Report& report) {
  if (branch.op == spv::Op::OpBranchConditional) {
    return std::popcount(quads_of(report.lanes & report.holds) &
                         quads_of(report.lanes & ~report.holds));
  }
  std::array<glsl::Id, 16> first_cases{};
  std::uint32_t divided = 0;
  report.for_each_lane([&](int column, int row) {
    const int quad = (column - report.first_column) / 2;
    const glsl::Id taken = case_taken(branch, report.values->rows[row][column]);
    if (first_cases[quad] == 0) first_cases[quad] = taken;
    if (first_cases[quad] != taken) divided |= 1U << quad;
  });
  return std::popcount(divided);
}

class RunListener final : public glsl::jit::Listener {
 public:
  RunListener(const Run& run, std::span<const Stretch> stretches, std::span<StretchTotals> totals,
              LaneCosts* costs)
      : stretches_(stretches), totals_(totals), costs_(costs) {
    for (int group = 0; 32 * group < run.columns; ++group) {
      for (int row = 0; row < 2; ++row) {
        std::uint32_t bits = 0;
        for (int i = 0; i < 32; ++i) bits |= run.live->rows[row][32 * group + i] & 1U << i;
        live_[group] |= LaneBits{bits} << 32 * row;
      }
    }
  }

 private:
  void hear(const Report& report) override {
    const Stretch& stretch = stretches_[report.site];
    StretchTotals& totals = totals_[report.site];
    // A batch never straddles two groups. Bits that cross rows here lie outside it.
    const LaneBits live = live_[report.first_column / 32] >> report.first_column % 32;
    const LaneBits whole_quads = quads_of(report.lanes) * 0x300000003U;
    totals.invocations += std::popcount(report.lanes);
    totals.waits += std::popcount(whole_quads & live & ~report.lanes);
    if (stretch.branch) totals.divergent_quads += divergent_quads(*stretch.branch, report);
    if (costs_) {
      report.for_each_lane([&](int column, int row) { (*costs_)[row][column] += stretch.cost; });
    }
  }

  std::span<const Stretch> stretches_;
  std::span<StretchTotals> totals_;
  LaneCosts* costs_;
  /// For each 32 columns.
  std::array<LaneBits, max_run_columns / 32> live_{};
};

class GlslCounter final : public CountingKernel {
 public:
  GlslCounter(std::unique_ptr<Kernel> code, const CountedStage& stage)
      : code_(std::move(code)), stage_(stage) {}

  [[nodiscard]] RunResult shade(const Run& run) const override { return code_->shade(run); }
  [[nodiscard]] bool reads_input(int channel) const override { return code_->reads_input(channel); }

  [[nodiscard]] RunResult count(const Run& run, LaneCosts* costs) const override {
    std::vector<StretchTotals>& totals = totals_.local();
    totals.resize(stage_.stretches.size());
    RunListener listener(run, stage_.stretches, totals, costs);
    return shade(run);
  }

  [[nodiscard]] StageWork work() const override {
    StageWork work;
    for (const auto& [line, counters] : by_line()) {
      work.counters += counters;
      const auto text = stage_.texts.find(line);
      work.lines.push_back({stage_.module->location({line.first, line.second}),
                            text == stage_.texts.end() ? "" : printable(text->second), counters});
    }
    return work;
  }

 private:
  [[nodiscard]] std::map<LineKey, Counters> by_line() const {
    std::map<LineKey, Counters> lines;
    for (const std::vector<StretchTotals>& of_thread : totals_) {
      for (std::size_t site = 0; site < of_thread.size(); ++site) {
        const auto [invocations, waits, divergent] = of_thread[site];
        if (invocations == 0) continue;
        const Stretch& stretch = stage_.stretches[site];
        for (const auto& [line, each] : stretch.lines) {
          lines[line] += {.operations = each.operations * invocations,
                          .texel_fetches = each.texel_fetches * invocations,
                          .loop_trips = each.loop_trips * invocations,
                          .idle_operations = each.operations * waits,
                          .bytes_read = each.bytes_read * invocations};
        }
        if (divergent == 0) continue;
        lines[{stretch.branch->line.file, stretch.branch->line.line}].divergent_branches +=
            divergent;
      }
    }
    return lines;
  }

  std::unique_ptr<Kernel> code_;
  const CountedStage& stage_;
  mutable tbb::enumerable_thread_specific<std::vector<StretchTotals>> totals_;
};

}  // namespace

std::shared_ptr<const Program> make_counting_program(const ProgramSource& source) {
  const auto lower = [kept = std::make_shared<const ProgramSource>(source)](
                         const glsl::LinkedStage& stage, const glsl::ir::Variant& variant) {
    const bool is_vertex = stage.module.stage() == glsl::Stage::Vertex;
    const auto counted = std::make_shared<CountedStage>();
    counted->module = &stage.module;
    counted->texts = split_into_lines((is_vertex ? kept->vertex : kept->fragment).text);
    return glsl::jit::InstrumentedStage{
        lower_in_stretches(stage, variant, counted->stretches),
        [counted, kept](std::unique_ptr<Kernel> code, const Resources& /*resources*/) {
          return std::make_unique<GlslCounter>(std::move(code), *counted);
        }};
  };
  return glsl::jit::compile_instrumented(source, {.lower = lower, .compiles_quickly = true});
}

}  // namespace ingot::profiler
