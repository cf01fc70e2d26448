// All of Ingot's public interface. What these headers list is promised, and the rest of
// ingot/detail/ may change in any release.
#pragma once

#include <ingot/analysis.hpp>
#include <ingot/backend.hpp>
#include <ingot/frame.hpp>
#include <ingot/golden.hpp>
#include <ingot/limits.hpp>
#include <ingot/scenario.hpp>
#include <ingot/stage.hpp>
#include <ingot/voxel.hpp>
