// Shader stages written in C++. docs/library.md has a whole example.
//
// A stage is a struct that is built from the draw's `Resources` (or by default), and whose call
// operator is a template on the lane type:
//
//   vertex    Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const;
//   fragment  void operator()(const Varyings<L>& in, Fragment<L>& fragment) const;
//
// The vertex stage names its `Attributes` and `Varyings` templates as members. Each lists its
// fields in `void visit(auto& field)`: `field("Position", position)` for an attribute, and
// `field(uv)` or `field(id, Interpolation::Flat)` for a varying. A fragment stage may take
// `const BuiltIns<L>&` as a third parameter, or just gl_FragCoord.xy as a `Vec2`, and may declare
// `static constexpr` members `discards`, `writes_depth` and `color_outputs`.
//
// A kernel is compiled once for each stage, however many programs pair it.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <utility>

#include "raster/lanes/simd.hpp"
#include "raster/math/math.hpp"
#include "raster/program/channel_lanes.hpp"
#include "raster/program/native_resources.hpp"
#include "raster/program/program.hpp"

namespace ingot {

/// For a vertex stage that needs only `Vertex::id`, or passes nothing on.
template <Lanes L>
struct NoFields {
  void visit(auto& /*field*/) {}
};

template <Lanes L>
struct Vertex {
  Int<L> id;
  Vec4<Float<L>> position;
};

/// gl_FragCoord, gl_FrontFacing and gl_PrimitiveID.
template <Lanes L>
struct BuiltIns {
  Vec4<Float<L>> frag_coord;
  Mask<L> front_facing;
  Int<L> primitive_id;
};

template <Lanes L>
class Fragment {
 public:
  /// The stage must declare `discards`. It runs on, so take derivatives first to match GLSL.
  void discard_if(const Mask<L>& condition) { discarded_ |= condition; }
  [[nodiscard]] const Mask<L>& discarded() const { return discarded_; }

  /// In place of `color`: as `unpack_rgba8(word)`, which an RGBA8 target would only pack again.
  void set_rgba8(const UInt<L>& word) {
    rgba8_ = word;
    has_rgba8_ = true;
  }
  [[nodiscard]] bool has_rgba8() const { return has_rgba8_; }
  [[nodiscard]] const UInt<L>& rgba8() const { return rgba8_; }

  Vec4<Float<L>> color;
  /// Outputs 1 and up, if the stage declares `color_outputs`.
  std::array<Vec4<Float<L>>, max_color_targets - 1> further_colors =
      zeros(std::make_index_sequence<max_color_targets - 1>());
  /// If the stage declares `writes_depth`.
  Float<L> depth;

 private:
  /// Spelt out, since g++ keeps in memory an object that it fills in a loop.
  template <std::size_t... index>
  static std::array<Vec4<Float<L>>, sizeof...(index)> zeros(
      std::index_sequence<index...> /*indices*/) {
    return {(static_cast<void>(index), Vec4<Float<L>>{})...};
  }

  Mask<L> discarded_;
  UInt<L> rgba8_;
  bool has_rgba8_ = false;
};

namespace detail {

template <class T, Lanes L>
void for_each_scalar(Lane<T, L>& value, const auto& action) {
  action(value);
}
template <class T, int N>
void for_each_scalar(Vec<T, N>& value, const auto& action) {
  for_each_scalar(value.x, action);
  for_each_scalar(value.y, action);
  if constexpr (N > 2) for_each_scalar(value.z, action);
  if constexpr (N > 3) for_each_scalar(value.w, action);
}

/// Fills `value` from the channels at `next`, and moves past them.
template <class Value>
void load_scalars(Value& value, const Channel*& next, int column) {
  for_each_scalar(value, [&]<class T, Lanes L>(Lane<T, L>& scalar) {
    scalar = load_channel<T, L>(*next++, column);
  });
}
template <class Value>
void store_scalars(Value& value, Channel*& next, int column) {
  for_each_scalar(value, [&](const auto& scalar) { store_channel(*next++, column, scalar); });
}

struct NoOptions {};

template <class Stage, class Options>
Stage make_stage(const Resources& resources, const Options& options) {
  if constexpr (std::is_constructible_v<Stage, const Resources&, const Options&>) {
    return Stage(resources, options);
  } else if constexpr (std::is_constructible_v<Stage, const Resources&>) {
    return Stage(resources);
  } else {
    return Stage{};
  }
}

template <class Stage>
struct FragmentTraits {
  static constexpr bool discards = requires { requires Stage::discards; };
  static constexpr bool writes_depth = requires { requires Stage::writes_depth; };
  static constexpr int color_outputs = [] {
    if constexpr (requires { Stage::color_outputs; }) return Stage::color_outputs;
    return 1;
  }();
};

template <class Stage, Lanes L>
class NativeVertexKernel final : public Kernel {
 public:
  NativeVertexKernel(const Resources& resources, const auto& options)
      : stage_(make_stage<Stage>(resources, options)) {}

