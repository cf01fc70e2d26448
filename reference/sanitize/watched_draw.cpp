#include "reference/sanitize/watched_draw.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>

#include "glsl/jit/report.hpp"

namespace ingot::sanitizing {
namespace {

using glsl::ir::Fault;
using glsl::ir::FaultLayout;
using glsl::ir::FaultProbe;
using glsl::ir::FaultSite;
using glsl::jit::Report;
using ProbeRole = FaultProbe::Role;

void for_each_bit(std::uint32_t word, std::uint32_t index, const auto& visit) {
  for (; word != 0; word &= word - 1) visit(32 * index + std::countr_zero(word));
}

/// Two threads may shade one vertex, while a third reads it.
std::atomic_ref<std::uint32_t> shared_word(VertexReports& vertices, std::uint32_t vertex,
                                           std::size_t probe) {
  return std::atomic_ref(vertices.words[vertices.place(vertex, probe)]);
}

/// `word_of` gives what a probe reported. One that was left out is a constant zero.
std::vector<std::uint32_t> details_of(const FaultLayout& layout, std::uint32_t bit,
                                      const auto& word_of) {
  const FaultLayout::Followed& followed = layout.followed[bit];
  std::vector<std::uint32_t> details(followed.detail_count);
  for (std::size_t probe = 0; probe < layout.probes.size(); ++probe) {
    const std::uint32_t place = layout.probes[probe].index - followed.first_detail;
    if (layout.probes[probe].role == ProbeRole::Detail && place < details.size()) {
      details[place] = word_of(probe);
    }
  }
  return details;
}

std::vector<std::uint32_t> vertex_details(VertexReports& vertices, std::uint32_t vertex,
                                          std::uint32_t bit) {
  return details_of(*vertices.layout, bit,
                    [&](std::size_t probe) { return shared_word(vertices, vertex, probe).load(); });
}

}  // namespace

/// Hears one run, and passes on what the program has yet to learn.
class WatchedDraw::RunListener : public glsl::jit::Listener {
 public:
  RunListener(const WatchedDraw& draw, const FaultLayout& layout, const Run& run)
      : draw_(draw), layout_(layout), run_(run) {}

  virtual void finish() {
    if (arose_.empty() && !has_nan_) return;
    Lessons lessons{.has_unexplained_nan = has_nan_};
    for (std::uint32_t i = 0; i < arose_.size(); ++i) {
      for_each_bit(arose_[i], i,
                   [&](std::size_t site) { lessons.sites.insert(layout_.sites[site]); });
    }
    draw_.owner_.note(lessons);
  }

 protected:
  [[nodiscard]] const WatchedDraw& draw() const { return draw_; }
  [[nodiscard]] const FaultLayout& layout() const { return layout_; }
  [[nodiscard]] std::uint32_t input(int channel, int column, int row) const {
    return run_.inputs[channel].rows[row][column];
  }

 private:
  /// For details and faults.
  virtual void take(const Report& report, const FaultProbe& probe) = 0;

  void hear(const Report& report) final {
    const FaultProbe& probe = layout_.probes[report.site];
    if (probe.role == ProbeRole::Nan) {
      has_nan_ = true;
    } else if (probe.role == ProbeRole::Arose) {
      arose_.resize(std::max<std::size_t>(arose_.size(), probe.index + 1));
      report.for_each_lane(
          [&](int column, int row) { arose_[probe.index] |= report.values->rows[row][column]; });
    } else {
      take(report, probe);
    }
  }

  const WatchedDraw& draw_;
  const FaultLayout& layout_;
  const Run& run_;
  std::vector<std::uint32_t> arose_;
  bool has_nan_ = false;
};

class WatchedDraw::VertexListener final : public RunListener {
 public:
  using RunListener::RunListener;

  static bool reads_input(int channel) { return channel == vertex_input::vertex_id; }

 private:
  void take(const Report& report, const FaultProbe& /*probe*/) override {
    VertexReports& vertices = draw().vertices_;
    report.for_each_lane([&](int column, int row) {
      const std::uint32_t vertex = input(vertex_input::vertex_id, column, row);
      if (vertex - vertices.first_vertex >= vertices.vertex_count) return;
      shared_word(vertices, vertex, report.site)
          .store(report.values->rows[row][column], std::memory_order_relaxed);
    });
  }
};

class WatchedDraw::FragmentListener final : public RunListener {
 public:
  using RunListener::RunListener;

  static bool reads_input(int channel) {
    return channel < fragment_input::frag_coord + 2 || channel == fragment_input::primitive_id;
  }

  void finish() override {
    RunListener::finish();
    for (auto& [bits, tally] : tallies_) draw().log_.add({tally.site}, std::move(tally.seen));
  }

 private:
  /// A bit of the fragment stage, and the bit of the vertex stage that it inherits, or `own`.
  using Bits = std::pair<std::uint32_t, std::uint32_t>;
  static constexpr std::uint32_t own = ~0U;

