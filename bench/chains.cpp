// Post chains over a generated photograph or the built-in world, and whole scenarios.
#include <algorithm>
#include <memory>
#include <utility>

#include "bench/images.hpp"
#include "bench/workload.hpp"
#include "passes/scenario/player.hpp"

namespace ingot::bench {
namespace {

namespace fs = std::filesystem;

fs::path in_repository(const std::string& path) { return fs::path(INGOT_SOURCE_DIR) / path; }

FrameSource frames_of(Player loaded) {
  return [player = std::make_shared<Player>(std::move(loaded))](int index) {
    return player->frame(index);
  };
}

enum class Backdrop : std::uint8_t { Photograph, World };

/// With no pack, one of the base pack's.
Workload chain(std::string name, const fs::path& pack, const std::optional<std::string>& effect,
               Backdrop backdrop = Backdrop::Photograph) {
  const bool is_over_photograph = backdrop == Backdrop::Photograph;
  const auto load = [=](const Screen& screen) {
    Scenario scenario{.size = screen.size};
    if (!pack.empty()) scenario.stack.packs = {pack};
    if (effect) scenario.effects = {{Reference{ResourceId::parse(*effect)}}};
    if (is_over_photograph) scenario.background = screen.photograph;
    Player player = is_over_photograph && !screen.photograph
                        ? Player(scenario, photograph(screen.size.width, screen.size.height))
                        : Player(scenario);
    if (player.chains().empty()) {
      throw InputError({pack.string()}, "this pack has no post effect to time")
          .with_hint("name one with --effect");
    }
    return frames_of(std::move(player));
  };
  Workload workload{
      .name = std::move(name), .load = load, .is_over_photograph = is_over_photograph};
  if (!pack.empty()) workload.arguments = {pack.string()};
  if (!pack.empty() && effect) workload.arguments.push_back("--effect=" + *effect);
  return workload;
}

/// One for each file of a namespace's post_effect folder.
std::vector<Workload> effects_of(const std::string& group, const fs::path& pack,
                                 const std::string& space) {
  std::vector<Workload> workloads;
  for (const auto& file : fs::directory_iterator(pack / "assets" / space / "post_effect")) {
    const std::string name = file.path().stem().string();
    workloads.push_back(
        chain(fmt::format("{}/{}", group, name), pack, fmt::format("{}:{}", space, name)));
  }
  std::ranges::sort(workloads, {}, &Workload::name);
  return workloads;
}

/// The photograph's darker parts, on nothing.
Texture silhouettes(ScreenSize size) {
  std::vector<std::uint32_t> words = photograph(size.width, size.height).to_words();
  for (std::uint32_t& word : words) word = (word & 0xff) < 64 ? word : 0;
  return Texture::from_words(Format::Rgba8, size.width, size.height, words);
}

/// The outline chain works on a target of its own, which would otherwise be empty.
Workload with_outlined_shapes(Workload workload) {
  workload.target = "entity_outline";
  workload.load = [load = workload.load,
                   target = workload.target](const Screen& screen) -> FrameSource {
    const auto shapes = std::make_shared<const Texture>(silhouettes(screen.size));
    return [frames = load(screen), shapes, target](int index) {
      Frame frame = frames(index);
      frame.passes.insert(frame.passes.begin(),
                          {"shapes", CopyPass{shapes, frame.find_target(target).value()}});
      return frame;
    };
  };
  return workload;
}

Workload scenario_file(std::string name, const fs::path& file) {
  const auto load = [file](const Screen& screen) {
    return frames_of(Player(load_scenario(file, {.size = screen.size})));
  };
  return {.name = std::move(name), .load = load, .arguments = {file.string()}};
}

}  // namespace

std::vector<Workload> six_chains() {
  return effects_of("chain", in_repository("bench/workloads"), "bench");
}

std::vector<Workload> styles() {
  return effects_of("style", in_repository("bench/styles"), "styles");
}

std::vector<Workload> corpus_chains(const fs::path& corpus) {
  const auto transparency = [&](const std::string& name, const char* pack, Backdrop backdrop) {
    return chain("corpus/" + name, corpus / pack, "transparency", backdrop);
  };
  // Those over the world read its depth, or data that their core shaders leave in it.
  return {transparency("keydisplay", "KeyDisplay/§bKeyDisplay RP 1.21.6", Backdrop::Photograph),
          transparency("selector_v3", "ShaderSelectorV3/resourcepack", Backdrop::Photograph),
          transparency("all_in_one", "all_in_one_1.21.4", Backdrop::Photograph),
          transparency("bloom", "vanilla-shaders/bloom", Backdrop::World),
          transparency("motion_blur", "vanilla-shaders/motion_blur", Backdrop::World),
          transparency("simple_ao", "vanilla-shaders/simple_ao", Backdrop::World),
          transparency("light_painter", "light_painter/resourcepack", Backdrop::World),
          transparency("fabulousity", "Fabulousity", Backdrop::World)};
}

std::vector<Workload> base_effects() {
  std::vector<Workload> workloads;
  for (const std::string effect :
       {"blur", "creeper", "entity_outline", "invert", "spider", "transparency"}) {
    Workload workload = chain("base/" + effect, {}, effect);
    workload.has_native_form = true;
    workloads.push_back(effect == "entity_outline" ? with_outlined_shapes(workload) : workload);
  }
  return workloads;
}

std::vector<Workload> examples() {
  std::vector<Workload> workloads;
  for (const std::string name : {"keydisplay", "raycaster", "voxel"}) {
    workloads.push_back(
        scenario_file("example/" + name, in_repository("data/scenarios/" + name + ".json")));
    workloads.back().has_native_form = true;
  }
  return workloads;
}

Workload pack_effect(const fs::path& pack, const std::optional<std::string>& effect) {
  if (has_scenario_extension(pack)) return scenario_file("pack/" + pack.stem().string(), pack);
  return chain("pack/" + effect.value_or("default"), pack, effect);
}

}  // namespace ingot::bench
