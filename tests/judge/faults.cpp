#include <map>
#include <stdexcept>
#include <utility>

#include "tests/gpu/frames.hpp"
#include "tests/judge/pond.hpp"

namespace ingot {
namespace {

using Plant = std::function<void(Frame&, Pass&)>;

class FaultyBackend final : public Backend {
 public:
  FaultyBackend(Backend& backend, Fault fault) : backend_(backend), fault_(std::move(fault)) {}

  std::vector<PassReport> run(const Frame& frame, const PassObserver& after_pass) override {
    Frame faulty = frame;
    for (Pass& pass : faulty.passes) {
      if (pass.name == fault_.pass) fault_.plant(faulty, pass);
    }
    return backend_.run(faulty, after_pass);
  }
  Texture read(std::string_view target) override { return backend_.read(target); }
  void reset_targets() override { backend_.reset_targets(); }
  [[nodiscard]] std::string description() const override { return fault_.name; }

 private:
  Backend& backend_;
  Fault fault_;
};

Plant on_draw(const std::function<void(Draw&)>& change) {
  return [=](Frame& /*frame*/, Pass& pass) { change(std::get<DrawPass>(pass.work).draws.at(0)); };
}

Plant on_state(const std::function<void(DrawState&)>& change) {
  return on_draw([=](Draw& draw) { change(draw.state); });
}

Plant on_sampler(const std::function<void(SamplerState&)>& change) {
  return on_draw([=](Draw& draw) { change(draw.inputs.at(0).state); });
}

Plant on_mesh(const std::function<void(Mesh&)>& change) {
  return on_draw([=](Draw& draw) {
    Mesh mesh = *draw.mesh;
    change(mesh);
    draw.mesh = std::make_shared<const Mesh>(std::move(mesh));
  });
}

Plant on_target(const std::string& name, const std::function<void(Target&)>& change) {
  return [=](Frame& frame, Pass& /*pass*/) {
    change(*std::ranges::find(frame.targets, name, &Target::name));
  };
}

Plant uniform(const std::string& name, std::initializer_list<float> values) {
  return on_draw([name, words = float_words(values)](Draw& draw) { draw.uniforms[name] = words; });
}

/// In the text of both stages.
Plant rewrite(const std::string& from, const std::string& to) {
  auto made = std::make_shared<std::shared_ptr<const Shaders>>();
  return on_draw([=](Draw& draw) {
    if (!*made) {
      Shaders shaders = *draw.shaders;
      for (std::string* text : {&shaders.glsl->vertex.text, &shaders.glsl->fragment.text}) {
        if (const auto at = text->find(from); at != std::string::npos) {
          text->replace(at, from.size(), to);
        }
      }
      if (shaders.glsl == draw.shaders->glsl) throw std::logic_error("no shader has " + from);
      *made = std::make_shared<const Shaders>(std::move(shaders));
    }
    draw.shaders = *made;
  });
}

/// Of one texel's word, with red as the high byte, in one frame. The others are drawn right.
Plant flipped_bit(int bit, float time) {
  return [=](Frame& /*frame*/, Pass& pass) {
    std::vector<Draw>& draws = std::get<DrawPass>(pass.work).draws;
    if (draws.at(0).uniforms.at("time") != float_words({time})) return;
    Draw again = draws.at(0);
    again.uniforms["flip"] = {1U << bit};
    again.state.scissor = Rect{3, 0, 1, 1};
    draws.push_back(again);
  };
}

std::vector<Fault> sampling_faults() {
  return {
      {"half-texel offset, bilinear", "glow", uniform("offset", {0.5F / 128, 0.5F / 96})},
      {"half-texel offset, nearest", "reeds", uniform("offset", {0.5F / 8, 0})},
      {"quarter-texel offset, trilinear", "ground", uniform("offset", {0.25F / 64, 0.25F / 64})},
      {"picture shifted by a pixel", "grade", uniform("offset", {1.0F / 128, 0})},
      {"mip level one too coarse", "ground", uniform("bias", {1})},
      {"mip level one too fine", "ground", uniform("bias", {-1})},
      {"no mipmaps", "ground", on_sampler([](SamplerState& s) { s.mip_filter = MipFilter::None; })},
      {"nearest for bilinear", "glow",
       on_sampler([](SamplerState& s) { s.min_filter = s.mag_filter = Filter::Nearest; })},
      {"bilinear for nearest", "reeds",
       on_sampler([](SamplerState& s) { s.min_filter = s.mag_filter = Filter::Linear; })},
      {"repeat for clamp", "glow", on_sampler([](SamplerState& s) { s.wrap_s = Wrap::Repeat; })},
      {"mirror for repeat", "ground",
       on_sampler([](SamplerState& s) { s.wrap_t = Wrap::MirroredRepeat; })},
      {"texture not bound", "grade", on_draw([](Draw& draw) { draw.inputs.pop_back(); })},
      {"texelFetch off by one", "meter", uniform("offset", {1, 0})}};
}

std::vector<Fault> geometry_faults() {
  const auto drop = [](std::ptrdiff_t triangle) {
    return on_mesh([=](Mesh& mesh) { std::fill_n(mesh.indices.begin() + 3 * triangle, 3, 0); });
  };
  return {
      {"one dropped triangle", "reeds", drop(2)},
      {"one dropped triangle, far away", "ground", drop(77)},
      {"no culling", "reeds", on_state([](DrawState& s) { s.cull = Cull::None; })},
      {"front faces culled", "ground", on_state([](DrawState& s) { s.cull = Cull::Front; })},
      {"viewport a pixel short", "water",
       on_state([](DrawState& s) { s.viewport = Rect{0, 0, 127, 96}; })},
      {"scissor a pixel wide", "meter", on_state([](DrawState& s) { ++s.scissor->width; })},
      {"vertices a quarter of a pixel off", "reeds",
       rewrite("= Position;", "= Position + vec4(0.5 / 128.0 * Position.w, 0, 0, 0);")},
      {"no perspective correction", "water", rewrite("= Position;", "= Position / Position.w;")},
      {"depth function Always", "reeds",
       on_state([](DrawState& s) { s.depth_compare = Compare::Always; })},
      {"depth function Greater", "water",
       on_state([](DrawState& s) { s.depth_compare = Compare::Greater; })},
      {"depth not written", "reeds", on_state([](DrawState& s) { s.depth_write = false; })},
      {"depth written by water", "water", on_state([](DrawState& s) { s.depth_write = true; })},
      {"polygon offset reversed", "shadow",
       on_state([](DrawState& s) { s.polygon_offset = {1, 4}; })}};
}

std::vector<Fault> color_faults() {
  const auto on_blend = [](const std::function<void(Blend&)>& change) {
    return on_state([=](DrawState& state) { change(*state.colors[0].blend); });
  };
  return {{"2% tint", "grade", uniform("gain", {0.02F})},
          {"2% tint of a filtered texture", "ground", uniform("gain", {0.02F})},
          {"2% tint of a half-float target", "glow", uniform("gain", {0.016F})},
          {"gamma off by 0.02", "grade", uniform("bias", {0.02F})},
          {"red and blue swapped", "grade", rewrite("offset).rgb", "offset).bgr")},
          {"alpha-test threshold", "reeds", uniform("bias", {0.05F})},
          {"swapped blend factors", "water",
           on_blend([](Blend& b) { std::swap(b.rgb.source, b.rgb.destination); })},
          {"alpha taken as premultiplied", "water",
           on_blend([](Blend& b) { b.rgb.source = BlendFactor::One; })},
          {"wrong blend function for alpha", "water",
           on_blend([](Blend& b) { b.alpha.source = BlendFactor::One; })},
          {"alpha off by 0.02", "water", uniform("gain", {0.02F})},
          {"alpha not written", "grade",
           on_state([](DrawState& s) { s.colors[0].write_mask[3] = false; })},
          {"stale uniform", "water", uniform("time", {1})},
          {"clear colour off by two", "ground",
           on_target("scene", [](Target& target) { target.clear_value.y += 2.0F / 255; })},
          {"depth not cleared", "ground",
           on_target("depth", [](Target& target) { target.persistent = true; })}};
}

std::vector<Fault> data_faults() {
  return {{"one flipped bit in an integer", "count", flipped_bit(8, 2)},
          {"one flipped bit, in an earlier frame", "count", flipped_bit(9, 0)},
          {"one flipped bit beside an integer", "count", flipped_bit(0, 2)},
          {"one flipped bit in a float", "fall", flipped_bit(8, 2)},
          {"float state off by 0.01%", "fall", uniform("gain", {0.0007F})},
          {"persistent target lost", "count",
           on_target("counter", [](Target& target) { target.persistent = false; })},
          {"copy from the wrong target", "keep body", [](Frame& /*frame*/, Pass& pass) {
             auto& copy = std::get<CopyPass>(pass.work);
             copy.source = copy.target;
           }}};
}

}  // namespace

std::vector<Fault> pond_faults() {
  std::vector<Fault> all;
  for (const auto& kind : {sampling_faults(), geometry_faults(), color_faults(), data_faults()}) {
    all.insert(all.end(), kind.begin(), kind.end());
  }
  return all;
}

std::unique_ptr<Backend> with_fault(Backend& backend, Fault fault) {
  return std::make_unique<FaultyBackend>(backend, std::move(fault));
}

}  // namespace ingot
