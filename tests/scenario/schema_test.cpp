// The published schema and the reader accept the same files.
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "passes/pack/file.hpp"
#include "passes/scenario/read/keys.hpp"
#include "reference/golden/golden.hpp"
#include "tests/scenario/scenario_files.hpp"
#include "tests/support/corpus.hpp"

namespace ingot {
namespace {

using Value = nlohmann::json;

/// The least scenario that has one kind of object, and where that is.
struct Host {
  std::string text;
  std::string pointer;

  [[nodiscard]] Value object() const { return Value::parse(text).at(Value::json_pointer(pointer)); }
  [[nodiscard]] std::string with(const std::string& key, const Value& value) const {
    Value scenario = Value::parse(text);
    scenario.at(Value::json_pointer(pointer))[key] = value;
    return scenario.dump();
  }
};

std::map<std::string, Host> make_hosts() {
  const auto entity = [](const std::string& type, const std::string& more, const char* pointer) {
    return Host{R"({"entities": [{"type": ")" + type + '"' + more + "}]}",
                std::string("/entities/0") + pointer};
  };
  const std::string rule = R"(, "while": [{"held": "key.jump", "plus": {}}])";
  return {
      {"scenario", {"{}", ""}},
      {"camera", {R"({"camera": {}})", "/camera"}},
      {"gui_text", {R"({"gui": [{"text": ""}]})", "/gui/0"}},
      {"entity", entity("mob", "", "")},
      {"entity_properties", entity("mob", "", "")},
      {"item_display", entity("item_display", "", "")},
      {"text_display", entity("text_display", "", "")},
      {"particle", entity("particle", "", "")},
      {"mob", entity("mob", "", "")},
      {"brightness", entity("mob", R"(, "brightness": {})", "/brightness")},
      {"custom_model_data",
       entity("item_display", R"(, "custom_model_data": {})", "/custom_model_data")},
      {"transformation", entity("item_display", R"(, "transformation": {})", "/transformation")},
      {"rule", entity("text_display", rule, "/while/0")},
      {"plus", entity("text_display", rule, "/while/0/plus")},
      {"event",
       {R"({"events": [{"click": "key.use", "rate": 1, "entity": "mob", "set": {}}]})",
        "/events/0"}},
      {"voxel", {R"({"voxel": {}})", "/voxel"}},
      {"voxel_change", {R"({"voxel": {}, "events": [{"voxel": {}}]})", "/events/0/voxel"}},
      {"voxel_settings", {R"({"voxel": {"settings": {}}})", "/voxel/settings"}},
      {"voxel_camera", {R"({"voxel": {"camera": {}}})", "/voxel/camera"}},
      {"voxel_sun", {R"({"voxel": {"sun": {}}})", "/voxel/sun"}},
      {"voxel_block",
       {R"({"voxel": {"blocks": [{"block": "air", "at": [0, 0, 0]}]}})", "/voxel/blocks/0"}},
      {"golden", {R"({"goldens": [{}]})", "/goldens/0"}},
      {"state", {R"({"states": [{}]})", "/states/0"}},
      {"data_target", {R"({"data": [{"target": "main"}]})", "/data/0"}},
      {"field",
       {R"({"data": [{"target": "main", "fields": [{"name": "a", "at": [0, 0]}]}]})",
        "/data/0/fields/0"}},
      {"expectation", {R"({"expect": [{"at": [0, 0], "equals": [0, 0, 0]}]})", "/expect/0"}},
  };
}

/// Values at the edges of what a schema allows, and just past them.
struct Samples {
  std::vector<Value> good;
  std::vector<Value> bad;

  void add(const Samples& more) {
    good.insert(good.end(), more.good.begin(), more.good.end());
    bad.insert(bad.end(), more.bad.begin(), more.bad.end());
  }
};

class Schema : public ScenarioFiles {
 public:
  [[nodiscard]] const Value& definition(const std::string& name) const {
    return name == "scenario" ? schema : schema.at("definitions").at(name);
  }

