// Threads that take chunks from a request queue and put their meshes on a completion queue.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "passes/voxel/world/mesher.hpp"

namespace ingot::voxel {

/// Call it from one thread. Requests that no thread has begun are dropped when it is destroyed.
class Tessellator {
 public:
  explicit Tessellator(int threads);

  /// Returns at once.
  void request(ChunkSnapshot snapshot);
  /// The oldest request's mesh, for which it waits; nothing once all have been taken.
  std::optional<TessellatedChunk> take_completed();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any requested_;
  std::deque<std::packaged_task<TessellatedChunk()>> requests_;
  /// A place is kept for each request, so that the order does not depend on timing.
  std::deque<std::future<TessellatedChunk>> completions_;
  /// Last, so that they stop before the queues go.
  std::vector<std::jthread> threads_;
};

}  // namespace ingot::voxel
