#include "reference/inspect/trace.hpp"

#include <algorithm>
#include <cmath>

#include "passes/pack/text.hpp"
#include "passes/scenario/fields.hpp"
#include "reference/inspect/pixel_draw.hpp"

namespace ingot {
namespace {

/// `target` is empty for a fixed texture.
std::string describe_read(const ChosenFrame& chosen, const std::string& target,
                          const Texture& texture, const TextureRead& read) {
  const std::string image = target.empty() ? "a texture" : chosen.short_name(target);
  std::string whole = fmt::format("{} of {}x{}", image, texture.width(), texture.height());
  if (!read.coordinate) return whole;
  auto [x, y] = *read.coordinate;
  if (!read.is_fetch) {
    x *= static_cast<float>(texture.width());
    y *= static_cast<float>(texture.height());
  }
  const bool is_inside = x >= 0 && x < static_cast<float>(texture.width()) && y >= 0 &&
                         y < static_cast<float>(texture.height());
  if (!is_inside) return "outside " + whole;

  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  return fmt::format("{} ({}, {}): {}", image, column, row,
                     target.empty() ? Decoder{}.decode(texture, column, row).text()
                                    : chosen.describe_texel(target, texture, column, row));
}

/// With the images as they are now.
BoundDraw bind_draw(const ChosenFrame& chosen, const Draw& draw, Backend& backend) {
  BoundDraw bound{.draw = &draw, .resources = {.uniforms = draw.uniforms}};
  std::map<std::string, std::pair<std::string, Texture>> images;
  for (const Input& input : draw.inputs) {
    const auto* id = std::get_if<TargetId>(&input.image);
    const std::string target = id ? chosen.frame().target(*id).name : "";
    const Texture texture =
        id ? backend.read(target) : *std::get<std::shared_ptr<const Texture>>(input.image);
    bound.resources.samplers.emplace(input.sampler, Sampler2D{texture, input.state});
    images.try_emplace(input.sampler, target, texture);
  }
  bound.describe_read = [&chosen, images](const TextureRead& read) {
    const auto image = images.find(read.sampler);
    if (image == images.end()) return std::string("no image is bound to it");
    return describe_read(chosen, image->second.first, image->second.second, read);
  };
  return bound;
}

class PixelTracer {
 public:
  PixelTracer(const ChosenFrame& chosen, Backend& backend, const Selection& pixel,
              const TraceOptions& options)
      : chosen_(chosen),
        backend_(backend),
        pixel_(pixel),
        options_(options),
        programs_(options.lines) {}

  PixelTrace run() && {
    const std::string& target = pixel_.targets.front();
    const DataField* field = field_of(target);
    trace_ = {chosen_.index(), chosen_.short_name(target), pixel_.area.x, pixel_.area.y,
              field ? element_name(*field, pixel_.area.x, pixel_.area.y) : ""};
    const std::size_t passes = options_.pass ? *options_.pass + 1 : chosen_.frame().passes.size();
    try {
      run_in_steps(chosen_.frame(), passes, backend_, [&](std::size_t done) {
        if (!written_.empty()) trace_.passes.back().after = texel_of(std::exchange(written_, ""));
        if (done < passes && options_.pass.value_or(done) == done) follow(done);
      });
    } catch (const InputError& error) {
      if (trace_.passes.empty()) throw;
      trace_.error = error;
    }
    return std::move(trace_);
  }

 private:
  [[nodiscard]] const DataField* field_of(const std::string& target) const {
    return pixel_.field ? &*pixel_.field : chosen_.field_at(target, pixel_.area.x, pixel_.area.y);
  }
  [[nodiscard]] Decoder decoder_of(const std::string& target) const {
    return chosen_.decoder(target, field_of(target), options_.reading);
  }
  [[nodiscard]] DecodedTexel texel_of(const std::string& target) const {
    return decoder_of(target).decode(backend_.read(target), pixel_.area.x, pixel_.area.y);
  }

  /// Just before the pass runs.
  void follow(std::size_t number) {
    const Frame& frame = chosen_.frame();
    const Pass& pass = frame.passes[number];
    const std::vector<TargetId> outputs = outputs_of(pass);
    const auto output = std::ranges::find_if(outputs, [&](TargetId id) {
      return std::ranges::count(pixel_.targets, frame.target(id).name) > 0;
    });
    if (output == outputs.end()) return;
    written_ = frame.target(*output).name;
    TracedPass& traced = trace_.passes.emplace_back(
        TracedPass{number, pass.name, static_cast<TracedPass::Kind>(pass.work.index()),
                   chosen_.short_name(written_), texel_of(written_)});
    const auto* work = std::get_if<DrawPass>(&pass.work);
    if (!work) return;

    PixelTargets targets = targets_of(*work, output - outputs.begin());
    for (std::size_t i = 0; i < work->draws.size(); ++i) {
      TracedDraw draw =
          draw_pixel(bind_draw(chosen_, work->draws[i], backend_), programs_, targets);
      draw.number = i;
      if (options_.draw.value_or(i) == i) traced.draws.push_back(std::move(draw));
    }
  }

