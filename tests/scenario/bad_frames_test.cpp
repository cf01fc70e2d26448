// Frames that a library user gets wrong, and native stages that throw.
#include <gmock/gmock.h>

#include <functional>
#include <limits>
#include <stdexcept>

#include "passes/pack/file.hpp"
#include "raster/program/native.hpp"
#include "reference/backends.hpp"
#include "reference/golden/golden.hpp"
#include "tests/support/input_error.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ingot {
namespace {

struct CoveringVertex {
  template <Lanes L>
  struct Attributes {
    Vec2<Float<L>> position;

    void visit(auto& field) { field("Position", position); }
  };

  template <Lanes L>
  struct Varyings {
    Float<L> level;

    void visit(auto& field) { field(level); }
  };

  template <Lanes L>
  Varyings<L> operator()(const Attributes<L>& in, Vertex<L>& vertex) const {
    vertex.position = {in.position.x, in.position.y, 0.0F, 1.0F};
    return {1.0F};
  }
};

enum class Mishap : std::uint8_t { None, WhenBound, WhenShading, OfAnotherType };

/// White, unless the uniform "Mishap" has it throw.
struct FickleFragment {
  Mishap mishap;

  explicit FickleFragment(const Resources& resources)
      : mishap(static_cast<Mishap>(resources.uniform_word("Mishap", 0))) {
    if (mishap == Mishap::WhenBound) throw std::out_of_range("no such light");
  }

  template <Lanes L>
  void operator()(const CoveringVertex::Varyings<L>& in, Fragment<L>& out) const {
    if (mishap == Mishap::WhenShading) throw std::out_of_range("no such light");
    if (mishap == Mishap::OfAnotherType) throw 7;
    out.color = {in.level, in.level, in.level, in.level};
  }
};

Mesh covering_mesh() {
  static constexpr std::array<float, 6> corners{-1, -1, 3, -1, -1, 3};
  const auto bytes = std::as_bytes(std::span(corners));
  return {.attributes = {{.name = "Position", .components = 2}},
          .stride_bytes = 8,
          .vertex_count = 3,
          .vertex_data = {bytes.begin(), bytes.end()},
          .indices = {0, 1, 2}};
}

DrawPass& pass_of(Frame& frame) { return std::get<DrawPass>(frame.passes.front().work); }
Draw& first_draw(Frame& frame) { return pass_of(frame).draws.front(); }

Frame white_frame(Mishap mishap = Mishap::None) {
  static const auto shaders = std::make_shared<const Shaders>(
      Shaders{.native = make_native_program<CoveringVertex, FickleFragment>()});
  Frame frame;
  const TargetId main = frame.add_target({.name = "main", .width = 40, .height = 40});
  const Draw draw{.shaders = shaders,
                  .mesh = std::make_shared<const Mesh>(covering_mesh()),
                  .uniforms = {{"Mishap", {static_cast<std::uint32_t>(mishap)}}}};
  frame.passes.push_back({"lighting", DrawPass{.colors = {main}, .draws = {draw}}});
  return frame;
}

class BadFrames : public testing::TestWithParam<BackendKind> {
 public:
  /// Afterwards the back end must still work.
  [[nodiscard]] std::string error_with(const std::function<void(Frame&)>& spoil) const {
    Frame frame = white_frame();
    spoil(frame);
    const std::string error = error_from([&] { return backend->run(frame); });
    backend->run(white_frame());
    EXPECT_EQ(backend->read("main").words().row(39)[39], 0xffffffffU) << error;
    return error;
  }

  [[nodiscard]] std::string error_with_mesh(const std::function<void(Mesh&)>& spoil) const {
    Mesh mesh = covering_mesh();
    spoil(mesh);
    return error_with(
        [&](Frame& frame) { first_draw(frame).mesh = std::make_shared<const Mesh>(mesh); });
  }

