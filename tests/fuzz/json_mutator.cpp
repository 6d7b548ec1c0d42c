// Most changes to the bytes of a JSON file only break its syntax. These change one value, and so get further.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using Json = nlohmann::json;

constexpr std::size_t max_depth = 64;

/// False if it nests so deeply that a copy might overflow the stack.
bool collect(Json& value, std::vector<Json*>& all, std::size_t depth = 0) {
  all.push_back(&value);
  if (!value.is_structured()) return true;
  return depth < max_depth &&
         std::all_of(value.begin(), value.end(), [&](Json& inner) { return collect(inner, all, depth + 1); });
}

void mutate(Json& value, Json other, std::minstd_rand& random) {
  using Wide = std::numeric_limits<std::int64_t>;
  using Narrow = std::numeric_limits<std::int32_t>;
  static const Json edges{0,           1,           -1,     2,    1 << 22, Narrow::max(), Narrow::min(),
                          Wide::max(), Wide::min(), 1e-320, 1e-9, 1e308,   -1e308};
  if (value.is_number() && random() % 4 != 0) {
    value = edges[random() % edges.size()];
  } else if (value.is_string() && random() % 4 != 0) {
    auto& text = value.get_ref<std::string&>();
    const std::size_t size = text.size();
    text.resize(size + 32);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  } else if (value.is_structured() && !value.empty()) {
    const auto member = std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size()));
    if (value.is_array() && random() % 2 == 0) {
      value.push_back(Json(*member));
    } else {
      value.erase(member);
    }
  } else {
    value = std::move(other);
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  Json json = random() % 4 == 0 ? Json() : Json::parse(data, data + size, nullptr, false);
  std::vector<Json*> values;
  if (!json.is_object() || !collect(json, values)) return LLVMFuzzerMutate(data, size, max_size);
  const Json& other = *values[random() % values.size()];
  mutate(*values[random() % values.size()], other, random);
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (text.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(text, data);
  return text.size();
}
