// A native stage is counted on the `Quad` lanes that it has for the oracle, one quad at a time. Its
// `any_lane` then sees the same four lanes on every machine.
#include <algorithm>
#include <mutex>
#include <utility>

#include "raster/lanes/scalar.hpp"
#include "reference/profile/counting_program.hpp"

namespace ingot::profiler {
namespace {

class NativeCounter final : public CountingKernel {
 public:
  NativeCounter(std::unique_ptr<Kernel> fast, std::unique_ptr<Kernel> plain,
                std::size_t input_count, std::size_t output_count)
      : fast_(std::move(fast)),
        plain_(std::move(plain)),
        input_count_(input_count),
        output_count_(output_count) {}

  [[nodiscard]] RunResult shade(const Run& run) const override { return fast_->shade(run); }
  [[nodiscard]] bool reads_input(int channel) const override { return fast_->reads_input(channel); }

  [[nodiscard]] RunResult count(const Run& run, LaneCosts* costs) const override {
    std::vector<Channel> channels(1 + input_count_ + output_count_);
    Counters sum;
    for (int column = 0; column < run.columns; column += 2) {
      const auto is_live = [&](int lane) {
        return run.live->rows[lane / 2][column + lane % 2] != 0;
      };
      if (!is_live(0) && !is_live(1) && !is_live(2) && !is_live(3)) continue;
      const QuadTally tally = tally_quad(run, column, channels);
      const Counters each{.operations = tally.operations,
                          .texel_fetches = tally.texel_fetches,
                          .bytes_read = tally.bytes_read};
      sum.divergent_branches += tally.divergent_tests;
      for (int lane = 0; lane < 4; ++lane) {
        if (!is_live(lane)) continue;
        sum += each;
        if (costs) (*costs)[lane / 2][column + lane % 2] += each.cost();
      }
    }
    {
      const std::scoped_lock lock(mutex_);
      total_ += sum;
    }
    return shade(run);
  }

  [[nodiscard]] StageWork work() const override { return {total_}; }

 private:
  /// `channels` has room for `live`, the inputs and the outputs.
  QuadTally tally_quad(const Run& run, int column, std::vector<Channel>& channels) const {
    const auto copy_quad = [column](const Channel& from, Channel& to) {
      for (int row = 0; row < 2; ++row) {
        std::copy_n(from.rows[row].begin() + column, 2, to.rows[row].begin());
      }
    };
    copy_quad(*run.live, channels[0]);
    for (std::size_t i = 0; i < input_count_; ++i) copy_quad(run.inputs[i], channels[1 + i]);
    Quad::tally = {};
    static_cast<void>(plain_->shade({.columns = 2,
                                     .live = channels.data(),
                                     .inputs = &channels[1],
                                     .outputs = &channels[1 + input_count_]}));
    return Quad::tally;
  }

  std::unique_ptr<Kernel> fast_;
  std::unique_ptr<Kernel> plain_;
  std::size_t input_count_;
  std::size_t output_count_;
  mutable std::mutex mutex_;
  mutable Counters total_;
};

class CountedNativeProgram final : public Program {
 public:
  explicit CountedNativeProgram(NativeProgram forms) : forms_(std::move(forms)) {}

  [[nodiscard]] const ProgramInterface& interface() const override {
    return forms_.simd->interface();
  }

  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return std::make_unique<NativeCounter>(
        forms_.simd->bind_vertex(resources), forms_.plain->bind_vertex(resources),
        vertex_input::attributes + 4 * interface().attributes.size(),
        vertex_output::varyings + interface().varyings.size());
  }

  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    // Packing colours is no work of the stage's. It stores its first even if it declares none.
    return std::make_unique<NativeCounter>(
        forms_.simd->bind_fragment(resources, binding), forms_.plain->bind_fragment(resources, {}),
        fragment_input::varyings + interface().varyings.size(),
        fragment_output::colors + 4 * std::max(interface().color_outputs, 1));
  }

 private:
  NativeProgram forms_;
};

}  // namespace

std::shared_ptr<const Program> make_counting_program(const NativeProgram& program) {
  return std::make_shared<CountedNativeProgram>(program);
}

}  // namespace ingot::profiler
