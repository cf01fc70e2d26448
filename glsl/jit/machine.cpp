#include "glsl/jit/machine.hpp"

#include <fmt/format.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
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
#include <cstring>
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

#if LLVM_VERSION_MAJOR >= 21
using TargetTriple = llvm::Triple;
#else
using TargetTriple = std::string;
#endif

TargetTriple host_triple() { return TargetTriple(llvm::sys::getProcessTriple()); }

const llvm::Target& host_target() {
  static const llvm::Target* const target = [] {
    llvm::install_bad_alloc_error_handler(end_out_of_memory);
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    std::string error;
    const llvm::Target* found = llvm::TargetRegistry::lookupTarget(host_triple(), error);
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
        host_triple(), "", "", options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
        effort == Effort::Full ? llvm::CodeGenOptLevel::Less : llvm::CodeGenOptLevel::None, true));
  }
  return *machine;
}

/// LLVM tells a function's stack size only as a warning.
struct StackSizeReader final : llvm::DiagnosticHandler {
  explicit StackSizeReader(std::uint64_t& result) : bytes(result) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& message) override {
    const auto* size = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(&message);
    if (size != nullptr) bytes = size->getStackSize();
    return size != nullptr;
  }

  std::uint64_t& bytes;
};

/// Each of the entry block's variables costs a walk of every block. The quick register allocator
/// gains little by it, since it keeps whatever outlives a block on the stack anyway.
bool is_worth_promoting(const llvm::Function& kernel, Effort effort) {
  const std::size_t most_visits = effort == Effort::Full ? 20'000'000 : 2'000'000;
  return kernel.getEntryBlock().size() * kernel.size() <= most_visits;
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
  // Only some versions of LLVM know this feature, and they need it.
  const char* const evex512 = has({"evex512"}) ? ",+evex512" : "";
  return {VectorUnit::Kind::Avx512, 16, avx2 + ",+avx512f,+avx512dq,+avx512bw,+avx512vl" + evex512};
}

std::string generate_object(const std::function<void(llvm::Module&)>& emit, const VectorUnit& unit,
                            Effort effort) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  std::uint64_t stack_bytes = 0;
  context.setDiagnosticHandler(std::make_unique<StackSizeReader>(stack_bytes));
  llvm::Module module("shader", context);
  emit(module);
  llvm::Function& kernel = *module.begin();
  kernel.setName(kernel_symbol);
  kernel.setDoesNotThrow();
  kernel.addFnAttr("warn-stack-size", "0");
  kernel.addFnAttr("target-features", unit.features);
  kernel.addFnAttr("min-legal-vector-width", std::to_string(unit.lanes * 32));

  llvm::TargetMachine& machine = machine_of_this_thread(effort);
  module.setDataLayout(machine.createDataLayout());
  module.setTargetTriple(host_triple());

  llvm::SmallVector<char, 0> object;
  llvm::raw_svector_ostream stream(object);
  // The IR arrives folded, shared and hoisted, so LLVM only has to tidy it and choose instructions.
  llvm::legacy::PassManager passes;
  if (is_worth_promoting(kernel, effort)) passes.add(llvm::createPromoteMemoryToRegisterPass());
  passes.add(llvm::createDeadCodeEliminationPass());
  llvm::MCContext* unused = nullptr;
  if (machine.addPassesToEmitMC(passes, unused, stream)) {
    throw std::runtime_error("LLVM cannot make machine code for this CPU");
  }
  passes.run(module);
  // After the file's end, where the loader does not look.
  stream.write(reinterpret_cast<const char*>(&stack_bytes), sizeof(stack_bytes));
  return {object.begin(), object.end()};
}

std::uint64_t stack_bytes_of(std::string_view object) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, object.data() + object.size() - sizeof(bytes), sizeof(bytes));
  return bytes;
}

std::string code_generator_name(const VectorUnit& unit, Effort effort) {
  return fmt::format("LLVM {} {} {} {} lanes, effort {}", LLVM_VERSION_STRING,
                     llvm::sys::getProcessTriple(), unit.features, unit.lanes,
                     static_cast<int>(effort));
}

}  // namespace ingot::glsl::jit
