#include "glsl/front/global_order.hpp"

#include <algorithm>
#include <map>

#include "glsl/front/shim.hpp"
#include "glsl/front/spirv_words.hpp"

namespace ingot::glsl {
namespace {

void append_instruction(std::vector<std::uint32_t>& module, spv::Op op, SpirvWords operands) {
  const auto count = static_cast<std::uint32_t>(operands.size() + 1);
  module.push_back(count << spv::WordCountShift | static_cast<std::uint32_t>(op));
  module.insert(module.end(), operands.begin(), operands.end());
}

}  // namespace

std::vector<std::uint32_t> with_globals_in_order(SpirvWords module,
                                                 std::span<const std::string_view> names) {
  std::map<std::string_view, std::size_t> ranks;
  for (std::size_t i = 0; i < names.size(); ++i) ranks.try_emplace(names[i], i + 1);

  std::map<std::uint32_t, std::string> names_by_id;
  std::multimap<std::size_t, SpirvWords> globals;
  std::vector<std::uint32_t> sorted(module.begin(), module.begin() + spirv_header_words);
  for_each_instruction(module, [&](spv::Op op, SpirvWords operands) {
    if (op == spv::Op::OpName) {
      names_by_id[operands[0]] = with_authors_names(read_string(operands.subspan(1)));
    } else if (op == spv::Op::OpTypePointer) {
      names_by_id[operands[0]] = names_by_id[operands[2]];
    } else if (op == spv::Op::OpFunction) {
      for (const auto& [rank, global] : globals)
        append_instruction(sorted, spv::Op::OpVariable, global);
      globals.clear();
    } else if (op == spv::Op::OpVariable &&
               static_cast<spv::StorageClass>(operands[2]) != spv::StorageClass::Function) {
      const std::string& own_name = names_by_id[operands[1]];
      const auto rank = ranks.find(own_name.empty() ? names_by_id[operands[0]] : own_name);
      globals.emplace(rank == ranks.end() ? 0 : rank->second, operands);
      return;
    }
    append_instruction(sorted, op, operands);
  });
  return sorted;
}

}  // namespace ingot::glsl
