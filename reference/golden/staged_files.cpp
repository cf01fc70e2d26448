#include "reference/golden/staged_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>

#include "passes/pack/text.hpp"
#include "raster/support/error.hpp"

namespace ingot {
namespace {

namespace fs = std::filesystem;

// Followed by the process id of the writer, and by what makes the name unique.
constexpr std::string_view temporary_prefix = ".ingot-staged-";

InputError write_error(const fs::path& destination, std::error_code cause) {
  const InputError error({printable(destination.string())}, "cannot be written: {}",
                         cause.message());
  if (cause == std::errc::no_such_file_or_directory) {
    return error.with_hint("create its folder first");
  }
  if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large) {
    return error.with_hint("make room, or write somewhere else");
  }
  return error.with_hint("choose a file in a folder that you may write to");
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// `mode` is fopen's.
std::error_code write_bytes(const fs::path& path, const char* mode, std::string_view bytes,
                            Durability durability) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return last_error();
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0 ||
      (durability == Durability::Synced && fsync(fileno(file)) != 0)) {
    error = last_error();
  }
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

/// Makes the renames last. Not every file system can, and the files are whole either way.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

bool is_abandoned(const std::string& name) {
  if (!name.starts_with(temporary_prefix)) return false;
  pid_t writer = 0;
  std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), writer);
  // Signal 0 only asks whether the process exists.
  return writer > 0 && kill(writer, 0) != 0 && errno == ESRCH;
}

void remove_abandoned_files(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (is_abandoned(entry.path().filename().string())) fs::remove(entry.path(), ignored);
  }
}

bool is_device(const fs::path& path) {
  std::error_code ignored;
  return fs::is_character_file(path, ignored);
}

}  // namespace

StagedFiles::~StagedFiles() {
  std::error_code ignored;
  for (const Staged& file : staged_) fs::remove(file.temporary, ignored);
}

void StagedFiles::require_writable(const fs::path& destination) {
  if (is_device(destination)) return;
  StagedFiles trial(Durability::Cached);
  trial.stage(destination, "");
  folders_.merge(trial.folders_);
}

void StagedFiles::add(const fs::path& destination, std::string_view bytes) {
  if (!is_device(destination)) {
    stage(destination, bytes);
  } else if (const auto error = write_bytes(destination, "wb", bytes, Durability::Cached)) {
    throw write_error(destination, error);
  }
}

void StagedFiles::stage(const fs::path& destination, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(destination, error);
  if (!fs::status_known(old)) throw write_error(destination, error);
  if (!destination.has_filename() || (fs::exists(old) && !fs::is_regular_file(old))) {
    throw InputError({printable(destination.string())}, "cannot be written: it is not a file")
        .with_hint("give the name of a file, such as out.png");
  }
  const fs::path resolved =
      fs::exists(old) ? fs::canonical(destination) : fs::absolute(destination);
  const fs::path folder = resolved.parent_path();
  if (folders_.insert(folder).second) remove_abandoned_files(folder);

  const fs::path temporary = folder / fmt::format("{}{}-{}-{:08x}", temporary_prefix, getpid(),
                                                  staged_.size(), std::random_device()());
  staged_.push_back({temporary, resolved});
  error = write_bytes(temporary, "wbx", bytes, durability_);
  if (error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    staged_.pop_back();
    throw write_error(destination, error);
  }
  // Some file systems have no permissions to keep.
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
}

void StagedFiles::commit() {
  for (const Staged& file : staged_) {
    std::error_code error;
    fs::rename(file.temporary, file.destination, error);
    if (error) throw write_error(file.destination, error);
  }
  staged_.clear();
  if (durability_ == Durability::Synced) {
    for (const fs::path& folder : folders_) sync_folder(folder);
  }
}

void create_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const std::error_code error = fs::exists(fs::symlink_status(path, ignored))
                                    ? std::make_error_code(std::errc::file_exists)
                                    : write_bytes(path, "wbx", bytes, Durability::Cached);
  if (error == std::errc::file_exists) {
    throw InputError({printable(path.string())}, "already exists, and was left as it is")
        .with_hint("choose another name with -o, or remove it");
  }
  if (!error) return;
  // Nothing had that name, so whatever has it now is the unfinished file.
  fs::remove(path, ignored);
  throw write_error(path, error);
}

}  // namespace ingot
