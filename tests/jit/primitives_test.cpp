// Holds the machine code of every primitive, and every simplification, to `evaluate`.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "glsl/ir/builder.hpp"
#include "glsl/jit/emit.hpp"
#include "glsl/jit/loader.hpp"

namespace ingot::glsl {
namespace {

using ir::Type;
using ir::Value;

constexpr std::array<std::uint32_t, 24> edge_words{
    0,          1,          2,          3,          7,          31,         32,         255,
    1920,       0x7fffffff, 0x80000000, 0x80000001, 0xffffffff, 0xfffffffe, 0x3f800000, 0x3f000000,
    0x40200000, 0xbfc00000, 0x4f000000, 0xcf000000, 0x7f800000, 0xff800000, 0x7f000000, 0x00800000};

/// How an operand reaches the kernel, which decides the code that is made for it.
enum class Form : std::uint8_t { Varying, Uniform, Constant };

struct Case {
  Op op;
  std::array<Form, 3> forms;
  std::uint32_t constant;
};

Type operand_type(Op op, std::size_t operand) {
  if (op == Op::Select) return operand == 0 ? Type::Mask : Type::Int;
  if (op >= Op::MaskAnd) return Type::Mask;
  const bool is_float = op <= Op::DifferenceY ||
                        (op >= Op::TruncateToInt && op <= Op::FloatToBits) ||
                        (op >= Op::LessFloat && op <= Op::EqualFloat);
  return is_float ? Type::Float : Type::Int;
}

std::size_t operand_count(Op op) {
  if (op == Op::Fma || op == Op::Select) return 3;
  const bool is_unary =
      (op >= Op::Sqrt && op <= Op::Abs) || (op >= Op::Floor && op <= Op::FloatToBits);
  return is_unary || op == Op::MaskNot ? 1 : 2;
}

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (int number = 0; number <= static_cast<int>(Op::Select); ++number) {
    const auto op = static_cast<Op>(number);
    if (op == Op::DifferenceX || op == Op::DifferenceY || op == Op::Consecutive) continue;
    using enum Form;
    for (const std::array forms : {std::array{Varying, Varying, Varying},
                                   {Uniform, Uniform, Uniform},
                                   {Varying, Uniform, Varying}}) {
      cases.push_back({op, forms, 0});
    }
    if (operand_count(op) != 2) continue;
    for (const std::uint32_t word : edge_words) cases.push_back({op, {Varying, Constant}, word});
  }
  return cases;
}

/// Case i goes to output i. Varying operand n is input n, and uniform operand n is parameter n.
ir::Function function_of(const std::vector<Case>& cases, std::vector<Type>& result_types) {
  ir::Builder builder;
  const auto integer = [&](std::uint32_t word) { return builder.constant(Type::Int, word); };
  // True, but not known to be before the kernel runs.
  const Value always =
      builder.all_lanes(builder.primitive(Op::Equal, builder.input(Type::Int, 3), integer(0)));
  for (const Case& each : cases) {
    std::array<Value, 3> operands{};
    for (std::uint32_t i = 0; i < operand_count(each.op); ++i) {
      Value word = integer(each.constant);
      if (each.forms[i] == Form::Varying) word = builder.input(Type::Int, static_cast<int>(i));
      if (each.forms[i] == Form::Uniform) {
        word = builder.select(
            always, builder.read(ir::Kind::Gather, ir::memory::parameters, integer(i)), integer(0));
      }
      const Type type = operand_type(each.op, i);
      if (type == Type::Float) word = builder.primitive(Op::BitsToFloat, word);
      if (type == Type::Mask) word = builder.primitive(Op::LessSigned, word, integer(0));
      operands[i] = word;
    }
    Value result = builder.primitive(each.op, operands[0], operands[1], operands[2]);
    result_types.push_back(builder.function()[result].type);
    if (result_types.back() == Type::Mask) result = builder.select(result, integer(1), integer(0));
    builder.effect(ir::Kind::Output, Type::None, {result},
                   static_cast<std::uint32_t>(result_types.size() - 1));
  }
  return std::move(builder).finish();
}

std::uint32_t random_word(std::mt19937& random) {
  const auto bits = static_cast<std::uint32_t>(random());
  switch (random() % 4) {
    case 0:
      return edge_words.at(bits % edge_words.size());
    case 1:
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> random() % 32);
    case 2:
      return std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int8_t>(bits)) / 4);
    default:
      return bits;
  }
}

