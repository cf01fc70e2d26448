#include "glsl/ir/fault_reports.hpp"

#include <algorithm>

#include "raster/math/basic.hpp"

namespace ingot::glsl::ir {

FaultReports::FaultReports(Builder& builder, const MarkedFunction& marked, Stage stage,
                           const FaultPlan& plan)
    : builder_(builder),
      stage_(stage),
      plan_(plan),
      layout_{.sites = marked.sites},
      bits_(marked.sites.size()),
      first_detail_slot_(first_arose_slot + (marked.sites.size() + 31) / 32) {
  using enum FaultMark::Role;
  std::vector<std::size_t> detail_counts(marked.sites.size());
  for (const FaultMark& mark : marked.marks) {
    if (mark.role != Read && mark.role != Arises && mark.role != Equality) continue;
    detail_counts[mark.site] =
        std::max(detail_counts[mark.site], mark.role == Read ? 1 : mark.sources.size());
  }
  for (std::size_t i = 0; i < marked.sites.size(); ++i) {
    const FaultSite& site = marked.sites[i];
    if (site.fault != Fault::Inherited && !plan.followed.contains(site)) continue;
    const auto count = static_cast<std::uint32_t>(detail_counts[i]);
    bits_[i] = layout_.followed.size();
    layout_.followed.push_back({site, layout_.detail_count, count});
    layout_.detail_count += count;
  }
}

std::vector<std::uint32_t> FaultReports::wild_faults() const {
  std::vector<std::uint32_t> words((layout_.followed.size() + 31) / 32);
  for (std::size_t bit = 0; bit < layout_.followed.size(); ++bit) {
    const Fault fault = layout_.followed[bit].site.fault;
    if (fault <= Fault::MissingReturn) words[bit / 32] |= 1U << bit % 32;
  }
  return words;
}

std::vector<Value> FaultReports::first_state() const {
  std::vector<Value> state(first_detail_slot_ + layout_.detail_count, Trace::constant(0U));
  state[nan_slot] = Trace::constant(false);
  return state;
}

void FaultReports::arises(const FaultMark& mark, Value v, const Mask<Trace>& holds,
                          std::vector<Value>& state, Shadows& shadows) {
  const auto set_bits = [&](std::size_t slot, std::uint32_t bits) {
    state[slot] = (Word::from_rep(state[slot]) | select(holds, bits, 0U)).rep();
  };
  const std::optional<std::uint32_t> bit = bits_[mark.site];
  if (!bit) {
    set_bits(first_arose_slot + mark.site / 32, 1U << mark.site % 32);
    return;
  }
  shadows.add_faults(v, *bit / 32, select(holds, 1U << *bit % 32, 0U));
  std::size_t slot = first_detail_slot_ + layout_.followed[*bit].first_detail;
  if (mark.role == FaultMark::Role::Read) set_bits(slot, mark.number);
  for (const Value source : mark.sources) {
    Value word = shadows.value(source);
    if (builder_.function()[word].type == Type::Float) {
      word = float_bits_to_uint(Float<Trace>::from_rep(word)).rep();
    }
    state[slot] = builder_.select(holds.rep(), word, state[slot]);
    ++slot;
  }
}

void FaultReports::trap_nan(Value v, std::vector<Value>& state, const Shadows& shadows) {
  const Mask<Trace> is_unexplained =
      isnan(Float<Trace>::from_rep(shadows.value(v))) & shadows.is_clean(v);
  state[nan_slot] = (Mask<Trace>::from_rep(state[nan_slot]) | is_unexplained).rep();
}

FaultReports::Word FaultReports::fragment_faults(const Shadows& shadows, std::size_t w) const {
  Word all = 0U;
  for (const auto& [channel, v] : outputs_) {
    if ((plan_.stored_channels >> channel & 1U) == 0) continue;
    Word faults = shadows.faults(v, w);
    const int place = channel - fragment_output::colors;
    if (place >= 0 && place % 4 < 3 && (plan_.fading_colors >> place / 4 & 1U) != 0) {
      const Value alpha = outputs_.at(channel - place % 4 + 3);
      const Mask<Trace> is_clear = Float<Trace>::from_rep(shadows.value(alpha)) <= 0.0F;
      faults = select(is_clear & shadows.is_clean(alpha), 0U, faults);
    }
    all |= faults;
  }
  if (discarded_ == 0) return all;
  return select(Mask<Trace>::from_rep(shadows.value(discarded_)), 0U, all) |
         shadows.faults(discarded_, w);
}

std::map<int, FaultReports::Word> FaultReports::output_faults(const Shadows& shadows,
                                                              std::size_t w) const {
  if (stage_ == Stage::Fragment) return {{-1, fragment_faults(shadows, w)}};
  std::map<int, Word> faults;
  for (const auto& [channel, v] : outputs_) {
    faults[std::max(channel - vertex_output::varyings, -1)] |= shadows.faults(v, w);
  }
  return faults;
}

void FaultReports::report(FaultProbe probe, const Mask<Trace>& holds, Value value) {
  if (builder_.constant_bits(holds.rep()) == 0U) return;
  builder_.report(layout_.probes.size(), holds.rep(), value);
  layout_.probes.push_back(probe);
}

FaultLayout FaultReports::finish(const std::vector<Value>& state, const Shadows& shadows) {
  using enum FaultProbe::Role;
  if (outputs_.empty()) return std::move(layout_);  // `main` never ends.

  report({Nan}, Mask<Trace>::from_rep(state[nan_slot]));
  for (std::uint32_t i = 0; first_arose_slot + i < first_detail_slot_; ++i) {
    const Value word = state[first_arose_slot + i];
    report({Arose, i}, Word::from_rep(word) != 0U, word);
  }
  for (std::uint32_t w = 0; w < shadows.fault_words(); ++w) {
    const std::map<int, Word> outputs = output_faults(shadows, w);
    Word any = 0U;
    for (const auto& [varying, faults] : outputs) any |= faults;
    for (std::size_t bit = 32 * w;
         bit < std::min<std::size_t>(32 * (w + 1), layout_.followed.size()); ++bit) {
      const FaultLayout::Followed& followed = layout_.followed[bit];
      for (std::uint32_t i = 0; i < followed.detail_count; ++i) {
        const std::uint32_t detail = followed.first_detail + i;
        report({Detail, detail}, (any & 1U << bit % 32) != 0U, state[first_detail_slot_ + detail]);
      }
    }
    for (const auto& [varying, faults] : outputs) {
      report({Faults, w, varying}, faults != 0U, faults.rep());
    }
  }
  return std::move(layout_);
}

}  // namespace ingot::glsl::ir
