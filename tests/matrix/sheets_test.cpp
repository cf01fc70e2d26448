// The sheets have the bits of their goldens, however they are run.
#include "tests/matrix/sheets.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "reference/backends.hpp"

namespace ingot {
namespace {

void expect_every_sheet(const BackendOptions& options) {
  const std::unique_ptr<Backend> backend = make_backend(options);
  for (const Frame& sheet : {functions_sheet(), open_cases_sheet(), constants_sheet(),
                             sampler_modes_sheet(), lookups_sheet(), triangles_sheet()}) {
    expect_goldens(sheet, *backend);
  }
}

TEST(Sheets, OnTheOracle) { expect_every_sheet({.kind = BackendKind::Reference}); }

TEST(Sheets, ByNativeStages) {
  for (const BackendKind kind : {BackendKind::Cpu, BackendKind::Reference}) {
    expect_goldens(sampler_modes_sheet(),
                   *make_backend({.kind = kind, .shaders = ShaderForm::Native}));
  }
}

#if INGOT_JIT
TEST(Sheets, ThroughTheJit) {
  for (const int threads : {1, 3}) {
    expect_every_sheet({.shaders = ShaderForm::Glsl, .threads = threads});
  }
}

TEST(Sheets, ThroughTheJitAsScalarCode) {
  expect_goldens(functions_sheet(Sharing::Operands), *make_backend());
}
#endif

}  // namespace
}  // namespace ingot
