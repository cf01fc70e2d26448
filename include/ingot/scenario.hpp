// The frames of a resource pack.
//
//   load_scenario, Player                   a pack or a scenario file, frame by frame
//   Assets, load_post_chain, GameFrame      a pack's post effects, in a frame of your own
//   GameRenderer, Batch                     its core shaders, on geometry of your own
#pragma once

#include "passes/core/game_renderer.hpp"
#include "passes/pack/game_frame.hpp"
#include "passes/scenario/player.hpp"