  [[nodiscard]] PixelTargets targets_of(const DrawPass& pass, std::size_t output) const {
    const Target& shape = chosen_.frame().target(pass.depth ? *pass.depth : pass.colors.front());
    PixelTargets targets{.x = pixel_.area.x,
                         .y = pixel_.area.y,
                         .canvas = Texture(shape.format, shape.width, shape.height),
                         .decoder = decoder_of(written_)};
    if (pass.depth) targets.depth = cropped(backend_.read(shape.name), pixel_.area);
    if (output < pass.colors.size()) {
      targets.color = cropped(backend_.read(written_), pixel_.area);
      targets.color_output = output;
    }
    return targets;
  }

  const ChosenFrame& chosen_;
  Backend& backend_;
  const Selection& pixel_;
  const TraceOptions& options_;
  TracePrograms programs_;
  PixelTrace trace_;
  /// By the pass that is running, if it is followed.
  std::string written_;
};

void place_vertex(VertexTrace& trace, const DrawState& state, const Target& target) {
  const auto [x, y, z, w] = trace.clip_position;
  const bool is_reversed = has_reversed_depth(state);
  for (const auto& [plane, is_beyond] :
       {std::pair{"left", x < -w}, std::pair{"right", x > w}, std::pair{"bottom", y < -w},
        std::pair{"top", y > w},
        std::pair{is_reversed ? "far" : "near", z < (state.depth_zero_to_one ? 0 : -w)},
        std::pair{is_reversed ? "near" : "far", z > w}}) {
    if (is_beyond) trace.beyond.emplace_back(plane);
  }
  if (w <= 0 || !std::isfinite(x + y + z + w)) return;
  const Rect viewport = state.viewport_in({0, 0, target.width, target.height});
  const auto to_pixels = [](float normalized, int origin, int extent) {
    return static_cast<float>(origin + (normalized + 1.0) / 2 * extent);
  };
  trace.window_position = {to_pixels(x / w, viewport.x, viewport.width),
                           to_pixels(y / w, viewport.y, viewport.height),
                           state.depth_zero_to_one ? z / w : z / w * 0.5F + 0.5F};
}

std::vector<std::size_t> triangles_with(const Draw& draw, int vertex) {
  std::vector<std::size_t> triangles;
  for (const MeshPart& part : checked_parts(*draw.mesh, draw.ranges)) {
    for (const std::uint32_t& index : part.indices) {
      if (std::cmp_equal(index, vertex))
        triangles.push_back((&index - draw.mesh->indices.data()) / 3);
    }
  }
  return triangles;
}

const DrawPass& draws_of(const ChosenFrame& chosen, const TraceOptions& options) {
  const std::vector<Pass>& passes = chosen.frame().passes;
  const auto draws = [&](std::size_t pass) {
    const auto* work = std::get_if<DrawPass>(&passes[pass].work);
    return work && !work->draws.empty();
  };
  if (options.pass && draws(*options.pass)) return std::get<DrawPass>(passes[*options.pass].work);
  throw InputError(
      {"--pass"}, "{}",
      options.pass ? "this pass draws nothing" : "a draw or a vertex belongs to one pass")
      .with_hint("give --pass one of those that draw:{}", chosen.list_passes(draws));
}

}  // namespace

void require_draw(const ChosenFrame& chosen, const TraceOptions& options) {
  if (!options.draw) return;
  const std::size_t count = draws_of(chosen, options).draws.size();
  if (*options.draw < count) return;
  throw InputError({"--draw"}, "the pass has no draw {}", *options.draw)
      .with_hint("its draws are 0 to {}", count - 1);
}

PixelTrace trace_pixel(const ChosenFrame& chosen, Backend& backend, const Selection& pixel,
                       const TraceOptions& options) {
  return PixelTracer(chosen, backend, pixel, options).run();
}

void require_vertex(const ChosenFrame& chosen, int vertex, const TraceOptions& options) {
  require_draw(chosen, options);
  const std::size_t draw = options.draw.value_or(0);
  const int count = draws_of(chosen, options).draws[draw].mesh->vertex_count;
  if (vertex >= 0 && vertex < count) return;
  throw InputError({"--vertex"}, "draw {} has no vertex {}", draw, vertex)
      .with_hint("its vertices are 0 to {}", count - 1);
}

VertexTrace trace_vertex(const ChosenFrame& chosen, Backend& backend, int vertex,
                         const TraceOptions& options) {
  require_vertex(chosen, vertex, options);
  const Pass& pass = chosen.frame().passes[*options.pass];
  VertexTrace trace{chosen.index(), *options.pass, pass.name, options.draw.value_or(0), vertex};
  const Draw& draw = draws_of(chosen, options).draws[trace.draw];
  run_in_steps(chosen.frame(), trace.pass, backend, [](std::size_t /*done*/) {});

  TracePrograms programs(options.lines);
  try {
    shade_vertex(bind_draw(chosen, draw, backend), programs, trace);
  } catch (const InputError& error) {
    if (!trace.execution) throw;
    trace.error = error;
    return trace;
  }
  place_vertex(trace, draw.state, chosen.frame().target(outputs_of(pass).front()));
  trace.triangles = triangles_with(draw, vertex);
  return trace;
}

}  // namespace ingot
