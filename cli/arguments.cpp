#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <limits>
#include <sstream>

#include "cli/console.hpp"
#include "passes/pack/text.hpp"
#include "raster/numerics.hpp"

namespace ingot::cli {
namespace {

constexpr int max_threads = 1024;

/// Gives `take` the option's text and, for errors, its name as a location.
CLI::Option* add_text_option(
    CLI::App& app, const std::string& name, const std::string& placeholder, const std::string& help,
    const std::function<void(const std::string&, const SourceLocation&)>& take) {
  // CLI11's own conversions would take "010" as octal, and split a path at its spaces.
  const auto take_each = [name, take](const std::string& text) {
    if (text.empty()) throw InputError({name}, "the value is empty");
    take(text, {name});
  };
  return app.add_option(name, CLI::callback_t(), help)->type_name(placeholder)->each(take_each);
}

/// An option whose text is kept as it is.
CLI::Option* add_stored(CLI::App& app, const std::string& name, const std::string& placeholder,
                        const std::string& help, auto& value) {
  return add_text_option(
      app, name, placeholder, help,
      [&value](const std::string& text, const SourceLocation&) { value = text; });
}

template <class Number>
void add_number(CLI::App& app, const std::string& name, const std::string& help, auto& number,
                Number min, Number max) {
  add_text_option(app, name, "N", help, [=, &number](const auto& text, const auto& location) {
    const std::optional<std::int64_t> value = parse_integer(text);
    if (!value || std::cmp_less(*value, min) || std::cmp_greater(*value, max)) {
      throw InputError(location, "'{}' is not a whole number from {} to {}", printable(text), min,
                       max);
    }
    number = static_cast<Number>(*value);
  });
}

void add_game_options(CLI::App& app, ScenarioOverrides& overrides) {
  add_text_option(app, "--effect", "ID", "The post effect to run; repeat it to run several",
                  [&](const std::string& text, const SourceLocation& location) {
                    if (!overrides.effects) overrides.effects.emplace();
                    overrides.effects->push_back({ResourceId::parse(text, location), location});
                  })
      ->take_all();
  add_text_option(app, "--size", "WxH", "The screen (default: the input's size, or 854x480)",
                  [&](const std::string& text, const SourceLocation& location) {
                    overrides.size = ScreenSize::parse(text, location);
                  });
  add_text_option(app, "--game", "VERSION", "The game's release, such as 1.21.8",
                  [&](const std::string& text, const SourceLocation& location) {
                    overrides.game = parse_game_version(text, location);
                  });
  add_stored(app, "--base", "JAR_OR_FOLDER", "The game's own files, in place of Ingot's stand-ins",
             overrides.base);
}

void add_run_options(CLI::App& app, ScenarioOverrides& overrides) {
  add_stored(app, "--input", "IMAGE.png", "A picture in place of the built-in world",
             overrides.background);
  add_number(app, "--frames", "How many frames to run", overrides.frames, 1, max_frames);
  add_stored(app, "--load-state", "FILE", "Skip the frames up to this saved state",
             overrides.state);
}

BackendKind parse_backend(const std::string& name, const SourceLocation& location) {
  if (name == "cpu") return BackendKind::Cpu;
  if (name == "reference") return BackendKind::Reference;
  if (name == "gl") return BackendKind::Gl;
  if (name == "vulkan") return BackendKind::Vulkan;
  throw InputError(location, "there is no back end named '{}'", printable(name))
      .with_hint("use cpu, reference, gl or vulkan");
}

ShaderForm parse_shader_form(const std::string& name, const SourceLocation& location) {
  if (name == "native") return ShaderForm::Native;
  if (name == "glsl") return ShaderForm::Glsl;
  throw InputError(location, "there is no form of shader named '{}'", printable(name))
      .with_hint("use native or glsl");
}

void add_backend_options(CLI::App& app, BackendOptions& backend) {
  add_text_option(app, "--backend", "cpu|reference|gl|vulkan",
                  "The fast rasterizer (default), the scalar oracle, or a GPU's API",
                  [&](const std::string& text, const SourceLocation& location) {
                    backend.kind = parse_backend(text, location);
                  });
  add_stored(app, "--device", "N_OR_NAME", "Which GPU, as `ingot devices` lists them",
             backend.device);
  add_text_option(app, "--shaders", "native|glsl", "Which form of the built-in shaders to run",
                  [&](const std::string& text, const SourceLocation& location) {
                    backend.shaders = parse_shader_form(text, location);
                  });
  add_number(app, "--threads", "How many threads to use (default: one for each core)",
             backend.threads, 1, max_threads);
  add_number(app, "--loop-limit", "Loop iterations allowed in one shader invocation",
             backend.limits.iterations_per_invocation, 1, std::numeric_limits<int>::max());
  add_number(app, "--pass-loop-limit", "Loop iterations allowed in one pass",
             backend.limits.iterations_per_pass, std::int64_t{1},
             std::numeric_limits<std::int64_t>::max());
}

void add_source(CLI::App& app, Arguments& arguments) {
  add_stored(app, "SOURCE", "", "A scenario file, or a pack as a folder or zip", arguments.source)
      ->required();
}

CLI::Option* add_target(CLI::App& app, Arguments& arguments) {
  return add_stored(app, "--target", "NAME", "The target to take (default: main)",
                    arguments.target);
}

void add_render_options(CLI::App& app, Arguments& arguments) {
  add_source(app, arguments);
  add_stored(app, "-o,--output", "OUT.png", "The file to write; .exr suits floats and depth",
             arguments.output)
      ->required();
  CLI::Option* target = add_target(app, arguments);
  CLI::Option* sequence = app.add_flag("--sequence", arguments.every_frame,
                                       "Write every frame, as OUT.0000.png and on");
  app.add_flag("--passes", arguments.every_pass,
               "Write each pass of the last frame, as OUT.00.TARGET.png and on")
      ->excludes(target, sequence);
  add_stored(app, "--save-state", "FILE", "Also save the persistent targets of the last frame",
             arguments.saved_state);
}

/// An option that may come many times.
CLI::Option* add_listed(CLI::App& app, const std::string& name, const std::string& placeholder,
                        const std::string& help, auto& values) {
  return add_text_option(app, name, placeholder, help,
                         [&values](const std::string& text, const SourceLocation&) {
                           values.emplace_back(text);
                         })
      ->take_all();
}

CLI::Option* add_reports(CLI::App& app, Arguments& arguments) {
  return add_listed(app, "--report", "FILE",
                    "Write a report: .html, .json, or .xml for JUnit; repeat it for several",
                    arguments.reports);
}

void add_test_options(CLI::App& app, Arguments& arguments) {
  add_listed(app, "PATH", "", "Scenario files, or folders to search (default: this one)",
             arguments.paths)
      ->expected(1, -1)
      ->allow_extra_args();
  CLI::Option* update =
      app.add_flag("--update", arguments.update, "Write the goldens that are missing or different");
  CLI::Option* prune =
      app.add_flag("--prune", arguments.prune, "Remove the goldens that no scenario uses");
  add_listed(app, "--filter", "TEXT", "Run only paths that contain this; * and ? are wildcards",
             arguments.filters);
  add_text_option(app, "--shard", "I/N", "Run part I of N, from 1",
                  [&](const std::string& text, const SourceLocation& location) {
                    arguments.shard = Shard::parse(text, location);
                  });
  CLI::Option* reports = add_reports(app, arguments);
  app.add_flag("--list", arguments.list, "Only list the scenarios that would run")
      ->excludes(update, prune, reports);
}

void add_merge_options(CLI::App& app, Arguments& arguments) {
  add_listed(app, "REPORT", "", "JSON or HTML reports, such as one of each shard", arguments.paths)
      ->expected(1, -1)
      ->allow_extra_args()
      ->required();
  add_reports(app, arguments);
}

float parse_amount(std::string_view text, const SourceLocation& location) {
  float amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc() || end != text.end() || !std::isfinite(amount) || amount < 0) {
    throw InputError(location, "'{}' is not a finite number of 0 or more", printable(text));
  }
  return amount;
}

std::array<float, 4> parse_channels(std::string_view text, const SourceLocation& location) {
  const auto commas = std::ranges::count(text, ',');
  if (commas != 0 && commas != 3) {
    throw InputError(location, "'{}' is neither one number nor four", printable(text))
        .with_hint("give one for all channels, or red, green, blue and alpha, such as 2,2,2,0");
  }
  std::array<float, 4> channels{};
  for (float& channel : channels) {
    channel = parse_amount(commas == 0 ? text : take_until(text, ','), location);
  }
  return channels;
}

void parse_allowance(std::string_view text, const SourceLocation& location, Tolerance& tolerance) {
  if (text.ends_with('%')) {
    tolerance.percent = parse_amount(text.substr(0, text.size() - 1), location);
    return;
  }
  tolerance.pixels = parse_integer(text).value_or(-1);
  if (tolerance.pixels >= 0) return;
  throw InputError(location, "'{}' is not a number of pixels", printable(text))
      .with_hint("give a whole number, or a share such as 0.5%");
}

void add_diff_options(CLI::App& app, Arguments& arguments) {
  add_stored(app, "EXPECTED", "", "A PNG or EXR, a folder of them, or a scenario or pack",
             arguments.source)
      ->required();
  add_stored(app, "ACTUAL", "", "A PNG or EXR, or a folder of them", arguments.actual)->required();
  add_target(app, arguments);
  const auto tolerance = [&arguments]() -> Tolerance& {
    return arguments.tolerance ? *arguments.tolerance : arguments.tolerance.emplace();
  };
  add_text_option(app, "--tolerance", "N|R,G,B,A", "How far each channel may be off",
                  [=](const std::string& text, const SourceLocation& location) {
                    tolerance().channels = parse_channels(text, location);
                  });
  add_text_option(app, "--max-pixels", "N|N%", "How many pixels may be off by more",
                  [=](const std::string& text, const SourceLocation& location) {
                    parse_allowance(text, location, tolerance());
                  });
  add_stored(app, "--mask", "MASK.png", "Leave out what is neither black nor transparent in it",
             arguments.mask);
  add_stored(app, "-o,--output", "DIFF.png", "Write a picture of where they differ",
             arguments.output);
  add_reports(app, arguments);
}

void add_export_options(CLI::App& app, Arguments& arguments) {
  add_source(app, arguments);
  add_stored(app, "-o,--output", "FOLDER", "A new folder, or that of an earlier export",
             arguments.output)
      ->required();
}

void add_init_options(CLI::App& app, Arguments& arguments) {
  add_stored(app, "PACK", "", "A pack, as a folder or zip", arguments.source)->required();
  add_stored(app, "-o,--output", "OUT.json", "The file to create (default: scenario.json)",
             arguments.output);
}

void add_renderers_options(CLI::App& app, Arguments& arguments) {
  add_stored(app, "SCENARIO", "", "A voxel scenario, for its settings (default: the usual ones)",
             arguments.source);
  add_text_option(app, "--stage", "NAME", "List only this stage",
                  [&](const std::string& text, const SourceLocation& location) {
                    arguments.stage = voxel::find_stage(text);
                    if (arguments.stage) return;
                    const std::vector<std::string> names(voxel::stage_names.begin(),
                                                         voxel::stage_names.end());
                    throw InputError(location, "there is no stage named '{}'", printable(text))
                        .with_hint("{}", suggest(text, names));
                  });
}

void reject_conflicts(const Arguments& arguments) {
  if (!is_gpu(arguments.backend.kind)) {
    if (arguments.backend.device.empty()) return;
    throw InputError({"--device"}, "only a GPU back end has devices")
        .with_hint("add --backend gl or --backend vulkan");
  }
  const std::string_view api = arguments.backend.kind == BackendKind::Gl ? "OpenGL" : "Vulkan";
  if (arguments.backend.shaders == ShaderForm::Native) {
    throw InputError({"--shaders"}, "{} cannot run native stages", api)
        .with_hint("leave out --shaders native");
  }
  if (arguments.command == Command::Diff || arguments.command == Command::Export) {
    throw InputError({"--backend"}, "what is expected cannot come from {}, whose drivers differ",
                     api)
        .with_hint("leave out --backend; ingot test judges a GPU back end");
  }
  if (arguments.update) {
    throw InputError({"--update"}, "goldens cannot come from {}, whose drivers differ", api)
        .with_hint("leave out --backend");
  }
}

InputError usage_error(const CLI::App& app, const CLI::ParseError& error) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) {
    return InputError({}, "{}", printable(error.what()))
        .with_hint("see ingot {} --help", chosen.front()->get_name());
  }
  std::vector<std::string> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  const std::vector<std::string> words = app.remaining();
  if (words.empty() || words.front().starts_with('-')) {
    return InputError({}, "a command must come first")
        .with_hint("the commands are {}; see ingot --help", quoted_list(commands));
  }
  return InputError({}, "there is no command named '{}'", printable(words.front()))
      .with_hint("{}", suggest(words.front(), commands));
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Renders game frames on the CPU, to the same bits on every machine.", "ingot");
  app.set_version_flag("--version",
                       fmt::format("ingot {} (numerics version {}, instruction set {})",
                                   INGOT_VERSION, numerics_version, INGOT_ISA),
                       "Print the version and exit");
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0 fine, 1 a mismatch, 2 bad input or a limit,\n"
      "3 a back end that is unavailable or an internal error.");
  app.get_formatter()->column_width(32);

  const auto add_command = [&](Command command, const std::string& name, const std::string& help,
                               void (*add_own_options)(CLI::App&, Arguments&)) {
    CLI::App& parser = *app.add_subcommand(name, help);
    parser.callback([&arguments, command] { arguments.command = command; });
    add_own_options(parser, arguments);
    const bool has_no_scene =
        command == Command::Renderers || command == Command::Devices || command == Command::Merge;
    if (!has_no_scene) add_game_options(parser, arguments.overrides);
    if (command != Command::Init && !has_no_scene) {
      add_run_options(parser, arguments.overrides);
      add_backend_options(parser, arguments.backend);
    }
    parser.add_flag("--json", arguments.json, "Print the result as JSON");
  };
  add_command(Command::Render, "render", "Write the last frame as a PNG", add_render_options);
  add_command(Command::Test, "test", "Check scenarios' goldens and expectations", add_test_options);
  add_command(Command::Merge, "merge", "Join the reports of several runs", add_merge_options);
  add_command(Command::Diff, "diff", "Judge a capture by an image or a scenario", add_diff_options);
  add_command(Command::Export, "export", "Write the last frame's inputs, for another renderer",
              add_export_options);
  add_command(Command::Profile, "profile", "Show what each pass costs", add_source);
  add_command(Command::Init, "init", "Write a scenario for a pack", add_init_options);
  add_command(Command::Renderers, "renderers", "List the voxel renderers by stage and order",
              add_renderers_options);
  add_command(Command::Devices, "devices", "List the devices of the GPU back ends",
              [](CLI::App& /*app*/, Arguments& /*arguments*/) {});

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app.exit(answer, text, text);
    print_result(text.str());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error);
  }
  reject_conflicts(arguments);
  arguments.overrides.threads = arguments.backend.threads;
  if (arguments.paths.empty()) arguments.paths = {"."};
  return arguments;
}

}  // namespace ingot::cli
