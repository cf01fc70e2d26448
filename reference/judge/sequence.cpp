#include <memory>
#include <utility>

#include "passes/scenario/player.hpp"
#include "reference/judge/judge.hpp"

namespace ingot {

FrameSequence sequence_of(Frame frame) {
  return {.frame = [only = std::move(frame)](int /*index*/) { return only; }};
}

FrameSequence sequence_of(const Player& player, std::span<const Shot> shots) {
  const Scenario& scenario = player.scenario();
  FrameSequence sequence{
      .first = player.first_frame(), .judged = {}, .stochastic = scenario.stochastic};
  if (scenario.loaded_state) sequence.state = scenario.loaded_state->targets;

  GameFrame first = player.compose(sequence.first);
  for (const DataTarget& data : scenario.data_targets) {
    sequence.data_targets[first.keep(data.shot.target, data.shot.location)] = data.encoding;
  }
  std::multimap<int, std::string> kept;
  for (const Shot& shot : shots) {
    first.keep(shot.target, shot.location);
    sequence.judged.insert(kept.emplace(player.frame_of(shot), shot.target)->first);
  }
  if (shots.empty()) sequence.judged.insert(player.frame_of({}));

  sequence.frame = [&player, kept](int index) {
    GameFrame game = player.compose(index);
    for (auto [due, end] = kept.equal_range(index); due != end; ++due) game.keep(due->second);
    return std::move(game).finish();
  };
  return sequence;
}

FrameSequence sequence_of(const Player& player) {
  std::vector<Shot> shots = player.scenario().goldens;
  for (const Expectation& expectation : player.scenario().expectations) {
    shots.push_back(expectation.shot);
  }
  return sequence_of(player, shots);
}

std::string target_in_frame(const Player& player, const Shot& shot) {
  return player.compose(player.frame_of(shot)).keep(shot.target, shot.location);
}

}  // namespace ingot