  std::unique_ptr<Backend> backend = make_backend({.kind = GetParam(), .threads = 3});
};

TEST_P(BadFrames, ZeroNegativeAndHugeTargetsAreRefusedWithTheirSize) {
  constexpr int most = std::numeric_limits<int>::max();
  for (const Vec2<int>& size :
       {Vec2<int>{0, 4}, {4, -1}, {16385, 1}, {16384, 16384}, {most, most}, {65536, 65536}}) {
    EXPECT_THAT(error_with([&](Frame& frame) { frame.add_target({"odd", size.x, size.y}); }),
                testing::HasSubstr(fmt::format("'odd' cannot be {}x{}", size.x, size.y)));
  }
  EXPECT_THAT(error_with([](Frame& frame) {
                for (const char* name : {"a", "b", "c", "d", "e"}) {
                  frame.add_target({name, 8192, 8192, Format::Rgba32f});
                }
              }),
              testing::HasSubstr("5 GiB, past the limit of 4 GiB"));
  EXPECT_THAT(error_with([](Frame& frame) { frame.passes.resize(8193, {"clear", ClearPass{}}); }),
              testing::HasSubstr("8193 passes"));
}

TEST_P(BadFrames, InconsistentPassesAreRefusedByName) {
  const std::vector<std::function<void(Frame&)>> faults{
      [](Frame& frame) { pass_of(frame).colors.clear(); },
      [](Frame& frame) { pass_of(frame).colors.push_back(TargetId{0}); },
      [](Frame& frame) { pass_of(frame).colors = {TargetId{9}}; },
      [](Frame& frame) { pass_of(frame).colors.push_back(frame.add_target({"small", 2, 2})); },
      [](Frame& frame) { pass_of(frame).depth = frame.add_target({"colour", 40, 40}); },
      [](Frame& frame) { first_draw(frame).mesh = nullptr; },
      [](Frame& frame) { first_draw(frame).shaders = std::make_shared<const Shaders>(); },
      [](Frame& frame) { first_draw(frame).inputs = {{"In", std::shared_ptr<const Texture>()}}; },
      [](Frame& frame) { first_draw(frame).state.viewport = Rect{0, 0, 1 << 30, 4}; },
      [](Frame& frame) { first_draw(frame).ranges = {{3, 3}}; },
      [](Frame& frame) { first_draw(frame).ranges = {{-3, 3}}; },
      [](Frame& frame) {
        frame.passes.front().work = CopyPass{frame.add_target({"small", 2, 2})};
      }};
  for (std::size_t i = 0; i < faults.size(); ++i) {
    EXPECT_THAT(error_with(faults[i]), testing::HasSubstr("pass 'lighting': ")) << "fault " << i;
  }
}

TEST_P(BadFrames, IndicesAndAttributesOutsideTheVerticesAreRefused) {
  for (const std::uint32_t index : {3U, 0x80000000U, 0xffffffffU}) {
    EXPECT_THAT(error_with_mesh([&](Mesh& mesh) { mesh.indices[1] = index; }),
                testing::HasSubstr(fmt::format("'lighting': a mesh has index {}", index)));
  }
  EXPECT_THAT(error_with_mesh([](Mesh& mesh) { mesh.vertex_count = -1; }),
              testing::HasSubstr("bytes"));
  EXPECT_THAT(error_with_mesh([](Mesh& mesh) { mesh.stride_bytes = 1 << 30; }),
              testing::HasSubstr("bytes"));
  EXPECT_THAT(error_with_mesh([](Mesh& mesh) { mesh.attributes[0].offset_bytes = 4; }),
              testing::HasSubstr("'Position'"));
}

TEST_P(BadFrames, AStageThatThrowsIsNamedAndLeavesTheGoldenIntact) {
  const TemporaryFolder folder;
  const auto update = [&](Mishap mishap) {
    backend->run(white_frame(mishap));
    return check_golden(backend->read("main"), folder / "white.png", GoldenMode::Update).status;
  };
  ASSERT_EQ(update(Mishap::None), GoldenStatus::Created);
  for (const Mishap mishap : {Mishap::WhenBound, Mishap::WhenShading}) {
    try {
      update(mishap);
      ADD_FAILURE() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
      EXPECT_STREQ(error.what(), "pass 'lighting' failed: no such light");
      EXPECT_THROW(std::rethrow_if_nested(error), std::out_of_range);
    }
  }
  EXPECT_THAT([&] { update(Mishap::OfAnotherType); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("pass 'lighting'")));
  EXPECT_EQ(update(Mishap::None), GoldenStatus::Equal);
}

INSTANTIATE_TEST_SUITE_P(OnTheCpu, BadFrames,
                         testing::Values(BackendKind::Cpu, BackendKind::Reference));

}  // namespace
}  // namespace ingot
