// Finding drivers, choosing among their devices and reading their logs.
#include <gmock/gmock.h>

#include <cstdio>
#include <cstdlib>

#include "reference/gl/driver_log.hpp"
#include "reference/gpu/devices.hpp"
#include "tests/gpu/frames.hpp"

namespace ingot {
namespace {

TEST(Devices, AreChosenByPlaceOrByAPartOfTheirDescription) {
  const std::vector<GpuDevice> devices{{"Alpha 4090", "Vulkan 1.3 550.1"},
                                       {"Beta 770", "Vulkan 1.4 Mesa"},
                                       {"llvmpipe", "Vulkan 1.3 Mesa", true}};
  EXPECT_EQ(gpu::choose_device(devices, ""), 0);
  EXPECT_EQ(gpu::choose_device(devices, "1"), 1);
  EXPECT_EQ(gpu::choose_device(devices, "LLVM"), 2);
  EXPECT_EQ(gpu::choose_device(devices, "mesa"), 1);
  EXPECT_EQ(gpu::choose_device(devices, "770"), 1);
  for (const char* absent : {"3", "gamma"}) {
    EXPECT_THAT([&] { return gpu::choose_device(devices, absent); },
                testing::ThrowsMessage<BackendUnavailable>(testing::HasSubstr("2  llvmpipe")));
  }
}

TEST(DriverLog, IsReadInEachVendorsForm) {
  const ShaderSource source{"#version 330\n#line 20 1\n\noops\n", {"main.fsh", "common.glsl"}};
  for (const char* log : {"0:2(1): warning: unused\n0:4(12): error: no oops\n",
                          "0(2) : warning C7050: unused\n0(4) : error C1008: no oops\n",
                          "WARNING: 0:2: unused\nERROR: 0:4: no oops\n"}) {
    EXPECT_STREQ(gl::error_from_log(source, log).what(),
                 "common.glsl:21: error: the OpenGL driver says: no oops");
  }
  EXPECT_STREQ(gl::error_from_log(source, "It broke.\n").what(),
               "main.fsh: error: the OpenGL driver says: It broke.");
}

[[noreturn]] void start_without_drivers(BackendKind kind) {
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1);
  setenv("VK_ICD_FILENAMES", "absent.json", 1);
  unsetenv("VK_DRIVER_FILES");
  try {
    make_backend({kind});
  } catch (const BackendUnavailable& error) {
    std::fputs(error.what(), stderr);
    std::exit(3);
  }
  std::exit(0);
}

TEST(DriversDeathTest, WithoutOneTheErrorSaysWhatToInstall) {
  // A new process, since libEGL looks for drivers once.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(start_without_drivers(BackendKind::Gl), testing::ExitedWithCode(3),
              "install.*libegl-mesa0");
  EXPECT_EXIT(start_without_drivers(BackendKind::Vulkan), testing::ExitedWithCode(3),
              "install.*mesa-vulkan-drivers");
}

}  // namespace
}  // namespace ingot
