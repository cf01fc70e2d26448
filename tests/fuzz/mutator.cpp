#include "tests/fuzz/mutator.hpp"

#include <algorithm>

#include "passes/pack/game_version.hpp"

namespace ingot::fuzz {

Mutator::Mutator(const Target& target) : target_(target), seeds_(target.seeds()) {
  for (std::size_t part = 0; part < target.part_count; ++part) {
    mutators_.push_back({make_json_mutator(), make_glsl_mutator()});
    for (const Parts& seed : seeds_) {
      for (const auto& mutator : mutators_.back()) {
        if (mutator->learn(seed[part])) break;
      }
    }
  }
}

std::string Mutator::mutate(std::string_view input, Random& random) const {
  Parts parts = target_.split(input);
  // The longer of two, since that is where the substance is.
  const std::size_t index =
      std::max(random() % parts.size(), random() % parts.size(),
               [&](std::size_t a, std::size_t b) { return parts[a].size() < parts[b].size(); });
  std::string& part = parts[index];
  if (find_game_version(part)) {
    const std::span<const GameVersion> games = game_versions();
    part = pick(games, random).name;
  } else if (part.empty() || random() % 64 == 0) {
    part = pick(seeds_, random)[index];
  } else {
    for (const auto& mutator : mutators_[index]) {
      if (mutator->mutate(part, random)) break;
    }
  }
  return join(parts);
}

}  // namespace ingot::fuzz
