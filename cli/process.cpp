#include "cli/process.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "raster/support/error.hpp"

namespace ingot::cli {
namespace {

/// The first byte of each message from a child process. A zero byte ends it.
enum class Sent : char { Text = 't', BadInput = 'i', Unavailable = 'u' };

[[noreturn]] void run_as_child(const std::function<void(const SendText&)>& job, int pipe_end) {
  std::FILE* stream = fdopen(pipe_end, "w");
  const auto send = [&](Sent kind, std::string_view text) {
    const std::string message = static_cast<char>(kind) + std::string(text) + '\0';
    std::fwrite(message.data(), 1, message.size(), stream);
    std::fflush(stream);
  };
  try {
    job([&](std::string_view text) { send(Sent::Text, text); });
  } catch (const BackendUnavailable& error) {
    send(Sent::Unavailable, error.what());
  } catch (const InputError& error) {
    send(Sent::BadInput, error.location().file + ": " + error.message());
  } catch (const std::exception& error) {
    send(Sent::BadInput, error.what());
  }
  _exit(0);
}

/// The last that came whole.
std::string last_message_from(int pipe_end) {
  std::string last;
  std::string partial;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(pipe_end, chunk.data(), chunk.size())) > 0;) {
    for (const char c : std::string_view(chunk.data(), size)) {
      if (c == '\0') {
        last = std::exchange(partial, {});
      } else {
        partial += c;
      }
    }
  }
  return last;
}

}  // namespace

std::filesystem::path own_executable() { return std::filesystem::canonical("/proc/self/exe"); }

std::string run_apart(const std::function<void(const SendText&)>& job) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    close(ends[0]);
    run_as_child(job, ends[1]);
  }
  close(ends[1]);
  std::string last = last_message_from(ends[0]);
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (last.empty()) return {};
  const auto kind = static_cast<Sent>(last.front());
  last.erase(0, 1);
  if (kind == Sent::Unavailable) throw BackendUnavailable(last);
  if (kind == Sent::BadInput) throw InputError({}, "{}", last);
  return last;
}

}  // namespace ingot::cli
