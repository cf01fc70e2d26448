#include "passes/blame.hpp"

#include <exception>
#include <new>
#include <stdexcept>

namespace ingot {

void rethrow_blaming(const Pass& pass) {
  const auto failure = [&](std::string_view reason) {
    return std::runtime_error(fmt::format("pass '{}' failed: {}", pass.name, reason));
  };
  try {
    throw;
  } catch (const InputError& error) {
    if (!error.location().file.empty()) throw;
    throw InputError(pass.location, "pass '{}': {}", pass.name, error.message())
        .with_hint("{}", error.hint())
        .with_kind(error.kind());
  } catch (const BackendUnavailable&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    std::throw_with_nested(failure(error.what()));
  } catch (...) {
    std::throw_with_nested(failure("a stage threw something that is not a std::exception"));
  }
}

}  // namespace ingot
