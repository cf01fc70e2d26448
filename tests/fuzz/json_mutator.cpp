// Replaces, adds, repeats or removes one value of a JSON text.
#include <nlohmann/json.hpp>

#include <map>

#include "tests/fuzz/mutator.hpp"

namespace ingot::fuzz {
namespace {

using Value = nlohmann::json;

/// A value, and the nearest key above it.
struct Node {
  std::string key;
  Value* value = nullptr;
};

void add_nodes(const std::string& key, Value& value, std::vector<Node>& nodes) {
  nodes.push_back({key, &value});
  if (!value.is_structured()) return;
  for (auto child = value.begin(); child != value.end(); ++child) {
    add_nodes(value.is_object() ? child.key() : key + "[]", *child, nodes);
  }
}

class JsonMutator final : public PartMutator {
 public:
  bool learn(const std::string& text) override {
    Value root = Value::parse(text, nullptr, false);
    if (!root.is_object()) return false;
    std::vector<Node> nodes;
    add_nodes("", root, nodes);
    for (const auto& [key, value] : nodes) {
      if (std::ranges::count(known_[key], *value) == 0) known_[key].push_back(*value);
    }
    return true;
  }

  bool mutate(std::string& text, Random& random) const override {
    Value root = Value::parse(text, nullptr, false);
    if (!root.is_object() || known_.empty()) return false;
    std::vector<Node> nodes;
    add_nodes("", root, nodes);
    const auto& [key, value] = pick(nodes, random);
    change(*value, donor_for(key, random), random);
    text = root.dump();
    return true;
  }

 private:
  /// Mostly one that was seen under that key.
  const Value& donor_for(const std::string& key, Random& random) const {
    const auto same = known_.find(key);
    const bool fits = same != known_.end() && random() % 16 != 0;
    return pick(fits ? same->second : pick(known_, random).second, random);
  }

  static void change(Value& value, const Value& donor, Random& random) {
    static const Value edges = Value::parse(R"([0, -0.0, 1, -1, 2, 3, 15, 16, 17, 45, 90, 255, 256,
      0.5, 1e-3, 1e-30, 1e-45, 1e-300, 4096, 16384, 16385, 65536, 999999, 1000000, -1000000, 3e7,
      2147483646, 2147483647, -2147483648, 4294967295, 1e10, 1e19, 3.4e38, -3.4e38, 1e300])");
    const auto choice = random() % 4;
    if (value.is_number() && choice != 0) {
      value = choice == 1 ? Value(random() % 100) : pick(edges, random);
    } else if (value.is_boolean() && choice != 0) {
      value = !value.get<bool>();
    } else if (value.is_structured() && !value.empty() && choice == 1) {
      value.erase(std::next(value.begin(), random() % value.size()));
    } else if (value.type() == donor.type() && donor.is_structured() && !donor.empty() &&
               choice != 0) {
      add_child(value, donor, random);
    } else {
      value = donor;
    }
  }

  static void add_child(Value& value, const Value& donor, Random& random) {
    const auto child = std::next(donor.begin(), random() % donor.size());
    if (value.is_object()) {
      value[child.key()] = *child;
    } else {
      const Value item = value.empty() || random() % 2 == 0 ? *child : pick(value, random);
      value.insert(value.begin() + random() % (value.size() + 1), item);
    }
  }

  std::map<std::string, std::vector<Value>> known_;
};

}  // namespace

std::unique_ptr<PartMutator> make_json_mutator() { return std::make_unique<JsonMutator>(); }

}  // namespace ingot::fuzz