  [[nodiscard]] RunResult shade(const Run& run) const override {
    if constexpr (std::same_as<L, Simd>) {
      shade_inlined(run);
    } else {
      shade_columns(run);
    }
    return {};
  }

  [[nodiscard]] bool reads_input(int channel) const override {
    int first = vertex_input::attributes;
    bool reads = channel == vertex_input::vertex_id;
    auto check = [&]<class Field>(std::string_view /*name*/, Field& /*field*/) {
      reads |= channel >= first && channel < first + std::max(vec_size<Field>, 1);
      first += 4;
    };
    typename Stage::template Attributes<Scalar>().visit(check);
    return reads;
  }

 private:
  [[gnu::flatten]] void shade_inlined(const Run& run) const { shade_columns(run); }

  void shade_columns(const Run& run) const {
    for (int column = 0; column < run.columns; column += L::columns) {
      typename Stage::template Attributes<L> attributes;
      const Channel* attribute = run.inputs + vertex_input::attributes;
      auto load = [&](std::string_view /*name*/, auto& field) {
        const Channel* next = std::exchange(attribute, attribute + 4);
        load_scalars(field, next, column);
      };
      attributes.visit(load);

      Vertex<L> vertex{load_channel<int, L>(run.inputs[vertex_input::vertex_id], column)};
      typename Stage::template Varyings<L> varyings = stage_(attributes, vertex);

      Channel* next = run.outputs + vertex_output::position;
      auto store = [&](auto& field, auto... /*interpolation*/) {
        store_scalars(field, next, column);
      };
      store(vertex.position);
      varyings.visit(store);
    }
  }

  Stage stage_;
};

template <class Stage, class Varyings, Lanes L>
class NativeFragmentKernel final : public Kernel {
 public:
  NativeFragmentKernel(const Resources& resources, const FragmentBinding& binding,
                       const auto& options)
      : stage_(make_stage<Stage>(resources, options)), packed_colors_(binding.packed_colors) {}

  [[nodiscard]] RunResult shade(const Run& run) const override {
    if constexpr (std::same_as<L, Simd>) {
      shade_inlined(run);
    } else {
      shade_columns(run);
    }
    return {};
  }

  [[nodiscard]] bool reads_input(int channel) const override {
    return takes_built_ins || (takes_xy && channel < fragment_input::frag_coord + 2) ||
           channel >= fragment_input::varyings;
  }

  [[nodiscard]] std::optional<TexelCopy> as_copy() const override {
    if constexpr (requires { stage_.as_copy(); }) return stage_.as_copy();
    return std::nullopt;
  }

 private:
  using Traits = FragmentTraits<Stage>;
  static constexpr bool takes_built_ins =
      std::is_invocable_v<const Stage&, const Varyings&, Fragment<L>&, const BuiltIns<L>&>;
  static constexpr bool takes_xy =
      std::is_invocable_v<const Stage&, const Varyings&, Fragment<L>&, const Vec2<Float<L>>&>;

  [[gnu::flatten]] void shade_inlined(const Run& run) const { shade_columns(run); }

