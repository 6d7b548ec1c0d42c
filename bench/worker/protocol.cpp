#include "bench/worker/protocol.hpp"

#include "results/json.hpp"
#include "results/json_message.hpp"

namespace flopsmith::protocol {

static void describe(JsonFields& fields, Discover& request) {
  fields.required("runtime", request.runtime);
  fields.optional("label", request.driver.label);
  fields.optional("library", request.driver.library);
  fields.optional("listed_in", request.driver.listed_in);
}

static void describe(JsonFields& fields, Survey& request) { fields.required("device", request.device); }

static void describe(JsonFields& fields, Assign& request) {
  fields.required("selected", request.card.selected);
  fields.required("others", request.card.others);
  fields.required("settings", request.settings);
}

static void describe(JsonFields& fields, Measure& request) {
  fields.required("suite", request.suite);
  fields.required("position", request.position);
  fields.required("name", request.name);
  fields.required("rows", request.attempt.rows);
  fields.required("seconds_spent", request.attempt.seconds_spent);
}

static void describe(JsonFields& fields, Compile& request) {
  fields.required("device", request.device);
  fields.required("text", request.source.text);
  fields.required("max_registers", request.source.max_registers);
}

static void describe(JsonFields& fields, TimeBuild& request) {
  fields.required("device", request.device);
  fields.optional("kernel", request.kernel);
  fields.optional("parameters", request.parameters);
  fields.required("caches", request.caches);
  fields.required("salt", request.salt);
}

static void describe(JsonFields& fields, BuildTimed& event) {
  fields.required("build_seconds", event.build_seconds);
  fields.required("launch_seconds", event.launch_seconds);
  fields.optional("fault", event.fault);
}

static void describe(JsonFields& fields, Discovered& event) { describe(fields, event.inventory); }

static void describe(JsonFields& fields, WorkingOn& event) {
  fields.optional("position", event.position);
  fields.optional("patience_seconds", event.patience_seconds);
}

static void describe(JsonFields& fields, Note& event) { fields.required("text", event.text); }

static void describe(JsonFields& fields, Improved& event) {
  fields.required("gflops", event.gflops);
  fields.required("kernels_tried", event.kernels_tried);
}

static void describe(JsonFields& fields, Finished& event) {
  fields.required("position", event.position);
  fields.required("row", event.row);
}

static void describe(JsonFields& fields, Ended& event) {
  fields.required("how", event.how);
  fields.optional("reason", event.reason);
}

std::string to_line(const Request& request) { return message_line(request); }
std::string to_line(const Event& event) { return message_line(event); }

Request parse_request(std::string_view line) {
  Request request;
  parse_message(line, request);
  return request;
}

Event parse_event(std::string_view line) {
  Event event;
  parse_message(line, event);
  return event;
}

}  // namespace flopsmith::protocol
