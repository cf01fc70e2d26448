// What a scenario file says of the data in its targets. Each reader throws InputError.
#pragma once

#include <span>
#include <vector>

#include "passes/pack/json.hpp"
#include "passes/scenario/expectation.hpp"
#include "passes/scenario/read/values.hpp"

namespace ingot {

/// From the object's "frame" and "target".
Shot read_shot(const Json& object, FrameReader& frames);

/// The file's "data".
std::vector<DataTarget> read_data_targets(const Json& root);

Expectation read_expectation(const Json& object, std::span<const DataTarget> data,
                             FrameReader& frames);

}  // namespace ingot
