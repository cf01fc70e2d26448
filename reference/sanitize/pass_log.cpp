#include "reference/sanitize/pass_log.hpp"

namespace ingot::sanitizing {

std::uint8_t* PassLog::counted_quads(const glsl::ir::FaultSite& site) {
  const std::scoped_lock lock(mutex_);
  return quads_.try_emplace(site, quad_columns_ * quad_rows_).first->second.data();
}

void PassLog::add(const SightingKey& key, Sighting more) {
  if (more.count == 0) return;
  const std::scoped_lock lock(mutex_);
  Sighting& all = sightings_[key];
  all.count += more.count;
  if (more.first >= all.first) return;
  all.first = more.first;
  all.details = std::move(more.details);
}

}  // namespace ingot::sanitizing
