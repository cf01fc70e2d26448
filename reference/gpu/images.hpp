// A frame's targets and textures on a device. A clear waits until something needs its result, so an
// image that nothing reads, or that a copy replaces, is never cleared.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <list>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "reference/gpu/cache.hpp"
#include "reference/gpu/inputs.hpp"

namespace ingot::gpu {

/// A target that is about to be drawn to.
template <class Image>
struct Attachment {
  const Image* image = nullptr;
  /// What to fill it with first.
  std::optional<Vec4<float>> clear;
};

/// `Image` has `copy_from` and `download`. Only `begin_frame` and `reset_targets` destroy any.
template <class Image>
class Images {
 public:
  struct Api {
    std::function<Image(const Target&)> make;
    std::function<Image(const Texture&, Shape)> upload;
    std::function<void(const Image&, const Vec4<float>&)> fill;
  };

  explicit Images(Api api) : api_(std::move(api)) {}

  /// Gives target ids their meaning. Returns whether a target of the frame before was dropped.
  bool begin_frame(const Frame& frame) {
    for (auto& textures : textures_) textures.forget_dead();
    reshaped_.clear();
    snapshotted_.clear();

    std::vector<Surface> before = std::exchange(surfaces_, {});
    std::unordered_map<std::string, Surface*> unclaimed;
    for (Surface& old : before) unclaimed[old.target.name] = &old;
    for (const Target& target : frame.targets) {
      const auto old = unclaimed.find(target.name);
      if (old != unclaimed.end() && old->second->fits(target)) {
        surfaces_.push_back(std::move(*old->second));
        unclaimed.erase(old);
        if (!target.persistent) surfaces_.back().pending_clear = target.clear_value;
      } else {
        surfaces_.push_back({target, target.clear_value});
      }
    }
    return !unclaimed.empty();
  }

  void reset_targets() { surfaces_.clear(); }

  void run(const ClearPass& pass) { surface(pass.target).pending_clear = pass.value; }

  void run(const CopyPass& pass) {
    Surface& to = surface(pass.target);
    const auto* source = std::get_if<TargetId>(&pass.source);
    if (source != nullptr && (*source == pass.target || surface(*source).pending_clear)) {
      to.pending_clear = surface(*source).pending_clear;
      return;
    }
    const Image& from =
        source != nullptr ? filled(surface(*source)) : uploaded(pass.source, Shape::Plane);
    allocate(to, to.image).copy_from(from);
    to.pending_clear.reset();
  }

  /// What a draw of the pass reads for `source`. Ask for all of them before `attach`.
  const Image& input(const DrawPass& pass, const ImageSource& source, Shape shape) {
    const auto* target = std::get_if<TargetId>(&source);
    if (target == nullptr) return uploaded(source, shape);
    Surface& found = surface(*target);
    const Image& image = filled(found);
    // Too rare to be worth staying on the device.
    if (shape != Shape::Plane) return reshaped_.emplace_back(api_.upload(image.download(), shape));
    if (pass.depth != *target && std::ranges::count(pass.colors, *target) == 0) return image;
    const Image& snapshot = allocate(found, found.snapshot);
    if (snapshotted_.insert(*target).second) snapshot.copy_from(image);
    return snapshot;
  }

  /// The pass's colours, then its depth. Clearing them as they are drawn to lets a tiling driver do
  /// both in one visit.
  std::vector<Attachment<Image>> attach(const DrawPass& pass) {
    snapshotted_.clear();
    std::vector<TargetId> targets = pass.colors;
    if (pass.depth) targets.push_back(*pass.depth);
    std::vector<Attachment<Image>> attachments;
    for (const TargetId target : targets) {
      Surface& found = surface(target);
      attachments.push_back({&allocate(found, found.image), found.pending_clear});
    }
    // Only now, since allocation can fail.
    for (const TargetId target : targets) surface(target).pending_clear.reset();
    return attachments;
  }

  /// Waits for the device. Throws InputError if there is no target of that name.
  Texture read(std::string_view name) {
    for (Surface& found : surfaces_) {
      if (found.target.name == name) return filled(found).download();
    }
    throw InputError({}, "the frame has no target named '{}'", name);
  }

 private:
  struct Surface {
    Target target;
    /// What every texel holds, if the image does not hold it yet.
    std::optional<Vec4<float>> pending_clear;
    /// Allocated on first use.
    std::optional<Image> image;
    std::optional<Image> snapshot;

    [[nodiscard]] bool fits(const Target& other) const {
      return target.format == other.format && target.width == other.width &&
             target.height == other.height;
    }
  };

  Surface& surface(TargetId id) { return surfaces_[static_cast<std::size_t>(id)]; }

  const Image& allocate(const Surface& owner, std::optional<Image>& slot) const {
    return slot ? *slot : slot.emplace(api_.make(owner.target));
  }

  const Image& filled(Surface& found) const {
    const Image& image = allocate(found, found.image);
    if (const auto value = std::exchange(found.pending_clear, {})) api_.fill(image, *value);
    return image;
  }

  const Image& uploaded(const ImageSource& source, Shape shape) {
    return textures_[static_cast<std::size_t>(shape)].get(
        std::get<1>(source), [&](const Texture& texels) { return api_.upload(texels, shape); });
  }

  Api api_;
  std::vector<Surface> surfaces_;
  /// By shape.
  std::array<Cache<Texture, Image>, 3> textures_;
  /// Targets that this frame has read as cubes or buffers.
  std::list<Image> reshaped_;
  /// Those whose snapshots are of the pass that is about to be drawn.
  std::set<TargetId> snapshotted_;
};

}  // namespace ingot::gpu
