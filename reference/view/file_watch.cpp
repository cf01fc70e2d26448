#include "reference/view/file_watch.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <system_error>

namespace ingot::view {

namespace fs = std::filesystem;

FileWatch::FileWatch(std::vector<fs::path> paths) : paths_(std::move(paths)), seen_(look()) {}

FileWatch::Stamps FileWatch::look() const {
  Stamps stamps;
  // A file may go while it is looked at, which the next look finds.
  std::error_code ignored;
  const auto stamp = [&](const fs::path& file) {
    if (!fs::is_regular_file(file, ignored)) return;
    stamps[file] = {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
  };
  // Links are followed, each to a place that no other has led to.
  constexpr auto options = fs::directory_options::skip_permission_denied |
                           fs::directory_options::follow_directory_symlink;
  std::set<fs::path> linked;
  for (const fs::path& path : paths_) {
    stamp(path);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path, options, error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      const bool is_known = entry->is_symlink(ignored) &&
                            !linked.insert(fs::canonical(entry->path(), ignored)).second;
      if (name.starts_with('.') || name.ends_with('~') || is_known) {
        entry.disable_recursion_pending();
      } else {
        stamp(entry->path());
      }
    }
  }
  return stamps;
}

bool FileWatch::has_changed() {
  const Clock::time_point start = Clock::now();
  if (start < next_look_) return false;
  Stamps now = look();
  // A large pack is looked at less often, to leave the time to the frames.
  next_look_ = start + std::max<Clock::duration>(std::chrono::milliseconds(100),
                                                 20 * (Clock::now() - start));
  const bool is_still = now == seen_;
  seen_ = std::move(now);
  return std::exchange(is_settling_, !is_still) && is_still;
}

}  // namespace ingot::view
