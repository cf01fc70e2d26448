#include "glsl/jit/machine.hpp"

#include <fmt/core.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Scalar.h>
#include <llvm/Transforms/Utils.h>

#include <algorithm>
#include <exception>
#include <map>
#include <new>
#include <stdexcept>

#include "glsl/jit/loader.hpp"

namespace ingot::glsl::jit {
namespace {

/// LLVM cannot be unwound. Where it would abort, the program's terminate handler gets to say why.
void end_out_of_memory(void* /*user_data*/, const char* /*reason*/, bool /*wants_diagnostics*/) {
  try {
    throw std::bad_alloc();
  } catch (const std::bad_alloc&) {
    std::terminate();
  }
}

const llvm::Target& host_target() {
  static const llvm::Target* const target = [] {
    llvm::install_bad_alloc_error_handler(end_out_of_memory);
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    std::string error;
    const llvm::Target* found =
        llvm::TargetRegistry::lookupTarget(llvm::sys::getProcessTriple(), error);
    if (found == nullptr) throw std::runtime_error("LLVM failed: " + error);
    return found;
  }();
  return *target;
}

/// Kept, since one takes as long to set up as a small stage takes to compile.
llvm::TargetMachine& machine_of_this_thread(Effort effort) {
  static thread_local std::map<Effort, std::unique_ptr<llvm::TargetMachine>> machines;
  std::unique_ptr<llvm::TargetMachine>& machine = machines[effort];
  if (!machine) {
    llvm::TargetOptions options;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
    machine.reset(host_target().createTargetMachine(
        llvm::sys::getProcessTriple(), "", "", options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
        effort == Effort::Full ? llvm::CodeGenOptLevel::Less : llvm::CodeGenOptLevel::None, true));
  }
  return *machine;
}

}  // namespace

VectorUnit host_vector_unit(int max_bits) {
  // A virtual machine takes a long time over each CPUID.
  static const llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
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

std::string generate_object(const std::function<void(llvm::Module&)>& emit, const VectorUnit& unit,
                            Effort effort) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  llvm::Module module("shader", context);
  emit(module);
  llvm::Function& kernel = *module.begin();
  kernel.setName(kernel_symbol);
  kernel.setDoesNotThrow();
  kernel.addFnAttr("target-features", unit.features);
  kernel.addFnAttr("min-legal-vector-width", std::to_string(unit.lanes * 32));

  llvm::TargetMachine& machine = machine_of_this_thread(effort);
  module.setDataLayout(machine.createDataLayout());
  module.setTargetTriple(machine.getTargetTriple().str());

  llvm::SmallVector<char, 0> object;
  llvm::raw_svector_ostream stream(object);
  // The IR arrives folded, shared and hoisted, so LLVM only has to tidy it and choose instructions.
  llvm::legacy::PassManager passes;
  passes.add(llvm::createPromoteMemoryToRegisterPass());
  passes.add(llvm::createDeadCodeEliminationPass());
  llvm::MCContext* unused = nullptr;
  if (machine.addPassesToEmitMC(passes, unused, stream)) {
    throw std::runtime_error("LLVM cannot make machine code for this CPU");
  }
  passes.run(module);
  return {object.begin(), object.end()};
}

std::string code_generator_name(const VectorUnit& unit, Effort effort) {
  return fmt::format("LLVM {} {} {} {} lanes, effort {}", LLVM_VERSION_STRING,
                     llvm::sys::getProcessTriple(), unit.features, unit.lanes,
                     static_cast<int>(effort));
}

}  // namespace ingot::glsl::jit