std::uint32_t canonical(Type type, std::uint32_t word) {
  return type == Type::Float && std::isnan(std::bit_cast<float>(word)) ? 0x7fc00000 : word;
}

std::uint32_t expected_of(const Case& each, const std::array<std::uint32_t, 3>& varying,
                          const std::array<std::uint32_t, 3>& uniform) {
  std::array<std::uint32_t, 3> operands{};
  for (std::size_t i = 0; i < 3; ++i) {
    operands[i] =
        std::array{varying[i], uniform[i], each.constant}[static_cast<int>(each.forms[i])];
    if (operand_type(each.op, i) == Type::Mask) operands[i] >>= 31U;
  }
  return evaluate(each.op, operands[0], operands[1], operands[2]);
}

class EveryVectorWidth : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, EveryVectorWidth, testing::Values(128, 256, 512),
                         testing::PrintToStringParamName());

TEST_P(EveryVectorWidth, PrimitivesGiveTheirDefinitionsBits) {
  const jit::VectorUnit unit = jit::host_vector_unit(GetParam());
  if (unit.lanes * 32 != GetParam()) GTEST_SKIP() << "this CPU has no vectors so wide";
  const std::vector<Case> cases = all_cases();
  std::vector<Type> types;
  ir::Function function = function_of(cases, types);
  const ir::Analysis analysis = ir::analyze(function);
  const ir::Prologue prologue(function);
  const jit::KernelPlan plan{function, analysis, prologue, {unit.lanes, 1, 1}};
  const jit::KernelFunction kernel = jit::load_kernel(
      jit::generate_object([&](llvm::Module& module) { jit::emit_kernel(plan, unit, module); },
                           unit, jit::Effort::Full));

  constexpr int columns = 32;
  std::mt19937 random(5);
  Channel live{};
  std::vector<Channel> inputs(4);
  std::vector<Channel> outputs(cases.size());
  for (int round = 0; round < 500; ++round) {
    const std::array uniform{random_word(random), random_word(random), random_word(random)};
    for (int column = 0; column < columns; ++column) {
      live.rows[0][column] = ~0U;
      for (int i = 0; i < 3; ++i) inputs[i].rows[0][column] = random_word(random);
      // Exact quotients are where division through doubles could fall short.
      if (column % 4 == 0)
        inputs[0].rows[0][column] = inputs[1].rows[0][column] * inputs[2].rows[0][column];
      if (column % 4 == 1)
        inputs[0].rows[0][column] = uniform[1] * inputs[2].rows[0][column] - round % 2;
    }
    const std::array<const std::uint32_t*, 1> memories{uniform.data()};
    std::vector<std::uint32_t> hoisted(prologue.slot_count());
    prologue.run(memories, hoisted);
    const jit::KernelArguments arguments{.live = &live,
                                         .inputs = inputs.data(),
                                         .outputs = outputs.data(),
                                         .hoisted = hoisted.data(),
                                         .columns = columns};
    kernel(&arguments);

    for (int column = 0; column < columns; ++column) {
      const std::array varying{inputs[0].rows[0][column], inputs[1].rows[0][column],
                               inputs[2].rows[0][column]};
      for (std::size_t i = 0; i < cases.size(); ++i) {
        ASSERT_EQ(canonical(types[i], outputs[i].rows[0][column]),
                  canonical(types[i], expected_of(cases[i], varying, uniform)))
            << fmt::format("op {}, case {}: {:08x} {:08x}, uniform {:08x} {:08x}",
                           static_cast<int>(cases[i].op), i, varying[0], varying[1], uniform[0],
                           uniform[1]);
      }
    }
  }
}

}  // namespace
}  // namespace ingot::glsl
