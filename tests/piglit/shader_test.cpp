#include "tests/piglit/shader_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <map>
#include <sstream>

namespace ingot::piglit {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view passthrough_stage =
    "attribute vec4 piglit_vertex;\nvoid main() { gl_Position = piglit_vertex; }\n";

struct Section {
  int first_line = 0;
  std::string text;
};

/// Brackets, commas and comments do not count.
Words split_words(std::string line, std::string_view separators = "(),;") {
  line = line.substr(0, line.find('#'));
  std::ranges::replace_if(
      line, [&](char c) { return separators.find(c) != std::string::npos; }, ' ');
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Those that are not empty, with their numbers.
std::vector<std::pair<int, Words>> lines_of(const Section& section) {
  std::vector<std::pair<int, Words>> lines;
  std::istringstream stream(section.text);
  int number = section.first_line;
  for (std::string line; std::getline(stream, line); ++number) {
    if (Words words = split_words(line); !words.empty()) lines.emplace_back(number, words);
  }
  return lines;
}

/// Empty if a section occurs twice.
std::map<std::string, Section> split_sections(const std::string& text) {
  std::map<std::string, Section> sections;
  Section* current = nullptr;
  std::istringstream stream(text);
  int number = 1;
  for (std::string line; std::getline(stream, line); ++number) {
    if (line.starts_with('[')) {
      const auto [entry, is_new] =
          sections.emplace(line.substr(1, line.find(']') - 1), Section{number + 1});
      if (!is_new) return {};
      current = &entry->second;
    } else if (current != nullptr) {
      current->text += line + '\n';
    }
  }
  return sections;
}

/// A stage with no #version gets the one that the test requires.
ShaderSource stage_source(const std::string& name, const Section& section, int version) {
  const bool has_version = section.text.find("#version ") != std::string::npos;
  const std::string head = has_version ? "" : fmt::format("#version {}\n", version);
  return {fmt::format("{}#line {}\n{}", head, section.first_line, section.text), {name}};
}

/// The first line is NAME/TYPE/COUNT for each attribute. Each later one is a vertex.
Mesh read_vertex_data(const Section& section) {
  Mesh mesh;
  std::vector<bool> is_float;
  for (const auto& [number, words] : lines_of(section)) {
    if (is_float.empty()) {
      for (const std::string& column : words) {
        const Words parts = split_words(column, "/");
        const bool holds_floats = parts.at(1) == "float";
        const int components = std::stoi(parts.at(2));
        mesh.attributes.push_back({parts[0],
                                   holds_floats ? AttributeType::Float32 : AttributeType::Int32,
                                   components, mesh.stride_bytes});
        mesh.stride_bytes += 4 * components;
        is_float.insert(is_float.end(), components, holds_floats);
      }
      continue;
    }
    for (std::size_t i = 0; i < is_float.size(); ++i) {
      const auto bytes =
          std::bit_cast<std::array<std::byte, 4>>(parse_word(words.at(i), is_float[i]));
      mesh.vertex_data.insert(mesh.vertex_data.end(), bytes.begin(), bytes.end());
    }
    ++mesh.vertex_count;
  }
  // OpenGL feeds gl_Vertex from attribute 0.
  if (!mesh.attributes.empty()) {
    mesh.attributes.push_back(mesh.attributes.front());
    mesh.attributes.back().name = fixed_function_position;
  }
  return mesh;
}

/// The name is the words before the first number, unless the arguments start with a name.
Command read_command(int line, const Words& words) {
  auto end = std::ranges::find_if(
      words, [](const std::string& word) { return std::isalpha(word[0]) == 0; });
  if (words[0] == "uniform") end = words.begin() + 1;
  if (words[0] == "texparameter" && words.size() > 3) end = words.begin() + 3;
  Command command{.line = line, .arguments = {end, words.end()}};
  for (auto word = words.begin(); word != end; ++word) {
    command.name += command.name.empty() ? *word : ' ' + *word;
  }
  return command;
}

}  // namespace

float Command::number(std::size_t index) const {
  return std::bit_cast<float>(parse_word(arguments.at(index), true));
}

std::uint32_t parse_word(const std::string& text, bool is_float) {
  if (is_float && !text.starts_with("0x")) {
    return std::bit_cast<std::uint32_t>(std::strtof(text.c_str(), nullptr));
  }
  return static_cast<std::uint32_t>(std::strtoll(text.c_str(), nullptr, 0));
}

std::optional<ShaderTest> parse_shader_test(const std::string& name, const std::string& text) {
  std::map<std::string, Section> sections = split_sections(text);
  if (sections.erase("vertex shader passthrough") > 0) {
    sections["vertex shader"] = {1, std::string(passthrough_stage)};
  }
  sections.try_emplace("vertex data");
  const Words needed{"fragment shader", "require", "test", "vertex data", "vertex shader"};
  if (!std::ranges::equal(sections, needed, {}, [](const auto& entry) { return entry.first; })) {
    return std::nullopt;
  }

  ShaderTest test{.name = name, .vertex_data = read_vertex_data(sections["vertex data"])};
  int version = 110;
  for (const auto& [number, words] : lines_of(sections["require"])) {
    if (words[0] == "GLSL") version = static_cast<int>(std::lround(std::stod(words.back()) * 100));
    if (words[0] == "SIZE") test.window_size = std::stoi(words.at(1));
  }
  test.source = {stage_source(name, sections["vertex shader"], version),
                 stage_source(name, sections["fragment shader"], version)};
  for (const auto& [number, words] : lines_of(sections["test"])) {
    test.commands.push_back(read_command(number, words));
  }
  return test;
}

}  // namespace ingot::piglit
