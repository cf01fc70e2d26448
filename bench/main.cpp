// Prints Ingot's speed beside llvmpipe's.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdlib>

#include "bench/race.hpp"
#include "bench/table.hpp"

namespace ingot::bench {
namespace {

struct Arguments {
  RaceOptions race;
  std::string size = "1920x1080";
  int turns = 5;
  std::filesystem::path pack;
  std::vector<std::string> effects;
};

void declare(CLI::App& app, Arguments& arguments) {
  app.description(
      "Times Ingot and Mesa's llvmpipe in turn on the same frames, and compares pixels.");
  CLI::Option* pack =
      app.add_option("PACK", arguments.pack, "Also time this pack or scenario, as pack/...");
  app.add_option("--effect", arguments.effects, "The pack's effect to time; may be repeated")
      ->allow_extra_args(false)
      ->needs(pack);
  app.add_option("--size", arguments.size, "Of the screen")->capture_default_str();
  app.add_option("--threads", arguments.race.threads, "For each side (default: one on each core)")
      ->check(CLI::Range(1, 1024));
  app.add_option("--turns", arguments.turns, fmt::format("Of {} frames each", frames_per_turn))
      ->check(CLI::Range(1, 100000))
      ->capture_default_str();
  app.add_flag("--cpu-time", arguments.race.cpu_time,
               "Time by the CPU used, which other programs disturb less; best with --threads 1");
  app.add_option("--pictures", arguments.race.picture_folder,
                 "Write the last frames to this folder");
  app.footer(
      "Google Benchmark's options apply: --benchmark_filter=REGEX, --benchmark_list_tests,\n"
      "--benchmark_out=FILE.json. The groups are chain/, example/, base/, geometry/ and pack/.\n"
      "INGOT_CORPUS names a folder that holds a clone of KeyDisplay, the seventh chain.\n"
      "First frames include compiling, or loading from each side's disk cache.");
}

std::vector<Workload> list_workloads(const Arguments& arguments) {
  std::vector<Workload> workloads(arguments.effects.size());
  std::ranges::transform(arguments.effects, workloads.begin(), [&](const std::string& effect) {
    return pack_effect(arguments.pack, effect);
  });
  if (workloads.empty() && !arguments.pack.empty()) {
    workloads.push_back(pack_effect(arguments.pack, std::nullopt));
  }

  const char* corpus = std::getenv("INGOT_CORPUS");
  const std::vector<Workload> chains = headline_chains(corpus == nullptr ? "" : corpus);
  if (chains.size() < headline_chain_count) {
    fmt::print("KeyDisplay is left out: set INGOT_CORPUS to a folder that holds KeyDisplay/.\n");
  }
  for (const std::vector<Workload>& group :
       {chains, examples(), base_effects(), geometry_scenes()}) {
    workloads.insert(workloads.end(), group.begin(), group.end());
  }
  return workloads;
}

int run(Arguments& arguments) {
  RaceOptions& options = arguments.race;
  options.size = ScreenSize::parse(arguments.size);
  std::size_t name_width = 0;
  for (const Workload& workload : list_workloads(arguments)) {
    name_width = std::max(name_width, workload.name.size());
    benchmark::RegisterBenchmark(workload.name.c_str(), race, workload, options)
        ->Iterations(arguments.turns)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  fmt::print("Ingot:    {}\nPeer:     {}\nFrames:   {}x{}, {} a side\n",
             make_backend({.threads = options.threads})->description(),
             make_peer(options)->description(), options.size.width, options.size.height,
             arguments.turns * frames_per_turn);
  Table table(name_width);
  return benchmark::RunSpecifiedBenchmarks(&table) == 0 ? 2 : 0;
}

}  // namespace
}  // namespace ingot::bench

int main(int argc, char** argv) try {
  static CLI::App app;
  ingot::bench::Arguments arguments;
  ingot::bench::declare(app, arguments);
  benchmark::Initialize(&argc, argv, [] { fmt::print("{}", app.help()); });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return ingot::bench::run(arguments);
} catch (const ingot::InputError& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 3;
}
