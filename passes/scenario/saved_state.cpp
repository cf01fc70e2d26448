#include "passes/scenario/saved_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "passes/pack/text.hpp"

namespace ingot {
namespace {

using Difference = std::optional<std::string>;

Difference chain_difference(const SavedState& saved, const SavedState& here) {
  const auto [old, now] = std::ranges::mismatch(saved.passes, here.passes);
  if (old != saved.passes.end() && now != here.passes.end()) {
    return fmt::format("it has the pass '{}' where this run has '{}'", printable(*old), *now);
  }
  if (old != saved.passes.end()) return fmt::format("it has the pass '{}'", printable(*old));
  if (now != here.passes.end()) return fmt::format("it lacks the pass '{}'", *now);

  for (const auto& [name, texture] : saved.targets) {
    const auto other = here.targets.find(name);
    if (other == here.targets.end()) return fmt::format("it has the target '{}'", printable(name));
    if (other->second.format() != texture.format()) {
      return fmt::format("its '{}' has another format", name);
    }
  }
  for (const auto& [name, texture] : here.targets) {
    if (!saved.targets.contains(name)) return fmt::format("it lacks the target '{}'", name);
  }
  return std::nullopt;
}

/// For states of one chain.
Difference size_difference(const SavedState& saved, const SavedState& here) {
  for (const auto& [name, old] : saved.targets) {
    const Texture& now = here.targets.at(name);
    if (old.width() == now.width() && old.height() == now.height()) continue;
    return fmt::format("its '{}' is {}x{}, and this run's is {}x{}", name, old.width(),
                       old.height(), now.width(), now.height());
  }
  return std::nullopt;
}

std::string spell_keys(const SavedState& state) {
  return state.keys.empty() ? "no key" : printable(fmt::to_string(fmt::join(state.keys, ", ")));
}

std::vector<std::string> other_differences(const SavedState& saved, const SavedState& here) {
  std::vector<std::string> found;
  const auto compare = [&](const char* what, const auto& old, const auto& now) {
    if (old != now) found.push_back(fmt::format("{} {}, and this run {}", what, old, now));
  };
  compare("it ends with frame", saved.frame, here.frame);
  compare("it has game", printable(saved.game), here.game);
  compare("it has numerics version", saved.numerics, here.numerics);
  compare("its last frame is at tick", saved.ticks, here.ticks);
  compare("its last frame holds", spell_keys(saved), spell_keys(here));
  return found;
}

}  // namespace

SavedTargets save_targets(Backend& backend, const Frame& frame) {
  SavedTargets targets;
  for (const Target& target : frame.targets) {
    if (target.persistent) targets.emplace(target.name, backend.read(target.name));
  }
  return targets;
}

// As a frame of copies, which every back end already runs.
void restore_targets(Backend& backend, const SavedTargets& targets) {
  backend.reset_targets();
  if (targets.empty()) return;
  Frame frame;
  for (const auto& [name, texture] : targets) {
    const TargetId id = frame.add_target({.name = name,
                                          .width = texture.width(),
                                          .height = texture.height(),
                                          .format = texture.format(),
                                          .persistent = true});
    frame.passes.push_back({.name = "restore " + name,
                            .work = CopyPass{std::make_shared<const Texture>(texture), id}});
  }
  backend.run(frame);
}

void require_same_run(const SavedState& saved, const SavedState& here, const WarningSink& warn) {
  const SourceLocation location{printable(saved.file.string())};
  if (const Difference difference = chain_difference(saved, here)) {
    throw InputError(location, "the saved state is from another chain: {}", *difference)
        .with_hint("run it with the packs and effects that saved it, or save it again");
  }
  if (const Difference difference = size_difference(saved, here)) {
    throw InputError(location, "the saved state does not fit: {}", *difference)
        .with_hint("run it at the size and with the chain that saved it, or save it again");
  }
  for (const std::string& difference : other_differences(saved, here)) {
    warn({location, "other-run", "the saved state is from another run: " + difference});
  }
}

std::optional<std::string> find_difference(const SavedState& saved, const SavedState& actual) {
  if (Difference difference = chain_difference(saved, actual)) return difference;
  if (Difference difference = size_difference(saved, actual)) return difference;
  if (const auto others = other_differences(saved, actual); !others.empty()) return others.front();

  for (const auto& [name, texture] : saved.targets) {
    const std::vector<std::uint32_t> old = texture.to_words();
    const std::vector<std::uint32_t> now = actual.targets.at(name).to_words();
    const auto first = std::ranges::mismatch(old, now).in1;
    if (first == old.end()) continue;
    const auto texel = (first - old.begin()) / words_per_texel(texture.format());
    return fmt::format("'{}' differs, first at texel ({}, {})", name, texel % texture.width(),
                       texel / texture.width());
  }
  return std::nullopt;
}

}  // namespace ingot
