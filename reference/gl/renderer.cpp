#include "reference/gl/renderer.hpp"

#include <algorithm>
#include <stdexcept>

#include "passes/blame.hpp"

namespace ingot::gl {
namespace {

void throw_driver_error() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw BackendUnavailable("the OpenGL device is out of memory");
  if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL error {:#x}", error));
}

/// The device's clock, with nothing queued.
GLint64 idle_time_ns() {
  glFinish();
  GLint64 now = 0;
  glGetInteger64v(GL_TIMESTAMP, &now);
  return now;
}

MeshBuffers upload_mesh(const Mesh& mesh) {
  checked_parts(mesh);
  return MeshBuffers(mesh);
}

Image make_target(const Target& target) { return {target.format, target.width, target.height}; }

}  // namespace

Renderer::Renderer(bool time_passes)
    : time_passes_(time_passes),
      images_({make_target, Image::upload, [this](const Image& image, const Vec4<float>& value) {
                 framebuffers_.bind({{&image, value}});
               }}) {
  glDisable(GL_DITHER);
}

std::vector<PassReport> Renderer::run(const Frame& frame, const Backend::PassObserver& after_pass) {
  prepare(frame);
  // An observer's own time would be charged to the next pass.
  const bool timed = time_passes_ && !after_pass;
  while (timed && timestamps_.size() < frame.passes.size()) {
    timestamps_.push_back(create<glCreateQueries, glDeleteQueries>(GL_TIMESTAMP));
  }
  GLint64 start_ns = timed ? idle_time_ns() : 0;

  std::vector<PassReport> reports;
  for (const Pass& pass : frame.passes) {
    blaming(pass, [&] { std::visit([&](const auto& work) { run(work); }, pass.work); });
    if (timed) glQueryCounter(timestamps_[reports.size()].id(), GL_TIMESTAMP);
    reports.push_back({.name = pass.name});
    if (after_pass) after_pass(pass);
  }
  glFinish();

  for (std::size_t i = 0; timed && i < reports.size(); ++i) {
    GLint64 end_ns = 0;
    glGetQueryObjecti64v(timestamps_[i].id(), GL_QUERY_RESULT, &end_ns);
    end_ns = std::max(end_ns, start_ns);
    reports[i].ms = static_cast<double>(end_ns - std::exchange(start_ns, end_ns)) * 1e-6;
  }
  throw_driver_error();
  return reports;
}

Texture Renderer::read(std::string_view target) {
  Texture texels = images_.read(target);
  throw_driver_error();
  return texels;
}

void Renderer::reset_targets() {
  images_.reset_targets();
  framebuffers_.forget();
}

// Shaders compile first, so that one that fails leaves the targets as they were.
void Renderer::prepare(const Frame& frame) {
  programs_.forget_dead();
  meshes_.forget_dead();
  blocks_.begin_frame();
  gpu::for_each_glsl_draw(frame, "OpenGL", [&](const Draw& draw) {
    blocks_.add(program_of(draw).blocks(), draw.uniforms);
  });
  blocks_.upload();
  if (images_.begin_frame(frame)) framebuffers_.forget();
}

void Renderer::run(const DrawPass& pass) {
  const std::vector<Binding> bindings = bindings_of(pass);
  auto binding = bindings.begin();
  const Attachments attachments = framebuffers_.bind(images_.attach(pass));
  for (const Draw& draw : pass.draws) {
    Program& program = program_of(draw);
    program.use(draw.uniforms);
    blocks_.bind_next(program.blocks());
    for (GLuint unit = 0; unit < program.samplers().size(); ++unit, ++binding) {
      glBindTextureUnit(unit, binding->texture);
      glBindSampler(unit, binding->sampler);
    }
    apply(draw.state, attachments, program.color_outputs());
    MeshBuffers& mesh = meshes_.get(draw.mesh, upload_mesh);
    if (draw.ranges.size() > 1 && program.mentions_primitive_id()) {
      // llvmpipe counts on through a multi-draw, where each range should start from 0.
      for (const IndexRange& range : draw.ranges) mesh.draw(program.attributes(), {&range, 1});
    } else {
      mesh.draw(program.attributes(), draw.ranges);
    }
  }
}

// For each sampler of each draw, in order. All are settled before the first draw changes a target.
std::vector<Renderer::Binding> Renderer::bindings_of(const DrawPass& pass) {
  std::vector<Binding> bindings;
  for (const Draw& draw : pass.draws) {
    for (const SamplerSlot& slot : program_of(draw).samplers()) {
      Binding& binding = bindings.emplace_back();
      const auto input = std::ranges::find(draw.inputs, slot.name, &Input::sampler);
      if (input == draw.inputs.end()) continue;
      const Image& image = images_.input(pass, input->image, slot.shape);
      binding = {image.id(), samplers_.get(input->state, slot, image.format())};
    }
  }
  return bindings;
}

Program& Renderer::program_of(const Draw& draw) {
  return programs_.get(draw.shaders,
                       [](const Shaders& shaders) { return Program(shaders.glsl.value()); });
}

}  // namespace ingot::gl