  struct Tally {
    FaultSite site;
    std::uint8_t* counted = nullptr;
    Sighting seen;
  };

  /// Some of a quad's pixels, whose bits go along its lower row and then its upper.
  struct QuadPixels {
    int column = 0;
    std::uint32_t bits = 0;
  };

  /// By probe, as the batch that is reporting left them.
  static std::vector<Channel>& heard_details() {
    static thread_local std::vector<Channel> channels;
    return channels;
  }

  Tally& tally_of(Bits bits) {
    if (latest_ != nullptr && bits == latest_bits_) return *latest_;
    const auto [entry, is_new] = tallies_.try_emplace(bits);
    Tally& tally = entry->second;
    if (is_new) {
      tally.site = site_of(bits);
      tally.counted = draw().log_.counted_quads(tally.site);
    }
    latest_bits_ = bits;
    latest_ = &tally;
    return tally;
  }

  /// An unset varying is blamed where it is read, and names the stage that left it so.
  [[nodiscard]] FaultSite site_of(Bits bits) const {
    const FaultSite& read = layout().followed[bits.first].site;
    if (bits.second == own) return read;
    const FaultSite& origin = draw().vertices_.layout->followed[bits.second].site;
    if (origin.fault != Fault::UnsetVarying) return origin;
    return {read.file, read.line, origin.fault, read.variable, origin.file};
  }

  void count(Bits bits, QuadPixels quad, const auto& details_at) {
    const auto coordinate = [&](int axis) {
      return static_cast<int>(
          std::bit_cast<float>(input(fragment_input::frag_coord + axis, quad.column, 0)));
    };
    const int x = coordinate(0);
    const int y = coordinate(1);
    Tally& tally = tally_of(bits);
    std::uint8_t& counted = tally.counted[draw().log_.quad_at(x, y)];
    const std::uint32_t fresh = quad.bits & ~std::uint32_t{counted};
    if (fresh == 0) return;
    counted |= fresh;
    tally.seen.count += std::popcount(fresh);
    const int lane = std::countr_zero(fresh);
    const std::uint64_t pixel = static_cast<std::uint64_t>(y + lane / 2) << 32U | (x + lane % 2);
    if (pixel >= tally.seen.first) return;
    tally.seen.first = pixel;
    tally.seen.details = details_at(quad.column + lane % 2, lane / 2);
  }

  void count_inherited(std::uint32_t bit, int varying, QuadPixels quad) {
    VertexReports& vertices = draw().vertices_;
    if (vertices.words.empty()) return;
    const std::size_t triangle = input(fragment_input::primitive_id, quad.column, 0);
    const bool is_flat = draw().interface().varyings[varying] == Interpolation::Flat;
    const std::span corners =
        draw().parts_.front().indices.subspan(3 * triangle, 3).last(is_flat ? 1 : 3);
    const std::vector<FaultProbe>& probes = vertices.layout->probes;
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      if (probes[probe].varying != varying) continue;
      std::uint32_t done = 0;
      for (const std::uint32_t vertex : corners) {
        const std::uint32_t word =
            shared_word(vertices, vertex, probe).load(std::memory_order_relaxed);
        for_each_bit(word & ~done, probes[probe].index, [&](std::uint32_t origin) {
          count({bit, origin}, quad, [&](int /*column*/, int /*row*/) {
            return vertex_details(vertices, vertex, origin);
          });
        });
        done |= word;
      }
    }
  }

  void count_quad(std::uint32_t bit, QuadPixels quad) {
    if (const int varying = layout().followed[bit].site.varying; varying >= 0) {
      count_inherited(bit, varying, quad);
      return;
    }
    count({bit, own}, quad, [&](int column, int row) {
      return details_of(layout(), bit, [&](std::size_t probe) {
        return heard_details()[probe].rows[row][column];
      });
    });
  }

  void take(const Report& report, const FaultProbe& probe) override {
    const auto lower = static_cast<std::uint32_t>(report.lanes);
    const auto upper = static_cast<std::uint32_t>(report.lanes >> 32U);
    const auto width = static_cast<int>(std::bit_width(lower | upper));
    const auto& rows = report.values->rows;
    if (probe.role == ProbeRole::Detail) {
      std::vector<Channel>& heard = heard_details();
      if (heard.size() <= report.site) heard.resize(report.site + 1);
      for (int row = 0; row < 2; ++row) {
        std::copy_n(rows[row].begin() + report.first_column, width,
                    heard[report.site].rows[row].begin() + report.first_column);
      }
      return;
    }
    for (int offset = 0; offset < width; offset += 2) {
      const int column = report.first_column + offset;
      const std::uint32_t lanes = (lower >> offset & 3U) | (upper >> offset & 3U) << 2U;
      std::array<std::uint32_t, 4> words{};
      for (int lane = 0; lane < 4; ++lane) {
        words[lane] = (lanes >> lane & 1U) * rows[lane / 2][column + lane % 2];
      }
      for_each_bit(words[0] | words[1] | words[2] | words[3], probe.index, [&](std::uint32_t bit) {
        QuadPixels quad{column};
        for (int lane = 0; lane < 4; ++lane) quad.bits |= (words[lane] >> bit % 32 & 1U) << lane;
        count_quad(bit, quad);
      });
    }
  }

