// Post chains over a generated photograph, and whole scenarios.
#include <memory>
#include <utility>

#include "bench/images.hpp"
#include "bench/workload.hpp"
#include "passes/scenario/player.hpp"

namespace ingot::bench {
namespace {

/// The photograph's darker parts, on nothing.
Texture silhouettes(ScreenSize size) {
  std::vector<std::uint32_t> words = photograph(size.width, size.height).to_words();
  for (std::uint32_t& word : words) word = (word & 0xff) < 64 ? word : 0;
  return Texture::from_words(Format::Rgba8, size.width, size.height, words);
}

Workload chain(std::string name, const std::vector<std::filesystem::path>& packs,
               const std::optional<std::string>& effect) {
  return {std::move(name), [packs, effect](ScreenSize size) -> FrameSource {
            Scenario scenario{.stack = {.packs = packs}, .size = size};
            if (effect) scenario.effects = {{Reference{ResourceId::parse(*effect)}}};
            const auto player =
                std::make_shared<Player>(std::move(scenario), photograph(size.width, size.height));
            if (player->chains().empty()) {
              throw InputError({packs.front().string()}, "this pack has no post effect to time")
                  .with_hint("name one with --effect");
            }
            return [player](int index) { return player->frame(index); };
          }};
}

/// The outline chain works on a target of its own, which would otherwise be empty.
Workload with_outlined_shapes(Workload workload) {
  workload.target = "entity_outline";
  workload.load = [load = workload.load, target = workload.target](ScreenSize size) -> FrameSource {
    const auto shapes = std::make_shared<const Texture>(silhouettes(size));
    return [frames = load(size), shapes, target](int index) {
      Frame frame = frames(index);
      frame.passes.insert(frame.passes.begin(),
                          {"shapes", CopyPass{shapes, frame.find_target(target).value()}});
      return frame;
    };
  };
  return workload;
}

/// The same frames by native stages and by their GLSL twins.
void add_both_forms(std::vector<Workload>& workloads, Workload workload) {
  const std::string name = workload.name;
  for (const ShaderForm form : {ShaderForm::Native, ShaderForm::Glsl}) {
    workload.name = name + (form == ShaderForm::Native ? "/native" : "/glsl");
    workload.shaders = form;
    workloads.push_back(workload);
  }
}

Workload scenario_file(std::string name, const std::filesystem::path& file) {
  return {std::move(name), [file](ScreenSize size) -> FrameSource {
            const auto player = std::make_shared<Player>(load_scenario(file, {.size = size}));
            return [player](int index) { return player->frame(index); };
          }};
}

/// Without the passes that only cover the screen.
Workload geometry_passes_of(Workload workload) {
  workload.name += "_geometry";
  workload.target = "scene";
  workload.load = [load = workload.load](ScreenSize size) -> FrameSource {
    return [frames = load(size)](int index) {
      Frame frame = frames(index);
      std::erase_if(frame.passes, [](const Pass& pass) {
        const auto* draws = std::get_if<DrawPass>(&pass.work);
        return draws != nullptr && std::ranges::all_of(draws->draws, [](const Draw& draw) {
                 return draw.mesh->indices.size() == 3;
               });
      });
      return frame;
    };
  };
  return workload;
}

}  // namespace

std::vector<Workload> headline_chains(const std::filesystem::path& corpus) {
  std::vector<Workload> workloads;
  for (const std::string name : {"copy", "grade", "blur", "life", "hud", "raymarch"}) {
    workloads.push_back(chain("chain/" + name, {INGOT_WORKLOADS_PACK}, "bench:" + name));
  }
  const std::filesystem::path key_display = corpus / "KeyDisplay/§bKeyDisplay RP 1.21.6";
  if (!corpus.empty() && std::filesystem::exists(key_display)) {
    workloads.push_back(chain("chain/keydisplay", {key_display}, "transparency"));
  }
  return workloads;
}

std::vector<Workload> base_effects() {
  std::vector<Workload> workloads;
  for (const std::string effect :
       {"blur", "creeper", "entity_outline", "invert", "spider", "transparency"}) {
    const Workload workload = chain("base/" + effect, {}, effect);
    add_both_forms(workloads,
                   effect == "entity_outline" ? with_outlined_shapes(workload) : workload);
  }
  return workloads;
}

std::vector<Workload> examples() {
  const auto example = [](const std::string& name) {
    return scenario_file("example/" + name,
                         std::filesystem::path(INGOT_SCENARIOS) / (name + ".json"));
  };
  std::vector<Workload> workloads;
  for (const Workload& workload : {example("keydisplay"), example("raycaster"), example("voxel"),
                                   geometry_passes_of(example("voxel"))}) {
    add_both_forms(workloads, workload);
  }
  return workloads;
}

Workload pack_effect(const std::filesystem::path& pack, const std::optional<std::string>& effect) {
  if (has_scenario_extension(pack)) return scenario_file("pack/" + pack.stem().string(), pack);
  return chain("pack/" + effect.value_or("default"), {pack}, effect);
}

}  // namespace ingot::bench
