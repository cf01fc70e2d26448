#include "passes/pack/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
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

}  // namespace

struct Pattern::Compiled {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
};

Pattern::Pattern(const Json& source) : source_(source) {
  const std::string text =
      fmt::format("(*LIMIT_MATCH={}){}", limit_value(Limit::PatternSteps), source.as_string());
  int error = 0;
  PCRE2_SIZE offset = 0;
  auto compiled = std::make_shared<Compiled>();
  compiled->code.reset(pcre2_compile(pcre_units(text), text.size(), 0, &error, &offset, nullptr));
  if (!compiled->code) throw source.error("bad regular expression: {}", pcre_message(error));
  compiled_ = std::move(compiled);
}

bool Pattern::is_found_in(const std::string& text) const {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  if (!match) throw std::bad_alloc();
  const int result =
      pcre2_match(compiled_->code.get(), pcre_units(text), text.size(), 0, 0, match.get(), nullptr);
  if (result >= 0 || result == PCRE2_ERROR_NOMATCH) return result >= 0;
  throw source_.error("cannot match '{}': {}", printable(text), pcre_message(result))
      .with_hint("{}", limit_hint(Limit::PatternSteps));
}

}  // namespace ingot
