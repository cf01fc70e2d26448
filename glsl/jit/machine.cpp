#include "glsl/jit/machine.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Scalar.h>
#include <llvm/Transforms/Utils.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>

namespace ingot::glsl::jit {
namespace {

void check(llvm::Error error) {
  if (error) throw std::runtime_error("LLVM failed: " + llvm::toString(std::move(error)));
}

template <class T>
T unwrap(llvm::Expected<T> result) {
  check(result.takeError());
  return std::move(*result);
}

/// The kernels of this process. Never destroyed, since threads may run them until it exits.
struct Loader {
  struct Entry {
    std::once_flag once;
    KernelFunction function = nullptr;
  };

  static Loader& instance() {
    static auto* loader = new Loader;
    return *loader;
  }

  Loader() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    jit = unwrap(llvm::orc::LLJITBuilder().create());
  }

  Entry& entry(const std::string& key) {
    const std::scoped_lock lock(mutex);
    return entries[key];
  }

  KernelFunction load(const std::string& object, const std::string& name) {
    const std::scoped_lock lock(mutex);
    check(jit->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
    return unwrap(jit->lookup(name)).toPtr<KernelFunction>();
  }

  std::mutex mutex;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  std::map<std::string, Entry> entries;
};

/// The IR arrives folded, shared and hoisted, so LLVM only has to tidy it and choose instructions.
std::string generate_object(llvm::Module& module, Effort effort) {
  llvm::orc::JITTargetMachineBuilder target{llvm::Triple(llvm::sys::getProcessTriple())};
  target.setCodeGenOptLevel(effort == Effort::Full ? llvm::CodeGenOptLevel::Less
                                                   : llvm::CodeGenOptLevel::None);
  target.setCodeModel(llvm::CodeModel::Small).setRelocationModel(llvm::Reloc::PIC_);
  target.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  const std::unique_ptr<llvm::TargetMachine> machine = unwrap(target.createTargetMachine());
  module.setDataLayout(machine->createDataLayout());
  module.setTargetTriple(machine->getTargetTriple().str());

  llvm::legacy::PassManager passes;
  passes.add(llvm::createPromoteMemoryToRegisterPass());
  passes.add(llvm::createDeadCodeEliminationPass());
  passes.run(module);
  return unwrap(llvm::orc::SimpleCompiler(*machine)(module))->getBuffer().str();
}

}  // namespace

VectorUnit host_vector_unit(int max_bits) {
  const llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  const auto has = [&](std::initializer_list<const char*> names) {
    return std::ranges::all_of(names, [&](const char* name) { return host.lookup(name); });
  };
  if (max_bits < 256 || !has({"avx2", "fma", "bmi", "bmi2"})) return {};
  // Without fast-gather, LLVM spells every gather out lane by lane.
  const std::string avx2 = "+avx2,+fma,+bmi,+bmi2,+fast-gather";
  if (max_bits < 512 || !has({"avx512f", "avx512dq", "avx512bw", "avx512vl"})) {
    return {VectorUnit::Kind::Avx2, 8, avx2};
  }
  return {VectorUnit::Kind::Avx512, 16, avx2 + ",+avx512f,+avx512dq,+avx512bw,+avx512vl,+evex512"};
}

KernelFunction compile_kernel(const std::function<void(llvm::Module&)>& emit,
                              const VectorUnit& unit, Effort effort, const DiskCache& cache) {
  llvm::LLVMContext context;
  llvm::Module module("shader", context);
  emit(module);
  llvm::Function& kernel = *module.begin();
  kernel.setDoesNotThrow();
  kernel.addFnAttr("target-features", unit.features);
  kernel.addFnAttr("min-legal-vector-width", std::to_string(unit.lanes * 32));

  // Keyed by what LLVM is given, so no change to Ingot can leave a stale entry.
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  const std::string key = cache_key({LLVM_VERSION_STRING, llvm::sys::getProcessTriple(),
                                     effort == Effort::Full ? "full" : "quick", bitcode});

  Loader& loader = Loader::instance();
  Loader::Entry& entry = loader.entry(key);
  std::call_once(entry.once, [&] {
    const std::string name = "shade_" + key;
    kernel.setName(name);
    entry.function =
        loader.load(cache.find_or_make(key, [&] { return generate_object(module, effort); }), name);
  });
  return entry.function;
}

}  // namespace ingot::glsl::jit