  std::map<Bits, Tally> tallies_;
  Bits latest_bits_;
  Tally* latest_ = nullptr;
};

template <class Listener>
class WatchedDraw::ListeningKernel final : public Kernel {
 public:
  ListeningKernel(const WatchedDraw& draw, std::unique_ptr<Kernel> inner, const FaultLayout& layout)
      : draw_(draw), inner_(std::move(inner)), layout_(layout) {}

  [[nodiscard]] RunResult shade(const Run& run) const override {
    Listener listener(draw_, layout_, run);
    RunResult result = inner_->shade(run);
    listener.finish();
    return result;
  }

  [[nodiscard]] bool reads_input(int channel) const override {
    return inner_->reads_input(channel) ||
           (!layout_.followed.empty() && Listener::reads_input(channel));
  }

 private:
  const WatchedDraw& draw_;
  std::unique_ptr<Kernel> inner_;
  const FaultLayout& layout_;
};

WatchedDraw::WatchedDraw(SanitizedProgram& owner, const Program& program, const DrawCall& call,
                         std::uint32_t number, PassLog& log)
    : owner_(owner),
      program_(program),
      mesh_(*call.mesh),
      ranges_(call.ranges),
      number_(number),
      log_(log) {}

std::unique_ptr<Kernel> WatchedDraw::bind_vertex(const Resources& resources) const {
  std::unique_ptr<Kernel> kernel = program_.bind_vertex(resources);
  const auto* probed = dynamic_cast<const ProbedKernel*>(kernel.get());
  if (probed == nullptr) return kernel;

  const FaultLayout& layout = probed->layout();
  vertices_.layout = &layout;
  if (std::ranges::count(layout.probes, ProbeRole::Faults, &FaultProbe::role) > 0) {
    parts_ = checked_parts(mesh_, ranges_);
    int first = mesh_.vertex_count;
    int end = 0;
    for (const MeshPart& part : parts_) {
      first = std::min(first, part.first_vertex);
      end = std::max(end, part.first_vertex + part.vertex_count);
    }
    vertices_.first_vertex = first;
    vertices_.vertex_count = std::max(end - first, 0);
    vertices_.words.resize(vertices_.vertex_count * layout.probes.size());
  }
  return std::make_unique<ListeningKernel<VertexListener>>(*this, std::move(kernel), layout);
}

std::unique_ptr<Kernel> WatchedDraw::bind_fragment(const Resources& resources,
                                                   const FragmentBinding& binding) const {
  std::unique_ptr<Kernel> kernel = program_.bind_fragment(resources, binding);
  const auto* probed = dynamic_cast<const ProbedKernel*>(kernel.get());
  if (probed == nullptr) return kernel;
  return std::make_unique<ListeningKernel<FragmentListener>>(*this, std::move(kernel),
                                                             probed->layout());
}

void WatchedDraw::finish() {
  if (vertices_.words.empty()) return;
  // The rasterizer also shades vertices that lie between those of its triangles.
  std::vector<bool> is_used(vertices_.vertex_count);
  for (const MeshPart& part : parts_) {
    for (const std::uint32_t vertex : part.indices) is_used[vertex - vertices_.first_vertex] = true;
  }

  const FaultLayout& layout = *vertices_.layout;
  std::map<std::uint32_t, Sighting> moved;
  Lessons lessons;
  for (std::size_t probe = 0; probe < layout.probes.size(); ++probe) {
    const auto [role, index, varying] = layout.probes[probe];
    for (std::uint32_t i = 0; role == ProbeRole::Faults && i < vertices_.vertex_count; ++i) {
      const std::uint32_t vertex = vertices_.first_vertex + i;
      const std::uint32_t word = is_used[i] ? vertices_.words[vertices_.place(vertex, probe)] : 0;
      if (word != 0 && varying >= 0) {
        lessons.varyings.insert(varying);
        break;
      }
      for_each_bit(word, index, [&](std::uint32_t bit) {
        Sighting& seen = moved[bit];
        if (seen.count++ > 0) return;
        seen.first = std::uint64_t{number_} << 32U | vertex;
        seen.details = vertex_details(vertices_, vertex, bit);
      });
    }
  }
  for (auto& [bit, seen] : moved) log_.add({layout.followed[bit].site, true}, std::move(seen));
  owner_.note(lessons);
}

}  // namespace ingot::sanitizing
