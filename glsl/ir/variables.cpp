#include "glsl/ir/variables.hpp"

#include <algorithm>

#include "glsl/front/operands.hpp"
#include "glsl/ir/analysis.hpp"
#include "raster/math/basic.hpp"

namespace ingot::glsl::ir {
namespace {

/// A gather costs about as much as this many selects.
constexpr std::size_t max_selected_candidates = 12;
/// Up to a vector's components, selects beat even a plain load.
constexpr std::size_t max_always_selected = 4;
/// Keeps the lowering's own time and memory in bounds.
constexpr std::size_t max_scalars_as_values = 4096;

}  // namespace

Value from_word(ScalarKind kind, Value word) {
  const auto bits = UInt<Trace>::from_rep(word);
  if (kind == ScalarKind::Float) return from_bits(bits).rep();
  return kind == ScalarKind::Bool ? (bits != 0).rep() : word;
}

Value to_word(ScalarKind kind, Value value) {
  if (kind == ScalarKind::Float) return raw_bits(Float<Trace>::from_rep(value)).rep();
  return kind == ScalarKind::Bool ? select(Mask<Trace>::from_rep(value), 1, 0).rep() : value;
}

Pointer Variables::add(Home home, std::vector<Value> values) {
  homes_.push_back(std::move(home));
  values_.push_back(std::make_shared<std::vector<Value>>(std::move(values)));
  return {.variable = homes_.size() - 1};
}

Pointer Variables::declare(Id id, std::vector<ScalarKind> kinds) {
  const auto size = static_cast<std::uint32_t>(kinds.size());
  budget_.spend(std::uint64_t{4} * size);
  if (size > max_scalars_as_values || in_scratch_.contains(id)) {
    const std::uint32_t start = std::exchange(scratch_words_, scratch_words_ + size);
    builder_.reserve_scratch(scratch_words_);
    builder_.effect(Kind::ClearScratch, Type::None, {Trace::constant(start)}, size);
    return add({id, Place::Scratch, std::move(kinds), start});
  }
  std::vector<Value> values(size);
  std::ranges::transform(kinds, values.begin(), [&](ScalarKind kind) {
    const Value zero = undefined_cell(varier_, kind);
    return annotator_ && id != 0 ? annotator_->unset(zero) : zero;
  });
  return add({id, Place::Values, std::move(kinds)}, std::move(values));
}

Pointer Variables::declare_table(Id id, std::vector<ScalarKind> kinds,
                                 std::span<const std::uint32_t> words) {
  std::vector<Value> values(kinds.size());
  std::ranges::transform(kinds, words, values.begin(), constant_cell<Trace>);
  return add({id, Place::Values, std::move(kinds)}, std::move(values));
}

Pointer Variables::declare_uniform(Id id, std::vector<ScalarKind> kinds, std::uint32_t first_word,
                                   std::span<const std::uint32_t> words) {
  return add({id, Place::Parameters, std::move(kinds), first_word, words.subspan(first_word)});
}

void Variables::keep_first(std::size_t count) {
  for (const Home& home : std::span(homes_).subspan(count)) {
    if (home.place == Place::Scratch) scratch_words_ = std::min(scratch_words_, home.first_word);
  }
  homes_.erase(homes_.begin() + static_cast<std::ptrdiff_t>(count), homes_.end());
  values_.resize(count);
}

Pointer Variables::index(Pointer pointer, Pointer::Step step) const {
  if (const auto known = builder_.constant_bits(step.index); known && *known < step.length) {
    pointer.offset += *known * step.stride;
  } else {
    pointer.steps.push_back(step);
  }
  return pointer;
}

Variables::Address Variables::address_of(const Pointer& pointer) {
  Int<Trace> scalar = 0;
  Mask<Trace> in_range = true;
  for (const Pointer::Step& step : pointer.steps) {
    const auto index = UInt<Trace>::from_rep(step.index);
    in_range &= index < step.length;
    scalar += as_int(index * step.stride);
  }
  return {select(in_range, scalar, 0) + pointer.offset, in_range};
}

std::vector<std::uint32_t> Variables::candidates(const Pointer& pointer) {
  std::vector<std::uint32_t> scalars{pointer.offset};
  for (const Pointer::Step& step : pointer.steps) {
    if (builder_.constant_bits(step.index)) return {};  // `index` keeps only those out of range.
    if (scalars.size() * step.length > max_selected_candidates) {
      in_scratch_.insert(homes_[pointer.variable].id);
      return {};
    }
    for (const std::uint32_t first : std::exchange(scalars, {})) {
      for (std::uint32_t i = 0; i < step.length; ++i) scalars.push_back(first + i * step.stride);
    }
  }
  return scalars;
}

void Variables::note_selects(const Pointer& pointer, std::size_t candidate_count,
                             const Access& access) {
  if (candidate_count > max_always_selected) {
    selected_accesses_[homes_[pointer.variable].id].push_back(access);
  }
}

void Variables::move_evenly_indexed_to_scratch() {
  if (selected_accesses_.empty()) return;
  Function function = builder_.function();
  analyze(function);
  // A roll-back may have taken a value away. Either place gives the same bits.
  const auto varies = [&](Value v) {
    return v < function.size() && function[v].rate == Rate::Varying;
  };
  for (const auto& [id, accesses] : selected_accesses_) {
    if (2 * std::ranges::count_if(accesses, varies, &Access::address) <= std::ssize(accesses) &&
        std::ranges::any_of(accesses, varies, &Access::value)) {
      in_scratch_.insert(id);
    }
  }
}

std::vector<Value> Variables::load_words(const Pointer& pointer, std::uint32_t size,
                                         const auto& read_word) {
  const Address address = address_of(pointer);
  std::vector<Value> values(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    const auto word = UInt<Trace>::from_rep(read_word(address.scalar + i));
    const ScalarKind kind = homes_[pointer.variable].kinds[pointer.offset + i];
    const auto otherwise = UInt<Trace>::from_rep(to_word(kind, undefined_cell(varier_, kind)));
    values[i] = from_word(kind, select(address.in_range, word, otherwise).rep());
  }
  return values;
}

std::vector<Value> Variables::load_values(const Pointer& pointer, std::uint32_t size) {
  const std::vector<Value>& scalars = *values_[pointer.variable];
  if (pointer.steps.empty()) {
    return {scalars.begin() + pointer.offset, scalars.begin() + pointer.offset + size};
  }

  budget_.spend(std::uint64_t{8} * scalars.size());
  const auto is_constant = [&](Value value) { return builder_.constant_bits(value).has_value(); };
  std::size_t places = 1;
  for (const Pointer::Step& step : pointer.steps) places *= step.length;
  const bool is_table = std::ranges::all_of(scalars, is_constant);
  if (is_table && places > max_selected_candidates) {
    std::vector<std::uint32_t> words(scalars.size());
    std::ranges::transform(scalars, words.begin(),
                           [&](Value value) { return builder_.function()[value].immediate; });
    const std::uint32_t start = builder_.add_table(words);
    return load_words(pointer, size, [&](const Int<Trace>& scalar) {
      return Trace::gather(memory::tables, (scalar + start).rep());
    });
  }

  std::vector<Value> values(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    values[i] = undefined_cell(varier_, homes_[pointer.variable].kinds[pointer.offset + i]);
  }
  const Address address = address_of(pointer);
  const Int<Trace> reached = select(address.in_range, address.scalar, -1);
  const std::vector<std::uint32_t> firsts = candidates(pointer);
  for (const std::uint32_t first : firsts) {
    for (std::uint32_t i = 0; i < size; ++i) {
      values[i] = builder_.select((reached == first).rep(), scalars[first + i], values[i]);
    }
  }
  if (!is_table) note_selects(pointer, firsts.size(), {reached.rep(), values[0]});
  return values;
}

std::vector<Value> Variables::load(const Pointer& pointer, std::uint32_t size) {
  const Home& home = homes_[pointer.variable];
  if (home.place == Place::Values) return load_values(pointer, size);
  return load_words(pointer, size, [&](const Int<Trace>& scalar) {
    const Value word = (scalar + home.first_word).rep();
    if (home.place == Place::Scratch) return builder_.effect(Kind::LoadScratch, Type::Int, {word});
    const auto known = builder_.constant_bits(scalar.rep());
    const bool is_handle = known && home.kinds[*known] == ScalarKind::Sampler;
    return is_handle ? Trace::constant(home.default_words[*known])
                     : Trace::gather(memory::parameters, word);
  });
}

void Variables::store(const Pointer& pointer, std::span<const Value> values) {
  const Home& home = homes_[pointer.variable];
  const Address address = address_of(pointer);
  if (home.place == Place::Scratch) {
    for (std::uint32_t i = 0; i < values.size(); ++i) {
      builder_.effect(Kind::StoreScratch, Type::None,
                      {(address.scalar + (home.first_word + i)).rep(),
                       to_word(home.kinds[pointer.offset + i], values[i]), address.in_range.rep()});
    }
    return;
  }
  std::shared_ptr<std::vector<Value>>& scalars = values_[pointer.variable];
  if (scalars.use_count() > 1) {
    budget_.spend(sizeof(Value) * scalars->size());
    scalars = std::make_shared<std::vector<Value>>(*scalars);
  }
  const Int<Trace> reached = select(address.in_range, address.scalar, -1);
  const std::vector<std::uint32_t> firsts = candidates(pointer);
  note_selects(pointer, firsts.size(), {reached.rep(), values[0]});
  for (const std::uint32_t first : firsts) {
    const Value is_reached = (reached == first).rep();
    for (std::size_t i = 0; i < values.size(); ++i) {
      Value& scalar = (*scalars)[first + i];
      scalar = builder_.select(is_reached, values[i], scalar);
    }
  }
}

void Variables::merge(const Join& join, const Snapshot& before, std::span<const Snapshot> exits) {
  values_ = before;
  std::vector<Value> incoming(exits.size());
  for (std::size_t variable = 0; variable < before.size(); ++variable) {
    const auto is_unchanged = [&](const Snapshot& exit) {
      return exit[variable] == before[variable];
    };
    if (std::ranges::all_of(exits, is_unchanged)) continue;
    budget_.spend((sizeof(Value) * exits.size() + sizeof(Instruction)) * before[variable]->size());
    auto merged = std::make_shared<std::vector<Value>>(before[variable]->size());
    for (std::size_t i = 0; i < merged->size(); ++i) {
      std::ranges::transform(exits, incoming.begin(),
                             [&](const Snapshot& exit) { return (*exit[variable])[i]; });
      (*merged)[i] = builder_.merge(join, incoming);
    }
    values_[variable] = std::move(merged);
  }
}

}  // namespace ingot::glsl::ir
