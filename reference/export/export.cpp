#include "reference/export/export.hpp"

#include <cstddef>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <variant>

#include "passes/blame.hpp"
#include "raster/numerics.hpp"
#include "reference/export/export_folder.hpp"
#include "reference/export/gl_names.hpp"
#include "reference/golden/image_file.hpp"
#include "reference/golden/pass_outputs.hpp"
#include "reference/golden/png_writer.hpp"

namespace ingot {
namespace {

using Entry = nlohmann::ordered_json;

template <class Item>
std::string_view raw_bytes(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

Texture level_of(const Texture& texture, int level) {
  Texture result(texture.format(), texture.width(level), texture.height(level));
  const TexelWords<std::uint32_t> rows = result.writable_words();
  const int first_row = first_row_of_level(texture.height(), level);
  for (int plane = 0; plane < words_per_texel(texture.format()); ++plane) {
    for (int y = 0; y < result.height(); ++y) {
      std::copy_n(texture.words().row(first_row + y, plane), result.width(), rows.row(y, plane));
    }
  }
  return result;
}

/// As glTexImage2D takes them.
std::string raw_texels(const Texture& texture) {
  const std::vector<std::uint32_t> words = texture.to_words();
  if (texture.format() != Format::R16f) return std::string(raw_bytes(words));
  return std::string(raw_bytes(std::vector<std::uint16_t>(words.begin(), words.end())));
}

Entry entry_of(const Vec4<float>& color) { return {color.x, color.y, color.z, color.w}; }

Entry entry_of(const std::optional<Rect>& rect) {
  return rect ? Entry{rect->x, rect->y, rect->width, rect->height} : Entry();
}

Entry entry_of(const BlendFunction& function) {
  return {{"source", gl_name(function.source)},
          {"destination", gl_name(function.destination)},
          {"equation", gl_name(function.equation)}};
}

Entry entry_of(const DrawState& state, std::size_t color_count) {
  Entry colors = Entry::array();
  for (const ColorState& color : std::span(state.colors).first(color_count)) {
    Entry blend;
    if (color.blend) {
      blend = {{"rgb", entry_of(color.blend->rgb)}, {"alpha", entry_of(color.blend->alpha)}};
    }
    colors.push_back({{"write_mask", color.write_mask}, {"blend", blend}});
  }
  return {{"viewport", entry_of(state.viewport)},
          {"scissor", entry_of(state.scissor)},
          {"cull", gl_name(state.cull)},
          {"depth_compare", gl_name(state.depth_compare)},
          {"depth_write", state.depth_write},
          {"clip_depth", state.depth_zero_to_one ? "GL_ZERO_TO_ONE" : "GL_NEGATIVE_ONE_TO_ONE"},
          {"polygon_offset", {state.polygon_offset.factor, state.polygon_offset.units}},
          {"colors", colors},
          {"blend_constant", state.blend_constant}};
}

Entry entry_of(const SamplerState& state) {
  return {{"min_filter", gl_name(state.min_filter, state.mip_filter)},
          {"mag_filter", gl_name(state.mag_filter)},
          {"wrap_s", gl_name(state.wrap_s)},
          {"wrap_t", gl_name(state.wrap_t)},
          {"compare", gl_name(state.compare)},
          {"border_color", state.border_color}};
}

/// Things that many draws share, each listed once.
class SharedList {
 public:
  /// `describe` takes the index of a thing that is new.
  template <class Describe>
  std::size_t index_of(const void* thing, const Describe& describe) {
    const auto [known, is_new] = indices_.emplace(thing, indices_.size());
    if (is_new) entries.push_back(describe(known->second));
    return known->second;
  }

  Entry entries = Entry::array();

 private:
  std::map<const void*, std::size_t> indices_;
};

class Exporter {
 public:
  Exporter(const Frame& frame, ExportFolder& folder) : frame_(frame), folder_(folder) {}

  std::filesystem::path write(Backend& backend) {
    validate(frame_);
    Entry passes = Entry::array();
    for (const Pass& pass : frame_.passes) {
      Entry entry{{"name", pass.name}};
      blaming(pass,
              [&] { std::visit([&](const auto& work) { describe(work, entry); }, pass.work); });
      passes.push_back(std::move(entry));
    }
    Entry targets = describe_targets(backend);
    read_every_pass(frame_, backend, [&](std::size_t pass, TargetId id, const Texture& image) {
      const std::string name =
          "expected/" + pass_output_name(frame_, pass, id) + extension_for(image.format());
      passes[pass]["expected"].push_back(
          {{"target", id}, {"file", folder_.add(name, encode_image(image, name))}});
    });
    const std::string uniforms = folder_.add("uniforms.bin", uniform_bytes_);
    const Entry manifest{{"format", export_format},       {"numerics", numerics_version},
                         {"targets", std::move(targets)}, {"textures", textures_.entries},
                         {"meshes", meshes_.entries},     {"programs", programs_.entries},
                         {"uniforms", uniforms},          {"passes", std::move(passes)},
                         {"files", folder_.names()}};
    return folder_.commit(manifest.dump(1, '\t', false, Entry::error_handler_t::replace) + '\n');
  }

 private:
  std::string add_texels(const std::string& stem, const Texture& texture) {
    return texture.format() == Format::Rgba8 ? folder_.add(stem + ".png", encode_png(texture))
                                             : folder_.add(stem + ".bin", raw_texels(texture));
  }

  Entry describe_targets(Backend& backend) {
    // A frame with no passes leaves each target as the real one will find it.
    backend.run({.targets = frame_.targets});
    Entry targets = Entry::array();
    for (const Target& target : frame_.targets) {
      Entry entry{{"name", target.name},
                  {"width", target.width},
                  {"height", target.height},
                  {"format", gl_name(target.format)},
                  {"clear_value", entry_of(target.clear_value)}};
      if (target.persistent) {
        entry["initial"] =
            add_texels(fmt::format("initial/{}", targets.size()), backend.read(target.name));
      }
      targets.push_back(std::move(entry));
    }
    return targets;
  }

  static void describe(const ClearPass& work, Entry& entry) {
    entry["type"] = "clear";
    entry["target"] = work.target;
    entry["value"] = entry_of(work.value);
  }

  void describe(const CopyPass& work, Entry& entry) {
    entry["type"] = "copy";
    entry["source"] = image_entry(work.source);
    entry["target"] = work.target;
  }

  void describe(const DrawPass& work, Entry& entry) {
    entry["type"] = "draw";
    entry["colors"] = work.colors;
    entry["depth"] = work.depth ? Entry(*work.depth) : Entry();
    entry["draws"] = Entry::array();
    for (const Draw& draw : work.draws) {
      entry["draws"].push_back(draw_entry(draw, work.colors.size()));
    }
  }

  Entry draw_entry(const Draw& draw, std::size_t color_count) {
    Entry ranges = Entry::array();
    for (const IndexRange& range : ranges_drawn(*draw.mesh, draw.ranges)) {
      ranges.push_back({range.first, range.count});
    }

    Entry samplers = Entry::object();
    for (const Input& input : draw.inputs) {
      Entry sampler = image_entry(input.image);
      sampler.update(entry_of(input.state));
      samplers.emplace(input.sampler, std::move(sampler));
    }
    Entry uniforms = Entry::object();
    for (const auto& [name, words] : draw.uniforms) {
      const auto [known, is_new] = uniform_offsets_.emplace(words, uniform_bytes_.size());
      if (is_new) uniform_bytes_ += raw_bytes(words);
      uniforms[name] = {{"offset", known->second}, {"size", raw_bytes(words).size()}};
    }
    return {{"program", program_index(*draw.shaders)},
            {"mesh", mesh_index(*draw.mesh)},
            {"ranges", ranges},
            {"uniforms", uniforms},
            {"samplers", samplers},
            {"state", entry_of(draw.state, color_count)}};
  }

  Entry image_entry(const ImageSource& image) {
    if (const auto* id = std::get_if<TargetId>(&image)) return {{"target", *id}};
    const Texture& texture = *std::get<std::shared_ptr<const Texture>>(image);
    const auto describe_texture = [&](std::size_t index) -> Entry {
      Entry levels = Entry::array();
      for (int level = 0; level < texture.levels(); ++level) {
        levels.push_back(
            add_texels(fmt::format("textures/{}-{}", index, level), level_of(texture, level)));
      }
      return {{"width", texture.width()},
              {"height", texture.height()},
              {"format", gl_name(texture.format())},
              {"levels", levels}};
    };
    return {{"texture", textures_.index_of(&texture, describe_texture)}};
  }

  std::size_t program_index(const Shaders& shaders) {
    if (!shaders.glsl) {
      throw InputError({}, "a native stage with no GLSL twin cannot be exported")
          .with_hint("give it a twin, or judge its captures with judge_capture");
    }
    return programs_.index_of(&shaders, [&](std::size_t index) -> Entry {
      const auto stage = [&](const ShaderSource& source, const char* extension) -> Entry {
        return {{"file", folder_.add(fmt::format("shaders/{}.{}", index, extension), source.text)},
                {"sources", source.files}};
      };
      return {{"vertex", stage(shaders.glsl->vertex, "vert")},
              {"fragment", stage(shaders.glsl->fragment, "frag")}};
    });
  }

  std::size_t mesh_index(const Mesh& mesh) {
    return meshes_.index_of(&mesh, [&](std::size_t index) -> Entry {
      Entry attributes = Entry::object();
      for (const auto& [name, type, components, offset_bytes] : mesh.attributes) {
        attributes[name] = {
            {"type", gl_name(type)},
            {"components", components},
            {"normalized", type == AttributeType::Unorm8 || type == AttributeType::Snorm8},
            {"offset", offset_bytes}};
      }
      const std::string stem = fmt::format("meshes/{}", index);
      return {{"vertices", folder_.add(stem + ".vertices.bin", raw_bytes(mesh.vertex_data))},
              {"indices", folder_.add(stem + ".indices.bin", raw_bytes(mesh.indices))},
              {"vertex_count", mesh.vertex_count},
              {"stride", mesh.stride_bytes},
              {"attributes", attributes}};
    });
  }

  const Frame& frame_;
  ExportFolder& folder_;
  SharedList textures_;
  SharedList meshes_;
  SharedList programs_;
  std::string uniform_bytes_;
  std::map<std::vector<std::uint32_t>, std::size_t> uniform_offsets_;
};

}  // namespace

std::filesystem::path export_frame(const Frame& frame, Backend& backend,
                                   const std::filesystem::path& folder) {
  ExportFolder files(folder);
  return Exporter(frame, files).write(backend);
}

std::filesystem::path export_last_frame(const Player& player, Backend& backend,
                                        const std::filesystem::path& folder) {
  ExportFolder files(folder);
  const int last = player.frame_of({});
  run_up_to(player, backend, last);
  const Frame frame = frame_with_every_pass(player, last);
  return Exporter(frame, files).write(backend);
}

}  // namespace ingot
