// libFuzzer's entry points.
//
//   ingot_fuzzer TARGET [-OPTION...] FOLDER   Adds the seeds to a corpus, and grows it.
//   ingot_fuzzer TARGET [-OPTION...] FILE...  Runs those inputs.
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <fstream>
#include <optional>

#include "raster/support/error.hpp"
#include "tests/fuzz/mutator.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.

/// Weak, so that the ordinary build can link this file without libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size,
                                                      std::size_t max_size);

namespace {

ingot::fuzz::Target chosen_target;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argument_count, char*** arguments) {
  const std::span words(*arguments, *argument_count);
  const std::vector targets = ingot::fuzz::all_targets();
  const auto found = std::ranges::find(targets, std::string_view(words.size() > 2 ? words[1] : ""),
                                       &ingot::fuzz::Target::name);
  if (found == targets.end()) {
    fmt::print(stderr, "usage: {} TARGET [-OPTION...] FOLDER | FILE...\n", words[0]);
    std::exit(2);  // NOLINT(concurrency-mt-unsafe)
  }
  chosen_target = *found;
  if (const std::filesystem::path corpus = words.back(); is_directory(corpus)) {
    for (int number = 0; const ingot::fuzz::Parts& seed : chosen_target.seeds()) {
      std::ofstream(corpus / fmt::format("seed-{}", number++)) << ingot::fuzz::join(seed);
    }
  }
  words[1] = words[0];
  ++*arguments;
  --*argument_count;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  // Other threads would only spin.
  static tbb::task_arena one_thread(1);
  const std::string_view input(data, size);
  one_thread.execute([&] {
    try {
      chosen_target.run(chosen_target.split(input), std::hash<std::string_view>()(input));
    } catch (const ingot::InputError&) {
      // A refusal is a right answer.
      return;
    }
  });
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  static const ingot::fuzz::Mutator mutator(chosen_target);
  ingot::fuzz::Random random(seed);
  if (random() % 5 == 0) return LLVMFuzzerMutate(data, size, max_size);
  return mutator.mutate({data, size}, random).copy(data, max_size);
}

// NOLINTEND(readability-identifier-naming)
