// The sky, sun and clouds of the built-in world. None of them moves with the clock.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "passes/core/batch.hpp"
#include "passes/core/core_rules.hpp"
#include "passes/pack/assets.hpp"

namespace ingot {

class Sky {
 public:
  explicit Sky(Assets& assets);

  /// `eye` is from the player's start. The meshes stay the same while it and the time do.
  void add_batches(const Vec3<float>& eye, std::optional<float> time_of_day,
                   std::vector<Batch>& batches);

 private:
  Batch disc_;
  Batch sun_;
  std::optional<float> sun_time_;
  /// It repeats, and each texel that is not clear is a box of cloud.
  std::shared_ptr<const Texture> cloud_map_;
  CoreRules rules_;
  Vec4<float> cloud_tint_;
  std::optional<Batch> clouds_;
  Vec3<float> clouds_eye_;
};

}  // namespace ingot