  void shade_columns(const Run& run) const {
    for (int column = 0; column < run.columns; column += L::columns) {
      Varyings varyings;
      const Channel* next = run.inputs + fragment_input::varyings;
      auto load = [&](auto& field, auto... /*interpolation*/) {
        load_scalars(field, next, column);
      };
      varyings.visit(load);

      Fragment<L> fragment;
      if constexpr (takes_built_ins) {
        BuiltIns<L> built_ins;
        next = run.inputs + fragment_input::frag_coord;
        load(built_ins.frag_coord);
        load(built_ins.front_facing);
        load(built_ins.primitive_id);
        stage_(varyings, fragment, built_ins);
      } else if constexpr (takes_xy) {
        Vec2<Float<L>> xy;
        next = run.inputs + fragment_input::frag_coord;
        load(xy);
        stage_(varyings, fragment, xy);
      } else {
        stage_(varyings, fragment);
      }

      if (fragment.has_rgba8() && (packed_colors_ & 1U) != 0) {
        store_channel(run.outputs[fragment_output::colors], column, fragment.rgba8());
      } else {
        if (fragment.has_rgba8()) fragment.color = unpack_rgba8(fragment.rgba8());
        store_color(run, column, 0, fragment.color);
      }
      [&]<int... c>(std::integer_sequence<int, c...> /*outputs*/) {
        (store_color(run, column, c + 1, std::get<c>(fragment.further_colors)), ...);
      }(std::make_integer_sequence<int, std::max(Traits::color_outputs - 1, 0)>());
      if constexpr (Traits::writes_depth) {
        store_channel(run.outputs[fragment_output::depth], column, fragment.depth);
      }
      if constexpr (Traits::discards) {
        store_channel(*run.live, column,
                      load_channel<bool, L>(*run.live, column) & !fragment.discarded());
      } else if (any_lane(fragment.discarded())) {
        throw InputError({}, "a native stage discards without declaring `discards`");
      }
    }
  }

  void store_color(const Run& run, int column, int output, Vec4<Float<L>>& color) const {
    Channel* next = run.outputs + fragment_output::colors + std::ptrdiff_t{4} * output;
    if ((packed_colors_ >> output & 1U) != 0) {
      store_channel(*next, column, pack_rgba8(color));
    } else {
      store_scalars(color, next, column);
    }
  }

  Stage stage_;
  std::uint32_t packed_colors_;
};

template <class VertexStage, class FragmentStage>
ProgramInterface native_interface() {
  using Traits = FragmentTraits<FragmentStage>;
  ProgramInterface interface{.color_outputs = Traits::color_outputs,
                             .writes_depth = Traits::writes_depth,
                             .discards = Traits::discards};
  auto add_attribute = [&](std::string_view name, auto& field) {
    bool is_integer = false;
    for_each_scalar(field, [&]<class T>(Lane<T, Scalar>&) { is_integer = Integer32<T>; });
    interface.attributes.push_back({std::string(name), is_integer});
  };
  typename VertexStage::template Attributes<Scalar>().visit(add_attribute);
  auto add_varying = [&](auto& field, Interpolation interpolation = Interpolation::Smooth) {
    for_each_scalar(field, [&]<class T>(Lane<T, Scalar>&) {
      interface.varyings.push_back(std::same_as<T, float> ? interpolation : Interpolation::Flat);
    });
  };
  typename VertexStage::template Varyings<Scalar>().visit(add_varying);
  return interface;
}

template <class VertexStage, class FragmentStage, Lanes L, class Options>
class NativeStages final : public Program {
 public:
  explicit NativeStages(const Options& options) : options_(options) {}

  [[nodiscard]] const ProgramInterface& interface() const override { return interface_; }

  [[nodiscard]] std::unique_ptr<Kernel> bind_vertex(const Resources& resources) const override {
    return std::make_unique<NativeVertexKernel<VertexStage, L>>(resources, options_);
  }
  [[nodiscard]] std::unique_ptr<Kernel> bind_fragment(
      const Resources& resources, const FragmentBinding& binding) const override {
    using Varyings = typename VertexStage::template Varyings<L>;
    return std::make_unique<NativeFragmentKernel<FragmentStage, Varyings, L>>(resources, binding,
                                                                              options_);
  }

 private:
  Options options_;
  ProgramInterface interface_ = native_interface<VertexStage, FragmentStage>();
};

}  // namespace detail

/// `options` go to each stage whose constructor takes them after the resources, so that one stage
/// can stand for a shader under several sets of defines.
template <class VertexStage, class FragmentStage, class Options = detail::NoOptions>
NativeProgram make_native_program(const Options& options = {}) {
  using detail::NativeStages;
  return {
      .simd = std::make_shared<NativeStages<VertexStage, FragmentStage, Simd, Options>>(options),
      .plain = std::make_shared<NativeStages<VertexStage, FragmentStage, Quad, Options>>(options)};
}

}  // namespace ingot
