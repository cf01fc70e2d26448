// Native stages: vertex and fragment shaders written in C++.
//
//   Float<L>, Int<L>, UInt<L>, Mask<L>, Vec2..Vec4, Mat4   values, of many invocations at once
//   select, mix, smoothstep, sin and the rest              GLSL's functions, with the same bits
//   Vertex, Fragment, BuiltIns, NoFields                   what a stage is given, and gives
//   Resources, read_block, bind_sampler, texture           uniforms and samplers
//   make_native_program, make_varied_native_program        a pair of stages, for `Shaders`
#pragma once

#include <string_view>

#include "raster/program/native.hpp"
#include "raster/program/uniform_block.hpp"
#include "raster/program/varied_native.hpp"

// Stages and the library hand each other vectors.
static_assert((ingot::simd::width == 16) == (std::string_view(INGOT_ISA) == "x86-64-v4") &&
                  (ingot::simd::width == 8) == (std::string_view(INGOT_ISA) == "x86-64-v3"),
              "Ingot was built for " INGOT_ISA
              ", and this file for vectors of another width. "
              "Leave out its -march or -mavx flag, or build Ingot with another INGOT_ISA");
