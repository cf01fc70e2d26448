#include "glsl/jit/loader.hpp"

#include <llvm/ExecutionEngine/RTDyldMemoryManager.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/Memory.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>

namespace ingot::glsl::jit {
namespace {

using llvm::sys::Memory;

/// One block for all sections, since the code reaches its constants by 32-bit offsets. No kernel
/// has writable data.
class KernelMemory final : public llvm::RTDyldMemoryManager {
 public:
  bool needsToReserveAllocationSpace() override { return true; }

  void reserveAllocationSpace(std::uintptr_t code_bytes, llvm::Align code_alignment,
                              std::uintptr_t constant_bytes, llvm::Align constant_alignment,
                              std::uintptr_t data_bytes, llvm::Align data_alignment) override {
    const std::size_t padding =
        code_alignment.value() + constant_alignment.value() + data_alignment.value();
    std::error_code failure;
    block_ = Memory::allocateMappedMemory(code_bytes + constant_bytes + data_bytes + padding,
                                          nullptr, Memory::MF_READ | Memory::MF_WRITE, failure);
    if (failure) throw std::bad_alloc();
  }

  std::uint8_t* allocateCodeSection(std::uintptr_t bytes, unsigned alignment, unsigned /*id*/,
                                    llvm::StringRef /*name*/) override {
    const std::size_t start = llvm::alignTo(used_bytes_, std::max(alignment, 1U));
    used_bytes_ = start + bytes;
    if (used_bytes_ > block_.allocatedSize()) return nullptr;
    return static_cast<std::uint8_t*>(block_.base()) + start;
  }

  std::uint8_t* allocateDataSection(std::uintptr_t bytes, unsigned alignment, unsigned id,
                                    llvm::StringRef name, bool /*is_read_only*/) override {
    return allocateCodeSection(bytes, alignment, id, name);
  }

  /// Nothing unwinds through a kernel.
  void registerEHFrames(std::uint8_t* /*address*/, std::uint64_t /*load_address*/,
                        std::size_t /*bytes*/) override {}

  bool finalizeMemory(std::string* /*message*/) override {
    failed_ =
        static_cast<bool>(Memory::protectMappedMemory(block_, Memory::MF_READ | Memory::MF_EXEC));
    return failed_;
  }

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  llvm::sys::MemoryBlock block_;
  std::size_t used_bytes_ = 0;
  bool failed_ = false;
};

}  // namespace

KernelFunction load_kernel(std::string_view object) {
  // Code for a CPU without an instruction for it calls the C library's memset or fmaf.
  [[maybe_unused]] static const bool searches_the_process =
      !llvm::sys::DynamicLibrary::LoadLibraryPermanently(nullptr);

  auto file = llvm::object::ObjectFile::createObjectFile(llvm::MemoryBufferRef(object, "shader"));
  if (!file) throw std::runtime_error("LLVM failed: " + llvm::toString(file.takeError()));
  KernelMemory memory;
  llvm::RuntimeDyld linker(memory, memory);
  linker.loadObject(**file);
  if (!linker.hasError()) linker.finalizeWithMemoryManagerLocking();
  if (linker.hasError()) throw std::runtime_error("LLVM failed: " + linker.getErrorString().str());
  if (memory.failed()) throw std::runtime_error("the system does not let compiled shaders run");

  const std::string prefix = (*file)->isMachO() ? "_" : "";
  return reinterpret_cast<KernelFunction>(linker.getSymbolLocalAddress(prefix + kernel_symbol));
}

}  // namespace ingot::glsl::jit
