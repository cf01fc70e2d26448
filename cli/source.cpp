#include "cli/source.hpp"

#include <tbb/global_control.h>

#include <array>

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/memory.hpp"
#include "passes/pack/text.hpp"

namespace ingot::cli {
namespace {

constexpr int max_threads = 1024;

constexpr auto backend_names =
    std::to_array<std::string_view>({"cpu", "reference", "gl", "vulkan"});
constexpr auto shader_form_names = std::to_array<std::string_view>({"native", "glsl"});

std::string_view api_name(BackendKind kind) {
  return kind == BackendKind::Gl ? "OpenGL" : "Vulkan";
}

void reject_conflicts(const BackendOptions& backend) {
  if (!is_gpu(backend.kind) && !backend.device.empty()) {
    throw InputError({"--device"}, "only a GPU back end has devices")
        .with_hint("add --backend gl or --backend vulkan");
  }
  if (is_gpu(backend.kind) && backend.shaders == ShaderForm::Native) {
    throw InputError({"--shaders"}, "{} cannot run native stages", api_name(backend.kind))
        .with_hint("leave out --shaders native");
  }
}

}  // namespace

std::string describe_choices(const Player& player) {
  if (const std::optional<VoxelScene>& scene = player.scenario().voxel) {
    return fmt::format("voxel world of size {}, {}x{}", scene->world.size, player.size().width,
                       player.size().height);
  }
  std::string text = fmt::format("game {}", player.packs().game().name);
  if (const std::string& reason = player.packs().game_reason(); !reason.empty()) {
    text += fmt::format(" ({})", reason);
  }
  if (const std::vector<std::string> overlays = player.packs().overlays(); !overlays.empty()) {
    text += fmt::format(", {} {}", overlays.size() == 1 ? "overlay" : "overlays",
                        quoted_list(overlays));
  }
  for (const PostChain& chain : player.chains()) text += ", effect " + chain.id.full_name();
  text += fmt::format(", {}x{}", player.size().width, player.size().height);
  return player.first_frame() > 0 ? text + fmt::format(", from frame {}", player.first_frame())
                                  : text;
}

void Source::add_all_options(Options& options) {
  add_cpu_options(options);
  add_backend_options(options);
}

void Source::add_cpu_options(Options& options) {
  options.add_text("SOURCE", "", "A scenario file, or a pack as a folder or zip", path).required();
  add_game_options(options);
  add_run_options(options);
  add_running_options(options);
}

void Source::add_game_options(Options& options) {
  options.heading = "In place of the scenario's";
  options
      .add("--effect", "ID", "The post effect to run; repeat it to run several",
           [this](const std::string& text, const SourceLocation& location) {
             if (!overrides.effects) overrides.effects.emplace();
             overrides.effects->push_back({ResourceId::parse(text, location), location});
           })
      .repeatable();
  options.add("--size", "WxH", "The screen (default: the input's size, or 854x480)",
              [this](const std::string& text, const SourceLocation& location) {
                overrides.size = ScreenSize::parse(text, location);
              });
  options.add("--game", "VERSION", "The game's release, such as 1.21.8",
              [this](const std::string& text, const SourceLocation& location) {
                overrides.game = parse_game_version(text, location);
              });
  options.add_text("--base", "JAR_OR_FOLDER", "The game's own files, in place of Ingot's stand-ins",
                   overrides.base);
}

void Source::add_run_options(Options& options) {
  options.heading = "In place of the scenario's";
  options.add_text("--input", "IMAGE.png", "A picture in place of the built-in world",
                   overrides.background);
  options.add_number("--frames", "How many frames to run", overrides.frames, 1, max_frames);
  options.add_text("--load-state", "FILE", "Skip the frames up to this saved state",
                   overrides.state);
}

void Source::add_running_options(Options& options) {
  options.heading = "Running";
  add_threads_option(options, backend.threads);
  options.checks.emplace_back([this] {
    overrides.threads = backend.threads;
    if (backend.threads == 0) return;
    // For the work outside a back end too, such as building a world or writing a PNG.
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                           backend.threads);
  });
}

void Source::add_backend_options(Options& options) {
  options.heading = "Running";
  options.add_choice<BackendKind>(
      "--backend", "The fast rasterizer (default), the scalar oracle, or a GPU's API", backend.kind,
      backend_names);
  options.add_text("--device", "N_OR_NAME", "Which GPU, as `ingot devices` lists them",
                   backend.device);
  options.add_choice<ShaderForm>("--shaders", "Which form of the built-in shaders to run",
                                 backend.shaders, shader_form_names);
  options.checks.emplace_back([this] { reject_conflicts(backend); });
}

Player Source::open() const {
  Player player(load_scenario(path, overrides, print_warning), print_warning);
  print_note(describe_choices(player));
  return player;
}

void Source::require_cpu_backend(std::string_view what) const {
  if (!is_gpu(backend.kind)) return;
  throw InputError({"--backend"}, "{} cannot come from {}, whose drivers differ", what,
                   api_name(backend.kind))
      .with_hint("leave out --backend; ingot test judges a GPU back end");
}

void require_no_input(const std::filesystem::path& output, const Source& source,
                      const Scenario& scenario) {
  require_distinct(output, source.path, "the source");
  if (scenario.background) require_distinct(output, *scenario.background, "the background");
}

void add_threads_option(Options& options, int& threads) {
  options.add_number("--threads", "How many threads to use (default: one for each core)", threads,
                     1, max_threads);
  options.checks.emplace_back([&threads] {
    if (threads > 0) threads = threads_that_fit(threads);
  });
}

void print_warning(const Warning& warning) { print_note(to_string(warning)); }

JsonValue choices_json(const Player& player) {
  return json_object(
      {{"game", player.scenario().voxel ? JsonValue() : JsonValue(player.packs().game().name)},
       {"size", json_array({player.size().width, player.size().height})}});
}

}  // namespace ingot::cli
