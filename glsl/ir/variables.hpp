// A shader's variables while it is lowered. Most are just the SSA value last stored in each scalar.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "glsl/front/module.hpp"
#include "glsl/ir/annotator.hpp"
#include "glsl/ir/budget.hpp"
#include "glsl/ir/variations.hpp"

namespace ingot::glsl::ir {

struct Pointer {
  struct Step {
    Value index;
    std::uint32_t length;
    std::uint32_t stride;
  };

  /// Into the live variables.
  std::size_t variable = 0;
  std::uint32_t offset = 0;
  std::vector<Step> steps;
};

/// A word of memory as a value of this kind, and back.
Value from_word(ScalarKind kind, Value word);
Value to_word(ScalarKind kind, Value value);

class Variables {
 public:
  /// The values of the live variables at one point. Unchanged variables share their scalars.
  using Snapshot = std::vector<std::shared_ptr<std::vector<Value>>>;

  /// `in_scratch` names the variables to keep in memory. It grows when one turns out to be indexed
  /// too freely for selects; the lowering must then be done again.
  Variables(Builder& builder, Budget& budget, std::set<Id>& in_scratch, const Varier<Trace>& varier,
            Annotator* annotator)
      : builder_(builder),
        budget_(budget),
        in_scratch_(in_scratch),
        varier_(varier),
        annotator_(annotator) {}

  /// Holds zeros, except in a probe. Id 0 is for the lowering's own.
  Pointer declare(Id id, std::vector<ScalarKind> kinds);
  Pointer declare_table(Id id, std::vector<ScalarKind> kinds, std::span<const std::uint32_t> words);
  /// `words` are the uniforms' defaults, which hold the handles of samplers.
  Pointer declare_uniform(Id id, std::vector<ScalarKind> kinds, std::uint32_t first_word,
                          std::span<const std::uint32_t> words);

  [[nodiscard]] std::size_t count() const { return homes_.size(); }
  [[nodiscard]] Id id_of(std::size_t variable) const { return homes_[variable].id; }
  /// Ends the lives of all but the first `count`.
  void keep_first(std::size_t count);

  [[nodiscard]] Pointer index(Pointer pointer, Pointer::Step step) const;
  std::vector<Value> load(const Pointer& pointer, std::uint32_t size);
  void store(const Pointer& pointer, std::span<const Value> values);

  /// Adds to `in_scratch` the arrays that lanes mostly index alike, which makes an access one load
  /// or store. Only the whole function shows which those are.
  void move_evenly_indexed_to_scratch();

  [[nodiscard]] const Snapshot& snapshot() const { return values_; }
  void restore(Snapshot snapshot) { values_ = std::move(snapshot); }
  /// Takes up the values after a scope, from those at its exits. `before` is from its start.
  void merge(const Join& join, const Snapshot& before, std::span<const Snapshot> exits);

 private:
  enum class Place : std::uint8_t { Values, Scratch, Parameters };

  struct Home {
    Id id;
    Place place;
    std::vector<ScalarKind> kinds;
    std::uint32_t first_word = 0;
    std::span<const std::uint32_t> default_words;
  };

  /// The first scalar that a pointer reaches; 0 where it is out of range.
  struct Address {
    Int<Trace> scalar;
    Mask<Trace> in_range;
  };

  /// One that went through selects.
  struct Access {
    Value address;
    Value value;
  };

  Pointer add(Home home, std::vector<Value> values = {});
  static Address address_of(const Pointer& pointer);
  /// Each scalar that the pointer could reach, unless they are too many to select among.
  std::vector<std::uint32_t> candidates(const Pointer& pointer);
  void note_selects(const Pointer& pointer, std::size_t candidate_count, const Access& access);
  std::vector<Value> load_words(const Pointer& pointer, std::uint32_t size, const auto& read_word);
  std::vector<Value> load_values(const Pointer& pointer, std::uint32_t size);

  Builder& builder_;
  Budget& budget_;
  std::set<Id>& in_scratch_;
  Varier<Trace> varier_;
  Annotator* annotator_;
  /// Scratch memory is a stack, so that it holds only the live variables.
  std::uint32_t scratch_words_ = 0;
  std::map<Id, std::vector<Access>> selected_accesses_;
  std::vector<Home> homes_;
  Snapshot values_;
};

}  // namespace ingot::glsl::ir