  [[nodiscard]] Samples samples_of(const Value& node) const {
    if (node.contains("$ref")) {
      const std::string pointer = node.at("$ref");
      const std::string name = pointer.substr(pointer.rfind('/') + 1);
      if (hosts.contains(name)) return {{hosts.at(name).object()}, {7}};
      return samples_of(definition(name));
    }
    Samples samples;
    for (const char* list : {"examples", "enum"}) {
      for (const Value& value : node.value(list, Value::array())) samples.good.push_back(value);
    }
    for (const Value& choice : node.value("oneOf", Value::array())) samples.add(samples_of(choice));
    if (node.contains("default")) samples.good.push_back(node.at("default"));
    if (node.contains("enum") || node.contains("pattern")) samples.bad.emplace_back("No such!");
    for (const auto& [limit, step] : {std::pair{"minimum", -1.0}, std::pair{"maximum", 1.0}}) {
      if (node.contains(limit))
        samples.add({{node.at(limit)}, {node.at(limit).get<double>() + step}});
    }
    const std::string type = node.value("type", "");
    if (type == "integer") samples.bad.emplace_back(1.5);
    if (type == "boolean") samples.add({{true, false}, {1}});
    if (type == "array") samples.add(array_samples_of(node));
    return samples;
  }

  [[nodiscard]] Samples array_samples_of(const Value& node) const {
    const Samples items = samples_of(node.at("items"));
    Samples samples;
    if (items.good.empty()) return samples;
    const auto array_of = [&](std::size_t length, const Value& first) {
      Value array(length, items.good.front());
      if (length > 0) array[0] = first;
      return array;
    };
    const std::size_t least = node.value("minItems", 1);
    for (const Value& item : items.good) samples.good.push_back(array_of(least, item));
    for (const Value& item : items.bad) samples.bad.push_back(array_of(least, item));
    if (node.contains("minItems")) samples.bad.push_back(array_of(least - 1, items.good.front()));
    if (node.contains("maxItems")) {
      samples.bad.push_back(array_of(node.value("maxItems", 0) + 1, items.good.front()));
    }
    return samples;
  }

  Value schema = Value::parse(read_file(source_folder() / "data/schema/scenario.schema.json"));
  std::map<std::string, Host> hosts = make_hosts();
};

TEST_F(Schema, HasTheReadersKeys) {
  for (const auto& [name, keys] : scenario_keys()) {
    std::set<std::string> published;
    for (const auto& member : definition(name).at("properties").items()) {
      published.insert(member.key());
    }
    EXPECT_EQ(published, std::set(keys.begin(), keys.end())) << name;
    EXPECT_NE(error_of(hosts.at(name).with("no_such_key", 1)), "no error") << name;
  }
  EXPECT_EQ(definition("key").at("enum").get<std::vector<std::string>>(),
            std::vector<std::string>(key_names.begin(), key_names.end()));
}

TEST_F(Schema, GivesEachEntityTypeItsOwnKeys) {
  const Value& types = definition("entity").at("properties").at("type").at("enum");
  for (std::size_t i = 0; i < types.size(); ++i) {
    std::set<std::string> keys;
    for (const std::string& part :
         std::vector<std::string>{"entity", "entity_properties", types[i]}) {
      keys.insert(scenario_keys().at(part).begin(), scenario_keys().at(part).end());
    }
    const Value& allowed = definition("entity").at("allOf").at(i + 1).at("then");
    EXPECT_EQ(allowed.at("propertyNames").at("enum").get<std::set<std::string>>(), keys);
  }
}

TEST_F(Schema, AllowsWhatTheReaderTakesAndNoMore) {
  folder.write("my pack/pack.mcmeta", "");
  folder.write("sky.png", "");
  write_state(folder / "long.4999.state", {.frame = 4999});
  for (const auto& [name, host] : hosts) {
    for (const auto& [key, property] : definition(name).at("properties").items()) {
      // These two depend on each other. The examples of "expect" have each pair.
      if (key == "as" || key == "equals") continue;
      // It takes the place of "at", which the host has.
      if (key == "field") continue;
      // It needs a scenario of another kind, which is the host of its own keys.
      if (name == "event" && key == "voxel") continue;
      Samples samples = samples_of(property);
      if (key != "$schema") samples.bad.emplace_back(nullptr);
      EXPECT_FALSE(samples.good.empty()) << name << '.' << key;
      for (const Value& value : samples.good) {
        EXPECT_EQ(error_of(host.with(key, value)), "no error") << host.with(key, value);
      }
      for (const Value& value : samples.bad) {
        EXPECT_NE(error_of(host.with(key, value)), "no error") << host.with(key, value);
      }
    }
  }
}

}  // namespace
}  // namespace ingot
