#include "bench/runtime/opencl/drivers.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <locale>
#include <map>
#include <set>
#include <sstream>

#include "bench/runtime/runtimes.hpp"
#include "bench/runtime/shared_library.hpp"

namespace flopsmith::opencl {
namespace {

namespace fs = std::filesystem;

/// GPU containers are given this library, but often not the .icd file that names it.
constexpr const char* nvidia_library = "libnvidia-opencl.so.1";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_nvidia(const Driver& driver) { return driver.label.starts_with("libnvidia-opencl."); }

class DriverList {
 public:
  void add(const std::string& library, const std::string& listed_in) {
    if (library.empty() || std::ranges::count(drivers, library, &Driver::library) > 0) return;
    std::string label = fs::path(library).filename();
    if (const int namesakes = ++labels_[label]; namesakes > 1) label += fmt::format("#{}", namesakes);
    drivers.push_back({label, library, listed_in});
  }

  void add_file(const fs::path& file) {
    if (!fs::is_regular_file(file, unreadable_)) return;
    std::string library;
    std::getline(std::ifstream(file), library);
    add(boost::trim_copy(library, std::locale::classic()), file.filename());
  }

  void add_folder(const fs::path& folder) {
    std::set<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder, unreadable_)) {
      if (entry.path().extension() == ".icd") files.insert(entry);
    }
    for (const fs::path& file : files) add_file(file);
  }

  /// A folder, an .icd file or a library, as ocl-icd takes it.
  void add_choice(const fs::path& choice, const fs::path& usual_folder) {
    if (fs::is_directory(choice, unreadable_)) return add_folder(choice);
    if (choice.extension() != ".icd") return add(choice, "OCL_ICD_VENDORS");
    const bool in_usual_folder = !choice.has_parent_path() && fs::exists(usual_folder / choice, unreadable_);
    add_file(in_usual_folder ? usual_folder / choice : choice);
  }

  std::vector<Driver> drivers;

 private:
  std::map<std::string, int> labels_;
  std::error_code unreadable_;
};

/// ocl-icd takes the first variable as a library, and ignores the second. The Khronos loader and the CUDA
/// toolkit's find no folder of that name, and load what the second names.
void show_only(const Driver& driver) {
  if (driver.library.empty()) return;
  setenv("OCL_ICD_VENDORS", driver.library.c_str(), 1);
  setenv("OCL_ICD_FILENAMES", driver.library.c_str(), 1);
}

/// Loaders pass over a library that they cannot open, in silence.
std::vector<MissingRuntime> why_no_device(const Driver& driver) {
  if (driver.library.empty()) return {};
  if (dlopen(driver.library.c_str(), RTLD_LAZY) == nullptr) {
    if (driver.listed_in.empty()) return {};
    return {{Runtime::opencl, fmt::format("{} cannot be loaded: {}", driver.title(), dlerror()),
             "reinstall that driver, or correct " + driver.listed_in}};
  }
  if (!is_nvidia(driver)) return {};
  return {{Runtime::opencl, driver.title() + " has no device",
           "check that nvidia-smi lists the card, and that CUDA_VISIBLE_DEVICES does not hide it"}};
}

}  // namespace

std::string Driver::title() const {
  if (library.empty()) return "OpenCL";
  return fmt::format("the OpenCL driver {}{}", label, listed_in.empty() ? "" : " (" + listed_in + ')');
}

std::vector<Driver> listed_drivers() {
  DriverList list;
  std::istringstream libraries(variable("OCL_ICD_FILENAMES"));
  for (std::string library; std::getline(libraries, library, ':');) list.add(library, "OCL_ICD_FILENAMES");

  const std::string moved_folder = variable("OPENCL_VENDOR_PATH");
  const fs::path usual_folder = moved_folder.empty() ? "/etc/OpenCL/vendors" : moved_folder;
  if (const std::string choice = variable("OCL_ICD_VENDORS"); !choice.empty()) {
    list.add_choice(choice, usual_folder);
    return list.drivers;
  }
  list.add_folder(usual_folder);
  if (const auto loader = SharedLibrary::open("libOpenCL.so.1"); loader && moved_folder.empty()) {
    list.add_folder(loader->file().parent_path() / "../etc/OpenCL/vendors");  // As in a conda environment.
  }
  if (list.drivers.empty()) list.drivers.push_back({.label = "loader"});
  if (std::ranges::none_of(list.drivers, is_nvidia)) list.add(nvidia_library, "");
  return list.drivers;
}

std::string driver_label(const DeviceInfo& device) {
  return device.locator.substr(0, device.locator.rfind(':'));
}

std::string position_on_platform(const DeviceInfo& device) {
  return device.locator.substr(device.locator.rfind(':') + 1);
}

Inventory discover_alone(const Driver& driver) {
  show_only(driver);
  Inventory found = discover(Runtime::opencl);
  for (DeviceInfo& device : found.devices) device.locator = driver.label + ':' + position_on_platform(device);
  if (found.devices.empty() && found.missing.empty()) found.missing = why_no_device(driver);
  return found;
}

void hide_other_drivers(std::span<const DeviceInfo> devices) {
  const auto device = std::ranges::find(devices, Runtime::opencl, &DeviceInfo::runtime);
  if (device == devices.end()) return;
  // A worker that a worker started has its parent's list of one, where the label may differ.
  for (const Driver& driver : listed_drivers()) {
    if (driver.label == driver_label(*device)) show_only(driver);
  }
}

}  // namespace flopsmith::opencl
