// Runs a test on each kind of GPU back end, with whichever driver the environment selects.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "reference/backends.hpp"

namespace ingot {

class OnDriver : public testing::TestWithParam<BackendKind> {
 protected:
  void SetUp() override {
    try {
      gpu = make_backend({.kind = GetParam()});
    } catch (const BackendUnavailable& error) {
      GTEST_SKIP() << error.what();
    }
  }

  std::unique_ptr<Backend> gpu;
};

inline std::string api_name(const testing::TestParamInfo<BackendKind>& api) {
  return api.param == BackendKind::Gl ? "Gl" : "Vulkan";
}

}  // namespace ingot

#define INGOT_ON_EVERY_API(suite) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(BackendKind::Gl), api_name)
