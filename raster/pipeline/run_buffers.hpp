// The channels behind a `Run`, kept by each thread from one task to the next.
#pragma once

#include <algorithm>
#include <vector>

#include "raster/program/program.hpp"

namespace ingot::pipeline {

class RunBuffers {
 public:
  /// The calling thread's, with at least this many channels.
  static RunBuffers& with_room(std::size_t input_count, std::size_t output_count) {
    thread_local RunBuffers buffers;
    if (buffers.inputs.size() < input_count) buffers.inputs.resize(input_count);
    if (buffers.outputs.size() < output_count) buffers.outputs.resize(output_count);
    return buffers;
  }

  /// Clears the padding of `live`, as a kernel expects.
  Run run(int columns) {
    for (auto& row : live.rows) std::fill_n(row.begin() + columns, run_padding_columns, 0);
    return {.columns = columns, .live = &live, .inputs = inputs.data(), .outputs = outputs.data()};
  }

  Channel live{};
  std::vector<Channel> inputs;
  std::vector<Channel> outputs;
};

}  // namespace ingot::pipeline
