#include "passes/pack/game_frame.hpp"

#include <algorithm>
#include <utility>

#include "passes/pack/effects.hpp"
#include "passes/pack/std140_writer.hpp"
#include "passes/pack/text.hpp"

namespace ingot {
namespace {

constexpr std::string_view depth_suffix = ":depth";

std::string qualified_name(const ResourceId& target, const std::string& effect) {
  return target.short_name() + '@' + effect;
}

std::vector<TargetId> inputs_of(const Pass& pass) {
  std::vector<TargetId> targets;
  const auto add = [&](const ImageSource& image) {
    if (const auto* target = std::get_if<TargetId>(&image)) targets.push_back(*target);
  };
  if (const auto* copy = std::get_if<CopyPass>(&pass.work)) add(copy->source);
  if (const auto* draws = std::get_if<DrawPass>(&pass.work)) {
    for (const Draw& draw : draws->draws) {
      for (const Input& input : draw.inputs) add(input.image);
    }
  }
  return targets;
}

/// A pass may leave pixels as they were, so every earlier write to a needed target is needed too.
void cull(std::vector<Pass>& passes, std::set<TargetId> unneeded) {
  std::vector<Pass> kept;
  for (; !passes.empty(); passes.pop_back()) {
    const auto is_unneeded = [&](TargetId target) { return unneeded.contains(target); };
    if (std::ranges::all_of(outputs_of(passes.back()), is_unneeded)) continue;
    for (const TargetId input : inputs_of(passes.back())) unneeded.erase(input);
    kept.push_back(std::move(passes.back()));
  }
  std::ranges::reverse(kept);
  passes = std::move(kept);
}

void put_size(Std140Writer& block, int width, int height) {
  block.put({static_cast<float>(width), static_cast<float>(height)});
}

}  // namespace

GameFrame::GameFrame(const GameState& state)
    : state_(state), shared_uniforms_(post_pass_uniforms(state)) {
  const Vec4<float>& fog = state.fog_color;
  frame_.add_target({.name = "main",
                     .width = state.width,
                     .height = state.height,
                     .clear_value = {fog.x, fog.y, fog.z, 0}});
}

void GameFrame::fill_main(std::shared_ptr<const Texture> image) {
  frame_.passes.push_back(
      {.name = "background", .work = CopyPass{std::move(image), game_target("main")}});
}

void GameFrame::require_game(const GameRules& game) const {
  if (state_.game.globals == game.globals && state_.game.reversed_depth == game.reversed_depth) {
    return;
  }
  throw InputError({}, "the frame and the packs are for different versions of the game")
      .with_hint("set GameState::game to assets.packs().game()");
}

void GameFrame::append(const PostChain& chain, const Uniforms& level) {
  require_game(chain.game);
  const ChainTargets& own = add_targets_of(chain);
  Uniforms loose;
  if (!chain.game.has_uniform_blocks) {
    loose = loose_post_uniforms(state_, level);
  }
  for (const ChainPass& pass : chain.passes) {
    const TargetId output = resolve(own, {pass.output});
    if (pass.clears_color) add_clear(pass, output);
    if (pass.clears_depth) add_clear(pass, depth_of(output));

    DrawPass work{.colors = {output}};
    if (pass.writes_depth) work.depth = depth_of(output);
    Draw& draw = work.draws.emplace_back(draw_of(pass, own, output));
    const Target& size = frame_.target(output);
    draw.mesh = chain.game.post_geometry == PostGeometry::PixelQuad
                    ? pixel_quad(size.width, size.height)
                    : chain.mesh;
    if (!chain.game.has_uniform_blocks) {
      draw.uniforms = pass.uniforms;
      set_frame_uniforms(pass, own, loose, draw.uniforms);
    }
    frame_.passes.push_back({pass.name, std::move(work), pass.location});
  }
}

void GameFrame::declare(const PostChain& chain) {
  if (!chain_targets_.contains(chain.id)) add_targets_of(chain);
}

TargetId GameFrame::game_target(std::string_view name) {
  if (const std::optional<TargetId> known = frame_.find_target(name)) return *known;
  return frame_.add_target(
      {.name = std::string(name), .width = state_.width, .height = state_.height});
}

TargetId GameFrame::depth_of(TargetId color) {
  Target depth = frame_.target(color);
  depth.name += depth_suffix;
  if (const std::optional<TargetId> known = frame_.find_target(depth.name)) return *known;
  depth.format = Format::Depth32f;
  depth.clear_value = {state_.game.reversed_depth ? 0.0F : 1.0F, 0, 0, 0};
  return frame_.add_target(std::move(depth));
}

std::string GameFrame::keep(std::string_view name, const SourceLocation& location) {
  std::optional<TargetId> target = find_color(name, location);
  const bool wants_depth = !target && is_the_games_ && name.ends_with(depth_suffix);
  const std::string_view color_name =
      name.substr(0, name.size() - (wants_depth ? depth_suffix.size() : 0));
  if (wants_depth) target = find_color(color_name, location);
  if (!target) {
    throw InputError(location, "no target is named '{}'", printable(color_name))
        .with_hint("{}", suggest(ResourceId::split(color_name).short_name(), simplest_names()));
  }
  if (wants_depth) target = depth_of(*target);
  scratch_.erase(*target);
  return frame_.target(*target).name;
}

void GameFrame::keep_every_pass() { culls_ = false; }

Frame GameFrame::finish() && {
  if (culls_) cull(frame_.passes, std::move(scratch_));
  return std::move(frame_);
}

const GameFrame::ChainTargets& GameFrame::add_targets_of(const PostChain& chain) {
  ChainTargets& own = chain_targets_[chain.id];
  for (const ChainTarget& target : chain.targets) {
    if (const auto known = own.find(target.id); known != own.end()) {
      // The chain runs a second time, and its ordinary targets begin afresh.
      if (target.persistent) continue;
      frame_.passes.push_back(
          {.name = fmt::format("{} clear {}", chain.id.short_name(), target.id.short_name()),
           .work = ClearPass{known->second, target.clear_color}});
      continue;
    }
    const TargetId id = frame_.add_target({.name = qualified_name(target.id, chain.id.full_name()),
                                           .width = target.width.value_or(state_.width),
                                           .height = target.height.value_or(state_.height),
                                           .clear_value = target.clear_color,
                                           .persistent = target.persistent});
    own[target.id] = id;
    if (!target.persistent) scratch_.insert(id);
  }
  return own;
}

TargetId GameFrame::resolve(const ChainTargets& own, const TargetImage& image) {
  const auto declared = own.find(image.target);
  const TargetId color = declared != own.end() ? declared->second : game_target(image.target.path);
  return image.depth ? depth_of(color) : color;
}

void GameFrame::add_clear(const ChainPass& pass, TargetId target) {
  const bool is_depth_image = is_depth(frame_.target(target).format);
  std::string_view name = pass.name;
  frame_.passes.push_back(
      {fmt::format("{} clear {}{}", take_until(name, ' '), pass.output.short_name(),
                   is_depth_image ? depth_suffix : ""),
       ClearPass{target, is_depth_image ? frame_.target(target).clear_value : Vec4<float>{}},
       pass.location});
}

void GameFrame::set_frame_uniforms(const ChainPass& pass, const ChainTargets& own,
                                   const Uniforms& shared, Uniforms& uniforms) {
  for (const FrameUniform& uniform : pass.frame_uniforms) {
    Std140Writer value;
    if (uniform.source == FrameUniform::Source::TargetSize) {
      const Target& target = frame_.target(resolve(own, {uniform.target}));
      put_size(value, target.width, target.height);
    } else if (uniform.source == FrameUniform::Source::Second) {
      value.put({state_.clock.second_fraction()});
    } else if (const auto given = shared.find(uniform.name); given != shared.end()) {
      value.put_words(given->second);
    }
    const std::vector<std::uint32_t> words = std::move(value).finish();
    std::vector<std::uint32_t>& held = uniforms.at(uniform.name);
    std::copy_n(words.begin(), std::min(words.size(), held.size()), held.begin());
  }
}

Draw GameFrame::draw_of(const ChainPass& pass, const ChainTargets& own, TargetId output) {
  Draw draw{.shaders = pass.shaders,
            .uniforms = pass.uniforms,
            .state = {.cull = Cull::Back,
                      .depth_write = pass.writes_depth,
                      .depth_zero_to_one = state_.game.reversed_depth}};
  draw.state.colors.front().blend = pass.blend;
  Std140Writer sizes;
  put_size(sizes, frame_.target(output).width, frame_.target(output).height);
  for (const ChainInput& input : pass.inputs) {
    if (const auto* image = std::get_if<TargetImage>(&input.image)) {
      const TargetId target = resolve(own, *image);
      put_size(sizes, frame_.target(target).width, frame_.target(target).height);
      draw.inputs.push_back({input.sampler, target, input.state});
    } else {
      const auto& texture = std::get<std::shared_ptr<const Texture>>(input.image);
      put_size(sizes, texture->width(), texture->height());
      draw.inputs.push_back({input.sampler, texture, input.state});
    }
  }
  // Neither replaces a block of the same name that the pass gives itself.
  draw.uniforms.emplace(sampler_info_block, std::move(sizes).finish());
  draw.uniforms.insert(shared_uniforms_.begin(), shared_uniforms_.end());
  return draw;
}

std::optional<TargetId> GameFrame::find_color(std::string_view name,
                                              const SourceLocation& location) {
  if (const std::optional<TargetId> exact = frame_.find_target(name)) return exact;
  if (!is_the_games_) return std::nullopt;
  std::string_view effect_name = name;
  const ResourceId id = ResourceId::split(take_until(effect_name, '@'));
  const bool is_game_target = std::ranges::count(game_targets(), id.short_name()) > 0;
  if (is_game_target && effect_name.empty() && frame_.find_target(id.path)) {
    return game_target(id.path);
  }

  std::optional<TargetId> found;
  std::vector<std::string> matches;
  for (const auto& [effect, own] : chain_targets_) {
    if (!own.contains(id) || (!effect_name.empty() && ResourceId::split(effect_name) != effect)) {
      continue;
    }
    found = own.at(id);
    matches.push_back(qualified_name(id, effect.short_name()));
  }
  if (matches.size() > 1) {
    throw InputError(location, "several effects have a target named '{}'", name)
        .with_hint("say which: {}", quoted_list(matches));
  }
  if (!found && is_game_target && effect_name.empty()) return game_target(id.path);
  return found;
}

std::vector<std::string> GameFrame::simplest_names() const {
  std::map<ResourceId, int> uses;
  for (const auto& [effect, own] : chain_targets_) {
    for (const auto& [id, target] : own) ++uses[id];
  }
  std::vector<std::string> names = game_targets();
  if (!is_the_games_) {
    names.clear();
    for (const Target& target : frame_.targets) names.push_back(target.name);
  }
  for (const auto& [effect, own] : chain_targets_) {
    for (const auto& [id, target] : own) {
      names.push_back(uses[id] > 1 ? qualified_name(id, effect.short_name()) : id.short_name());
    }
  }
  return names;
}

}  // namespace ingot
