// One side of the benchmark, driven by bench/runner. Each side is a process, since two Mesas cannot
// share one, and so that its first frame and its peak memory are its own.
//
//   ingot_bench_worker CORPUS [PACK [EFFECT...]]
//
// It answers each line of input with one line of JSON. A request's words are parted by tabs.

#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>
#include <sstream>

#include "bench/bandwidth.hpp"
#include "bench/images.hpp"
#include "bench/workload.hpp"
#include "passes/pack/png.hpp"
#include "reference/backends.hpp"
#include "reference/gl/gl_backend.hpp"
#include "reference/golden/png_writer.hpp"
#include "reference/report/json_value.hpp"

namespace ingot::bench {
namespace {

using Words = std::vector<std::string>;

double wall_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

double cpu_ms() { return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC; }

std::vector<Workload> all_workloads(const Words& arguments) {
  std::vector<Workload> workloads;
  if (arguments.size() == 2) return {pack_effect(arguments[1], std::nullopt)};
  for (std::size_t i = 2; i < arguments.size(); ++i) {
    workloads.push_back(pack_effect(arguments[1], arguments[i]));
  }
  if (!workloads.empty()) return workloads;
  for (const std::vector<Workload>& group : {six_chains(), styles(), corpus_chains(arguments.at(0)),
                                             base_effects(), examples(), geometry_scenes()}) {
    workloads.insert(workloads.end(), group.begin(), group.end());
  }
  return workloads;
}

class Worker {
 public:
  explicit Worker(const Words& arguments) : workloads_(all_workloads(arguments)) {}

  JsonValue answer(const Words& request) {
    const std::string& verb = request.at(0);
    if (verb == "list") return list();
    if (verb == "photograph")
      return write_photograph(ScreenSize::parse(request.at(1)), request.at(2));
    if (verb == "memcpy") return memcpy_bytes_per_second(std::stoi(request.at(1)));
    if (verb == "start") return start(request.at(1), std::stoi(request.at(2)));
    if (verb == "load") {
      return load(request.at(1), {ScreenSize::parse(request.at(2)), request.at(3)});
    }
    if (verb == "frames") return time_frames(std::stoi(request.at(1)));
    if (verb == "bytes") return bytes_moved(frames_(next_));
    if (verb == "save") return save(request.at(1));
    if (verb == "compare") return compare(request.at(1));
    throw std::invalid_argument("no request is named " + verb);
  }

 private:
  [[nodiscard]] JsonValue list() const {
    return json_array(workloads_, [](const Workload& workload) {
      return json_object({{"name", workload.name},
                          {"arguments", json_array(workload.arguments, std::identity{})},
                          {"is_over_photograph", workload.is_over_photograph},
                          {"has_native_form", workload.has_native_form}});
    });
  }

  static JsonValue write_photograph(ScreenSize size, const std::string& file) {
    write_png(file, photograph(size.width, size.height));
    return file;
  }

  /// The peer has no timer queries, which would slow it.
  JsonValue start(const std::string& form, int threads) {
    backend_ =
        form == "gl"
            ? make_gl_backend({.threads = threads, .software = true, .time_passes = false})
            : make_backend({.shaders = form == "native" ? ShaderForm::Native : ShaderForm::Glsl,
                            .threads = threads});
    return backend_->description();
  }

  JsonValue load(const std::string& name, const Screen& screen) {
    const auto workload = std::ranges::find(workloads_, name, &Workload::name);
    if (workload == workloads_.end()) throw std::invalid_argument("no workload is named " + name);
    frames_ = workload->load(screen);
    target_ = workload->target;
    return name;
  }

  /// Building a frame's description is not timed.
  JsonValue time_frames(int count) {
    std::vector<double> wall;
    std::vector<double> cpu;
    for (int i = 0; i < count; ++i) {
      const Frame frame = frames_(next_++);
      const double cpu_start = cpu_ms();
      const double wall_start = wall_ms();
      backend_->run(frame);
      wall.push_back(wall_ms() - wall_start);
      cpu.push_back(cpu_ms() - cpu_start);
    }
    return json_object(
        {{"wall", json_array(wall, std::identity{})}, {"cpu", json_array(cpu, std::identity{})}});
  }

  JsonValue save(const std::string& file) {
    write_png(file, backend_->read(target_));
    return file;
  }

  JsonValue compare(const std::string& file) {
    const Agreement pixels =
        agreement(backend_->read(target_), read_png(file, FirstRow::Bottom).texture);
    return json_object({{"exact", pixels.exact_share}, {"within_3", pixels.within_3_share}});
  }

  std::vector<Workload> workloads_;
  std::unique_ptr<Backend> backend_;
  FrameSource frames_;
  std::string target_;
  int next_ = 0;
};

Words split_at_tabs(const std::string& line) {
  Words words;
  std::istringstream stream(line);
  for (std::string word; std::getline(stream, word, '\t');) words.push_back(word);
  return words;
}

void reply(const char* key, const JsonValue& value) {
  std::cout << json_object({{key, value}}).line() << '\n' << std::flush;
}

}  // namespace
}  // namespace ingot::bench

int main(int argc, char** argv) try {
  ingot::bench::Worker worker({argv + 1, argv + argc});
  for (std::string line; std::getline(std::cin, line);) {
    ingot::bench::reply("answer", worker.answer(ingot::bench::split_at_tabs(line)));
  }
  return 0;
} catch (const std::exception& error) {
  ingot::bench::reply("error", std::string(error.what()));
  return 2;
}
