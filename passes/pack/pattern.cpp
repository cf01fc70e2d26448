#include "passes/pack/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <limits>
#include <new>
#include <utility>

#include "passes/pack/text.hpp"
#include "raster/support/limits.hpp"

namespace ingot {
namespace {

PCRE2_SPTR pcre_units(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

std::string pcre_message(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

struct StepCounter {
  std::uint64_t* steps = nullptr;
  std::uint64_t weight = 0;

  /// False past the limit.
  [[nodiscard]] bool take_step() const {
    return !is_past_limit(Limit::PatternSteps, *steps += weight);
  }
};

int count_callout(pcre2_callout_block* /*place*/, void* counter) {
  return static_cast<const StepCounter*>(counter)->take_step() ? 0 : PCRE2_ERROR_CALLOUT;
}

}  // namespace

struct Pattern::Compiled {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
  /// What each step copies, which grows with the number of groups.
  std::size_t frame_bytes = 0;
};

// PCRE2's own limit starts afresh at each place in each text, so a callout counts the steps.
Pattern::Pattern(const Json& source) : source_(source) {
  const std::string text = source.as_string();
  int error = 0;
  PCRE2_SIZE offset = 0;
  auto compiled = std::make_shared<Compiled>();
  compiled->code.reset(pcre2_compile(pcre_units(text), text.size(),
                                     PCRE2_AUTO_CALLOUT | PCRE2_NEVER_UTF, &error, &offset,
                                     nullptr));
  if (!compiled->code) {
    throw source.error("bad regular expression: {}", pcre_message(error))
        .with_hint("{}", error == PCRE2_ERROR_PATTERN_TOO_LARGE
                             ? "split it into several entries"
                             : R"(write \\ before a character such as ( [ or * to match it)");
  }
  pcre2_pattern_info(compiled->code.get(), PCRE2_INFO_FRAMESIZE, &compiled->frame_bytes);
  compiled_ = std::move(compiled);
}

bool Pattern::is_found_in(const std::string& text, std::uint64_t& steps) const {
  constexpr std::uint32_t most_heap_kibibytes = 64 * 1024;
  constexpr std::size_t steps_to_start = 8;
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  if (!match || !context) throw std::bad_alloc();
  // One step may run over the whole text.
  StepCounter counter{&steps, 1 + text.size() / 32 + compiled_->frame_bytes / 256};
  pcre2_set_callout(context.get(), count_callout, &counter);
  pcre2_set_match_limit(context.get(), std::numeric_limits<std::uint32_t>::max());
  pcre2_set_heap_limit(context.get(), most_heap_kibibytes);

  steps += steps_to_start;
  const int result = counter.take_step()
                         ? pcre2_match(compiled_->code.get(), pcre_units(text), text.size(), 0, 0,
                                       match.get(), context.get())
                         : PCRE2_ERROR_CALLOUT;
  if (result >= 0 || result == PCRE2_ERROR_NOMATCH) return result >= 0;
  if (result == PCRE2_ERROR_CALLOUT) {
    throw limit_error(Limit::PatternSteps, steps, source_.location(),
                      fmt::format("matching '{}'", source_.path()));
  }
  throw source_.error("cannot match '{}': {}", printable(text), pcre_message(result))
      .with_hint("simplify the expression");
}

}  // namespace ingot
