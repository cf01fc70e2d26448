#include "passes/scenario/player.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "passes/pack/effects.hpp"
#include "passes/pack/png.hpp"

namespace ingot {
namespace {

constexpr ScreenSize default_size{854, 480};

/// The source texel under the centre of pixel `index`.
int nearest(int index, int size, int source_size) {
  return static_cast<int>((2 * std::int64_t{index} + 1) * source_size / (2 * std::int64_t{size}));
}

/// Never mixes texels, since a background may be data.
Texture stretch(const Texture& image, ScreenSize size) {
  if (size == ScreenSize{image.width(), image.height()}) return image;
  std::vector<int> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = nearest(x, size.width, image.width());

  Texture result(image.format(), size.width, size.height);
  const TexelWords<std::uint32_t> texels = result.writable_words();
  for (int y = 0; y < size.height; ++y) {
    const std::uint32_t* from = image.words().row(nearest(y, size.height, image.height()));
    std::uint32_t* to = texels.row(y);
    for (int x = 0; x < size.width; ++x) to[x] = from[columns[x]];
  }
  return result;
}

std::vector<Reference> effects_to_run(const Scenario& scenario, const PackStack& packs,
                                      const WarningSink& warn) {
  if (scenario.effects) return *scenario.effects;
  const SourceLocation location{scenario.source.string()};
  if (const std::optional<ResourceId> effect = default_effect(packs)) return {{*effect, location}};
  if (!scenario.stack.packs.empty()) {
    warn({location, "no-effect", "the pack has no post effect, so only the background is drawn"});
  }
  return {};
}

Scenario without_background(Scenario scenario) {
  scenario.background.reset();
  return scenario;
}

}  // namespace

Player::Player(Scenario scenario, const WarningSink& warn)
    : scenario_(std::move(scenario)),
      assets_(scenario_.stack, warn),
      size_(scenario_.size.value_or(default_size)) {
  for (const Reference& effect : effects_to_run(scenario_, assets_.packs(), warn)) {
    chains_.push_back(load_post_chain(assets_, effect));
  }
  if (scenario_.background) {
    set_background(read_png(*scenario_.background, FirstRow::Bottom).texture);
  }
}

Player::Player(Scenario scenario, const Texture& background, const WarningSink& warn)
    : Player(without_background(std::move(scenario)), warn) {
  set_background(background);
}

void Player::set_background(const Texture& image) {
  if (image.format() != Format::Rgba8) throw InputError({}, "a background must be RGBA8");
  size_ = scenario_.size.value_or(ScreenSize{image.width(), image.height()});
  background_ = std::make_shared<const Texture>(stretch(image, size_));
}

GameFrame Player::compose(int index) const {
  GameState state{.width = size_.width,
                  .height = size_.height,
                  .clock = GameClock::at_frame(index, scenario_.fps)};
  state.clock.ticks += scenario_.start_tick;

  GameFrame game(state);
  if (background_) {
    game.fill_main(background_);
  } else {
    // The game clears main with alpha 0, and its sky then makes it opaque.
    const ClearPass sky{.target = game.game_target("main"), .value = state.fog_color};
    game.frame().passes.push_back({.name = "sky", .work = sky});
  }
  for (const PostChain& chain : chains_) game.append(chain);
  return game;
}

int Player::frame_of(const Shot& shot) const {
  const int frame = shot.frame.value_or(scenario_.frames - 1);
  if (frame < 0 || frame >= scenario_.frames) {
    throw InputError(shot.location, "there is no frame {}", frame)
        .with_hint("the frames are 0 to {}", scenario_.frames - 1);
  }
  return frame;
}

void Player::play(Backend& backend, std::span<const Shot> shots, const ShotHandler& on_shot) const {
  // Every frame has the same targets, so the first can vouch for each name.
  GameFrame first = compose(0);
  std::multimap<int, std::size_t> shots_by_frame;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    first.keep(shots[i].target, shots[i].location);
    shots_by_frame.emplace(frame_of(shots[i]), i);
  }

  backend.reset_targets();
  for (int index = 0; index < scenario_.frames; ++index) {
    GameFrame game = compose(index);
    std::map<std::string, std::vector<std::size_t>> shots_by_target;
    for (auto [due, end] = shots_by_frame.equal_range(index); due != end; ++due) {
      shots_by_target[game.keep(shots[due->second].target)].push_back(due->second);
    }
    backend.run(std::move(game).finish());
    for (const auto& [target, due] : shots_by_target) {
      const Texture image = backend.read(target);
      for (const std::size_t i : due) on_shot(i, image);
    }
  }
}

Texture Player::render(Backend& backend, const Shot& shot) const {
  Texture result(Format::Rgba8, 1, 1);
  play(backend, {&shot, 1}, [&](std::size_t /*index*/, const Texture& image) { result = image; });
  return result;
}

}  // namespace ingot
