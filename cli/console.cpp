#include "cli/console.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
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

}  // namespace

void prepare_console() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Otherwise the next file to be opened would take the stream's place, and its text.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    const int cause = errno;
    throw InputError({}, "cannot write to standard output: {}",
                     std::generic_category().message(cause));
  }
}

void print_note(std::string_view line) noexcept {
  std::fwrite(line.data(), 1, line.size(), stderr);
  std::fputc('\n', stderr);
}

std::string run_apart(const std::function<void(const SendText&)>& job) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    close(ends[0]);
    run_as_child(job, ends[1]);
  }
  close(ends[1]);
  std::string last;
  std::string partial;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(ends[0], chunk.data(), chunk.size())) > 0;) {
    for (const char c : std::string_view(chunk.data(), size)) {
      if (c == '\0') {
        last = std::exchange(partial, {});
      } else {
        partial += c;
      }
    }
  }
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
