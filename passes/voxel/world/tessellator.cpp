#include "passes/voxel/world/tessellator.hpp"

#include <utility>

namespace ingot::voxel {

Tessellator::Tessellator(int threads) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

void Tessellator::request(ChunkSnapshot snapshot) {
  std::packaged_task task([cells = std::move(snapshot)] { return tessellate(cells); });
  completions_.push_back(task.get_future());
  const std::scoped_lock lock(mutex_);
  requests_.push_back(std::move(task));
  requested_.notify_one();
}

std::optional<TessellatedChunk> Tessellator::take_completed() {
  if (completions_.empty()) return std::nullopt;
  std::future<TessellatedChunk> oldest = std::move(completions_.front());
  completions_.pop_front();
  return oldest.get();
}

void Tessellator::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!requested_.wait(lock, stop, [&] { return !requests_.empty(); })) return;
    std::packaged_task task = std::move(requests_.front());
    requests_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace ingot::voxel
