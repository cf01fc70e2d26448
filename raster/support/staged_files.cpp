#include "raster/support/staged_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <system_error>

#include "raster/support/error.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

// Followed by the writer's token, and by the file's number.
constexpr std::string_view temporary_prefix = ".ingot-staged-";

InputError write_error(const fs::path& destination, std::error_code cause) {
  const InputError error({destination.string()}, "cannot be written: {}", cause.message());
  switch (cause.value()) {
    case ENOENT:
      return error.with_hint("create its folder first");
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return error.with_hint("make room, or write somewhere else");
    case ENAMETOOLONG:
      return error.with_hint("choose a shorter name");
    default:
      return error.with_hint("choose a file in a folder that you may write to");
  }
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_bytes(const fs::path& path, int open_flags, std::string_view bytes,
                            Durability durability) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC | open_flags, 0666);
  if (file < 0) return last_error();
  std::error_code error;
  while (!bytes.empty() && !error) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      error = last_error();
    }
  }
  if (!error && durability == Durability::Synced && fsync(file) != 0) error = last_error();
  if (close(file) != 0 && !error) error = last_error();
  return error;
}

/// Where the file is, or would be created, with no link on the way.
fs::path real_place_of(const fs::path& destination) {
  std::error_code error;
  fs::path place = fs::absolute(destination, error);
  // This finds a loop of links.
  if (!fs::status_known(fs::status(place, error))) throw write_error(destination, error);
  while (fs::is_symlink(place, error)) place = place.parent_path() / fs::read_symlink(place);
  const fs::path folder = fs::canonical(place.parent_path(), error);
  if (error) throw write_error(destination, error);
  return folder / place.filename();
}

/// Throws unless `destination` is absent, or a file that may be changed.
void require_replaceable(const fs::path& destination, const fs::file_status& old) {
  if (!destination.has_filename() || (fs::exists(old) && !fs::is_regular_file(old))) {
    throw InputError({destination.string()}, "cannot be written: it is not a file")
        .with_hint("give the name of a file, or move away what has this one");
  }
  // A rename would not ask.
  if (fs::exists(old) && access(destination.c_str(), W_OK) != 0) {
    throw InputError({destination.string()}, "cannot be written: it is read-only")
        .with_hint("make it writable, or remove it");
  }
}

std::int64_t new_writer_token() {
  std::random_device random;
  return std::uniform_int_distribution<std::int64_t>(1, std::int64_t{1} << 62)(random);
}

// A writer shows that it lives by a lock on each folder, at the offset of its token. The system
// drops it however the process ends. A process id would not do, since containers share those.
struct flock writer_lock(short type, std::int64_t token) {
  struct flock lock = {};
  lock.l_type = type;
  lock.l_start = token;
  lock.l_len = 1;
  return lock;
}

bool is_abandoned(const std::string& name, int folder) {
  if (!name.starts_with(temporary_prefix)) return false;
  std::int64_t token = 0;
  std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), token);
  auto lock = writer_lock(F_WRLCK, token);
  return fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type == F_UNLCK;
}

/// Once for each folder, or many small writes to a large folder would take quadratic time.
void remove_abandoned_files(const fs::path& folder, int descriptor) {
  static std::mutex mutex;
  static std::set<fs::path> swept;
  const std::scoped_lock lock(mutex);
  if (!swept.insert(folder).second) return;
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    if (is_abandoned(file.filename().string(), descriptor)) fs::remove(file, ignored);
  }
}

}  // namespace

StagedFiles::StagedFiles(Durability durability)
    : durability_(durability), token_(new_writer_token()) {}

StagedFiles::StagedFiles(Durability durability, const fs::path& root) : StagedFiles(durability) {
  std::error_code error;
  root_ = fs::canonical(root / ".", error);
  if (error) throw write_error(root, error);
  enter(*root_);
}

StagedFiles::~StagedFiles() {
  std::error_code ignored;
  for (const Staged& file : staged_) fs::remove(file.temporary, ignored);
  for (const auto& [folder, descriptor] : folders_) close(descriptor);
}

void StagedFiles::require_writable(const fs::path& destination) {
  if (takes_as_device(destination)) return;
  stage(destination, "", Durability::Cached);
  fs::remove(staged_.back().temporary);
  staged_.pop_back();
}

void StagedFiles::add(const fs::path& destination, std::string_view bytes) {
  if (!takes_as_device(destination)) {
    stage(destination, bytes, durability_);
  } else if (const auto error = write_bytes(destination, 0, bytes, Durability::Cached)) {
    throw write_error(destination, error);
  }
}

void StagedFiles::commit() {
  for (const Staged& file : staged_) {
    std::error_code error;
    fs::rename(file.temporary, file.destination, error);
    if (error) throw write_error(file.destination, error);
  }
  if (durability_ == Durability::Synced && !staged_.empty()) {
    // This makes the renames last. Not every file system can, and the files are whole either way.
    for (const auto& [folder, descriptor] : folders_) fsync(descriptor);
  }
  staged_.clear();
}

void StagedFiles::stage(const fs::path& destination, std::string_view bytes,
                        Durability durability) {
  const fs::path place = real_place_of(destination);
  if (root_ && *place.lexically_relative(*root_).begin() == "..") {
    throw InputError({destination.string()}, "cannot be written: a link leads out of its folder")
        .with_hint("remove the link, or put a copy in its place");
  }
  std::error_code ignored;
  const fs::file_status old = fs::status(destination, ignored);
  require_replaceable(destination, old);
  enter(place.parent_path());

  const fs::path temporary =
      place.parent_path() / fmt::format("{}{}-{}", temporary_prefix, token_, staged_.size());
  if (const auto error = write_bytes(temporary, O_CREAT | O_EXCL, bytes, durability)) {
    fs::remove(temporary, ignored);
    throw write_error(destination, error);
  }
  staged_.push_back({temporary, place});
  // Some file systems have no permissions to keep.
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
}

void StagedFiles::enter(const fs::path& folder) {
  if (folders_.contains(folder)) return;
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  folders_.emplace(folder, descriptor);
  auto lock = writer_lock(F_RDLCK, token_);
  if (fcntl(descriptor, F_OFD_SETLK, &lock) == 0) remove_abandoned_files(folder, descriptor);
}

bool StagedFiles::takes_as_device(const fs::path& destination) const {
  std::error_code ignored;
  return !root_ && fs::is_character_file(destination, ignored);
}

void write_file(const fs::path& path, std::string_view bytes, Durability durability) {
  StagedFiles staged(durability);
  staged.add(path, bytes);
  staged.commit();
}

void create_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (fs::exists(fs::symlink_status(path, ignored))) {
    throw InputError({path.string()}, "already exists, and was left as it is")
        .with_hint("choose another name with -o, or remove it");
  }
  write_file(path, bytes, Durability::Synced);
}

void create_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw write_error(folder, error);
}

}  // namespace ingot
