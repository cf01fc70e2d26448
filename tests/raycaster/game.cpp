#include "tests/raycaster/game.hpp"

#include <bit>
#include <map>
#include <utility>

#include "passes/pack/game_frame.hpp"

namespace ingot::raycaster {
namespace {

Assets open_pack() { return {{.packs = {INGOT_SOURCE_DIR "/data/raycaster"}}, ignore_warning}; }

void replace_picture(PostChain& chain, std::string_view sampler, const Texture& picture) {
  const auto shared = std::make_shared<const Texture>(picture);
  for (ChainPass& pass : chain.passes) {
    for (ChainInput& input : pass.inputs) {
      if (input.sampler == sampler) input.image = shared;
    }
  }
}

}  // namespace

std::uint32_t word_at(const Texture& image, int x, int y) {
  return __builtin_bswap32(image.words().row(y)[x]);
}

void set_word_at(Texture& image, int x, int y, std::uint32_t word) {
  image.writable_words().row(y)[x] = __builtin_bswap32(word);
}

Texture level_of(const std::vector<std::string>& rows) {
  const std::map<char, std::uint32_t> legend{
      {'#', 0x000000ff}, {'B', 0xff0000ff}, {'%', 0xffff00ff}, {'@', 0x00000032}, {'C', 0xffff004b},
      {'X', 0xffffff19}, {'o', 0xffffff64}, {'r', 0xff000096}, {'g', 0x00ff0096}, {'b', 0x0000ff96},
      {'R', 0xff0000c8}, {'G', 0x00ff00c8}, {'U', 0x0000ffc8}};
  Texture level(Format::Rgba8, static_cast<int>(rows.front().size()),
                static_cast<int>(rows.size()));
  for (int y = 0; y < level.height(); ++y) {
    for (int x = 0; x < level.width(); ++x) {
      if (legend.contains(rows[y].at(x))) set_word_at(level, x, y, legend.at(rows[y][x]));
    }
  }
  return level;
}

Texture pack_picture(const std::string& name) {
  return *open_pack()
              .texture({ResourceId::parse("raycaster:textures/effect/" + name + ".png")})
              .texture;
}

Game::Game(const GameOptions& options)
    : options_(options), backend_(make_backend(options.backend)) {
  Assets assets = open_pack();
  chain_ = load_post_chain(assets, {ResourceId::parse("raycaster:game")});
  if (options.level) replace_picture(chain_, "LevelSampler", *options.level);
  if (options.atlas) replace_picture(chain_, "AtlasSampler", *options.atlas);
  wait(1);
}

void Game::hold(std::string_view keys, int frames) {
  const auto [width, height] = options_.size;
  Texture screen(Format::Rgba8, width, height);
  for (int display = -1; const std::string_view pair : {"ws", "ad", "jc"}) {
    const auto channel = [&](char key) { return keys.find(key) == std::string::npos ? 0U : 255U; };
    set_word_at(screen, width / 2 + display++ * (std::min(width, height) / 8), height / 2,
                channel(pair[0]) << 24U | channel(pair[1]) << 16U | 0x80ffU);
  }
  for (int i = 0; i < frames; ++i) show(screen);
}

void Game::act() {
  hold("j");
  wait(1);
}

void Game::show(const Texture& screen) {
  const GameClock clock =
      GameClock::at_ticks(options_.start_tick + skipped_ticks_ + 20 * frame_++ / options_.fps);
  game_time_ = clock.game_time();
  GameFrame game({.width = screen.width(),
                  .height = screen.height(),
                  .clock = clock,
                  .game = parse_game_version("26.3")});
  game.fill_main(std::make_shared<const Texture>(screen));
  if (poked_) {
    game.declare(chain_);
    const auto memory = std::make_shared<const Texture>(*std::exchange(poked_, std::nullopt));
    for (const char* name : {"memory", "memory_copy"}) {
      game.frame().passes.push_back(
          {.name = name, .work = CopyPass{memory, *game.frame().find_target(game.keep(name))}});
    }
  }
  game.append(chain_);
  backend_->run(std::move(game).finish());
}

void Game::poke(int column, int row, float value) {
  if (!poked_) poked_ = read("memory");
  set_word_at(*poked_, column, row, std::bit_cast<std::uint32_t>(value));
}

void Game::place(float x, float y, float heading) {
  poke(static_cast<int>(Variable::PlayerX), Row::variables, x);
  poke(static_cast<int>(Variable::PlayerY), Row::variables, y);
  poke(static_cast<int>(Variable::Heading), Row::variables, heading);
  wait(1);
}

Texture Game::read(const std::string& target) const {
  return backend_->read(target == "main" ? target : target + "@raycaster:game");
}

std::uint32_t Game::word(int column, int row) const { return word_at(read("memory"), column, row); }

float Game::number(int column, int row) const { return std::bit_cast<float>(word(column, row)); }

float Game::operator[](Variable variable) const {
  return number(static_cast<int>(variable), Row::variables);
}

int Game::kind_at(int x, int y) const { return static_cast<int>(word(x, y + Row::level) & 255U); }

}  // namespace ingot::raycaster
