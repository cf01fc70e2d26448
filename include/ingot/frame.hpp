// A frame as plain values in running order.
//
//   Frame, Target, Pass, DrawPass, ClearPass, CopyPass   what runs
//   Draw, Shaders, Mesh, DrawState, block_words          one draw, and its uniform blocks
//   Texture, Format, SamplerState                        images
//   InputError                                           what bad input throws
//   numerics_version                                     rises whenever the bits would change
#pragma once

#include "passes/frame.hpp"
#include "raster/numerics.hpp"
#include "raster/program/uniform_block.hpp"
