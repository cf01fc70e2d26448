// Preloaded into the command, this counts the steps of writing files, and strikes at the one that
// INGOT_FAULT_STEP names, from 1. INGOT_FAULT is "kill", "full" for a full disk, or a shell command
// to run just then. It prints "[struck]" to stderr when it has.
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

template <class Function>
Function* original(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool is_file_being_written(int descriptor) {
  struct stat facts = {};
  return descriptor > STDERR_FILENO && fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) &&
         (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/// Takes one step, and tells whether it is to fail.
bool step_fails() {
  static std::atomic<int> steps = 0;
  const char* chosen = std::getenv("INGOT_FAULT_STEP");
  const char* fault = std::getenv("INGOT_FAULT");
  if (chosen == nullptr || fault == nullptr || ++steps != std::atoi(chosen)) return false;
  std::fputs("[struck]\n", stderr);
  if (std::string_view(fault) == "kill") std::raise(SIGKILL);
  if (std::string_view(fault) == "full") {
    errno = ENOSPC;
    return true;
  }
  if (std::system(fault) != 0) std::abort();
  return false;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...) {
  if ((flags & O_CREAT) == 0) return original(open, "open")(path, flags);
  std::va_list rest;
  va_start(rest, flags);
  const auto mode = va_arg(rest, unsigned);
  va_end(rest);
  return step_fails() ? -1 : original(open, "open")(path, flags, mode);
}

/// The first write to a file is a short one, so that a fault can find it half written.
ssize_t write(int descriptor, const void* bytes, size_t size) {
  if (is_file_being_written(descriptor)) {
    if (step_fails()) return -1;
    if (lseek(descriptor, 0, SEEK_CUR) == 0) size -= size / 2;
  }
  return original(write, "write")(descriptor, bytes, size);
}

int fsync(int descriptor) { return step_fails() ? -1 : original(fsync, "fsync")(descriptor); }

/// A network file system may report here that earlier writes found no room.
int close(int descriptor) {
  const bool fails =
      is_file_being_written(descriptor) && lseek(descriptor, 0, SEEK_CUR) > 0 && step_fails();
  const int result = original(close, "close")(descriptor);
  if (fails) errno = ENOSPC;
  return fails ? -1 : result;
}

int rename(const char* from, const char* to) noexcept {
  return step_fails() ? -1 : original(rename, "rename")(from, to);
}

int mkdir(const char* path, mode_t mode) noexcept {
  return step_fails() ? -1 : original(mkdir, "mkdir")(path, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
