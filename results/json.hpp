#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "results/json_value.hpp"
#include "results/run.hpp"

namespace flopsmith {

using Json = nlohmann::ordered_json;
class JsonFields;

/// These let `encode` and `decode` (json_fields.hpp) take the model's structs, alone or inside others.
void describe(JsonFields& fields, DeviceInfo& device);
void describe(JsonFields& fields, Inventory& inventory);
void describe(JsonFields& fields, Shape& shape);
void describe(JsonFields& fields, Settings& settings);
void describe(JsonFields& fields, Row& row);
void describe(JsonFields& fields, Finding& finding);
void describe(JsonFields& fields, Caution& caution);
void describe(JsonFields& fields, Run& run);

/// The same for nlohmann's own conversions. `from_json` throws InputError.
void to_json(Json& json, const DeviceInfo& device);
void from_json(const Json& json, DeviceInfo& device);
void to_json(Json& json, const Inventory& inventory);
void from_json(const Json& json, Inventory& inventory);
void to_json(Json& json, const Shape& shape);
void from_json(const Json& json, Shape& shape);
void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);
void to_json(Json& json, const Row& row);
void from_json(const Json& json, Row& row);

/// Throws InputError, naming the file and the cause.
Run read_run(const std::filesystem::path& path, Strictness strictness = Strictness::lenient);
void write_run(const std::filesystem::path& path, const Run& run);

/// A result file's text with one line for each device, row and finding: short, and still fit for a diff.
std::string compact_text(const Run& run);

}  // namespace flopsmith
