#include "tests/faults/layer.hpp"

#include <algorithm>
#include <clocale>

namespace flopsmith::faults {
namespace {

thread_local std::string last_name;

}  // namespace

Call launch_of(cl_kernel kernel) {
  last_name = name_of(kernel);
  return {"launch", last_name, commands_queued};
}

Call copy_at(std::string_view site) { return {site, last_name, commands_queued}; }

}  // namespace flopsmith::faults

using namespace flopsmith::faults;

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return Reply{param_value_size, param_value, param_value_size_ret}.plain<cl_layer_api_version>(
      CL_LAYER_API_VERSION_100);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
  static cl_icd_dispatch table;
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof table / sizeof(void*));
  std::memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void*));
  table = driver;
  add_lost_work(table);
  add_timer(table);
  add_failures(table);
  add_weak_device(table);
  if (rule_for("locale") != nullptr) {
    std::setlocale(LC_ALL, "");
    log("locale", std::string("has the decimal point ") + std::localeconv()->decimal_point);
  }
  *layer_dispatch_ret = &table;
  return CL_SUCCESS;
}
