#include "bench/profiles/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

#include "bench/gemm/generated.hpp"
#include "bench/gemm/shapes.hpp"
#include "results/error.hpp"
#include "results/hardware/identity.hpp"
#include "results/shape.hpp"

namespace flopsmith {
namespace {

struct Option {
  gemm::Config config;
  std::optional<Tuning> tuning;
  double cost = 0;
};

/// A profile's best kernel for the problem, or why it has none.
struct Offer {
  std::optional<Option> best;
  std::string refusal;
};

/// The model's cost, less a little for having been measured on much the same code. Register allocation, and
/// so speed, changes with the transposition and the alignment in ways that no model sees.
double weighed_cost(const Option& option, const gemm::Problem& problem, const gemm::Target& target) {
  const double cost = gemm::cost(option.config, problem, target);
  if (!option.tuning || option.tuning->transposes != gemm::transposes_of(problem)) return cost;
  // Far below any modelled cost.
  if (option.tuning->shape == gemm::shape_of(problem)) return 1 / (1 + std::abs(option.tuning->gflops));
  const auto alignment = [](const gemm::Problem& of) {
    return std::pair(of.lda() % 4 == 0, of.ldb() % 4 == 0);
  };
  const auto tuned = gemm::problem_of(problem.type, option.tuning->shape, option.tuning->transposes, {});
  return alignment(tuned) == alignment(problem) ? 0.99 * cost : cost;
}

Offer best_of(const Profile& profile, const DeviceInfo& device, const gemm::Problem& problem) {
  const gemm::Target target = gemm::target_of(device);
  Offer offer{.refusal = fmt::format("it has no {} kernel for this problem on {}", name_of(problem.type),
                                     name_of(device.runtime))};
  for (const ProfileKernel& kernel : profile.kernels) {
    if (kernel.type != name_of(problem.type) || !kernel.serves(device.runtime)) continue;
    Option option{.tuning = kernel.tuning};
    try {
      option.config = gemm::parse_config(kernel.parameters);
      gemm::check(option.config, problem.type, target);
    } catch (const gemm::Rejection& rejection) {
      offer.refusal = rejection.what();
      continue;
    }
    option.cost = weighed_cost(option, problem, target);
    if (!offer.best || option.cost < offer.best->cost) offer.best = std::move(option);
  }
  return offer;
}

std::string provenance(const Option& option, const DeviceInfo& device, ProfileLevel level) {
  if (!option.tuning) return "reasoned from hardware limits, never measured";
  const Tuning& tuning = *option.tuning;
  const bool own = level == ProfileLevel::device;
  std::string text = own ? fmt::format("tuned at {} {}", to_string(tuning.shape), tuning.transposes)
                         : "measured on " + tuning.device;
  if (tuning.generator != gemm::generator_version) {
    text += fmt::format("; stale: from generator {}, now {}", tuning.generator, gemm::generator_version);
  } else if (own && !device.driver.empty() && tuning.driver != device.driver) {
    text += fmt::format("; stale: from driver {}, now {}", tuning.driver, device.driver);
  }
  return text;
}

Choice chosen(const Profile& profile, const Option& option, const DeviceInfo& device, ProfileLevel level,
              std::vector<std::string> reasons) {
  reasons.push_back(provenance(option, device, level));
  return {option.config, {profile.name, level, fmt::to_string(fmt::join(reasons, "; "))}};
}

std::string global_profile_name(DeviceType type) { return fmt::format("global-{}", name_of(type)); }

std::optional<Profile> architecture_profile(const DeviceInfo& device) {
  const Architecture architecture = identify(device).architecture;
  if (architecture == Architecture::unknown) return std::nullopt;
  if (architecture != Architecture::cpu) return profile_named(std::string(name_of(architecture)));
  if (device.float_vector_width < 8) return std::nullopt;
  return profile_named(device.float_vector_width >= 16 ? "avx512" : "avx2");
}

/// What was fastest on one problem says little of another class, or of sizes far from its own.
bool covers(const Tuning& tuning, const DeviceInfo& device, const gemm::Problem& problem) {
  const auto near = [](std::int64_t a, std::int64_t b) { return std::max(a, b) / 4 <= std::min(a, b); };
  return (tuning.platform == device.platform || tuning.platform.empty() || device.platform.empty()) &&
         tuning.transposes == gemm::transposes_of(problem) &&
         gemm::classify(tuning.shape) == gemm::classify(gemm::shape_of(problem)) &&
         near(tuning.shape.m, problem.m) && near(tuning.shape.n, problem.n) &&
         near(tuning.shape.k, problem.k);
}

Choice global_choice(DeviceType kind, const DeviceInfo& device, const gemm::Problem& problem,
                     std::vector<std::string> reasons) {
  const Profile global = *profile_named(global_profile_name(kind));
  const Offer offer = best_of(global, device, problem);
  if (offer.best) return chosen(global, *offer.best, device, ProfileLevel::global, reasons);
  reasons.push_back(fmt::format("{} does not fit: {}", global.name, offer.refusal));
  return {std::nullopt, {global.name, ProfileLevel::global, fmt::to_string(fmt::join(reasons, "; "))}};
}

/// The choice with no regard to the device's own profile.
Choice fall_back(const DeviceInfo& device, const gemm::Problem& problem, std::vector<std::string> reasons) {
  if (const auto profile = architecture_profile(device)) {
    const Offer offer = best_of(*profile, device, problem);
    if (offer.best) return chosen(*profile, *offer.best, device, ProfileLevel::architecture, reasons);
    reasons.push_back(fmt::format("{} does not fit: {}", profile->name, offer.refusal));
  } else {
    reasons.emplace_back(device.type == DeviceType::cpu ? "its vectors are unknown or under 256 bits"
                                                        : "its architecture is unknown or has no profile");
  }
  return global_choice(device.type, device, problem, reasons);
}

/// Tuning is better evidence than the model. So the model only asks whether this shape suits the tuned tile
/// much less than the shape that it was tuned on, each against what the device would otherwise get.
bool wasted_here(const Option& own, const DeviceInfo& device, const gemm::Problem& problem) {
  constexpr double doubt = 1.1;
  const gemm::Target target = gemm::target_of(device);
  const auto handicap = [&](const gemm::Problem& on) {
    const Choice other = fall_back(device, on, {});
    return other.config ? gemm::cost(own.config, on, target) / gemm::cost(*other.config, on, target) : 0;
  };
  return own.tuning &&
         handicap(problem) > doubt * std::max(1.0, handicap(gemm::problem_of(problem.type, own.tuning->shape,
                                                                             own.tuning->transposes, {})));
}

}  // namespace

std::string device_profile_name(const DeviceInfo& device) { return "device-" + normalized_name(device); }

Choice choose_kernel(const DeviceInfo& device, const gemm::Problem& problem) {
  std::optional<Profile> own;
  try {
    own = profile_named(device_profile_name(device));
  } catch (const InputError& damage) {
    return fall_back(device, problem,
                     {fmt::format("mend or delete the device's profile: {}", damage.what())});
  }
  if (!own) return fall_back(device, problem, {"the device is not tuned"});

  std::erase_if(own->kernels, [&](const ProfileKernel& kernel) {
    return kernel.tuning && !covers(*kernel.tuning, device, problem);
  });
  if (own->kernels.empty())
    return fall_back(device, problem, {"the device is not tuned for problems like this"});
  const Offer offer = best_of(*own, device, problem);
  if (!offer.best)
    return fall_back(device, problem, {"the device's profile does not serve: " + offer.refusal});
  if (wasted_here(*offer.best, device, problem))
    return fall_back(device, problem, {"the device's tuned tile suits this shape less"});
  return chosen(*own, *offer.best, device, ProfileLevel::device, {});
}

Choice choose_kernel(const DeviceInfo& device, const gemm::Problem& problem, const Profile& requested) {
  const Offer offer = best_of(requested, device, problem);
  if (offer.best) return chosen(requested, *offer.best, device, ProfileLevel::requested, {});
  return {std::nullopt,
          {requested.name, ProfileLevel::requested,
           fmt::format("{} does not fit: {}", requested.name, offer.refusal)}};
}

Choice choose_instead(const DeviceInfo& device, const gemm::Problem& problem, const ProfileUse& before,
                      const std::string& refusal) {
  // The rest of a compiler's log would drown the reason.
  const std::vector reasons{before.reason, fmt::format("the driver refused the kernel from {}: {}",
                                                       before.name, refusal.substr(0, refusal.find('\n')))};
  if (before.level == ProfileLevel::device) return fall_back(device, problem, reasons);
  if (before.level == ProfileLevel::architecture) return global_choice(device.type, device, problem, reasons);
  if (before.level == ProfileLevel::global && before.name != global_profile_name(DeviceType::accelerator)) {
    return global_choice(DeviceType::accelerator, device, problem, reasons);
  }
  return {std::nullopt, {before.name, before.level, fmt::to_string(fmt::join(reasons, "; "))}};
}

Profile requested_profile(const std::string& name_or_file, DeviceType type) {
  const std::filesystem::path path(name_or_file);
  if (!path.has_parent_path() && !path.has_extension()) {
    const std::string name = boost::algorithm::to_lower_copy(name_or_file, std::locale::classic());
    if (auto profile = profile_named(name == "global" ? global_profile_name(type) : name)) return *profile;
    if (std::error_code unreachable; !exists(path, unreachable)) {
      std::vector<std::string_view> names{"global"};
      for (const Profile& profile : built_in_profiles()) names.emplace_back(profile.name);
      throw InputError(fmt::format("there is no profile or file named '{}'; the built-in profiles are {}",
                                   name_or_file, fmt::join(names, ", ")));
    }
  }
  return read_profile(path);
}

}  // namespace flopsmith
