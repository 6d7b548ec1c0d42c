#include "bench/cli/setting_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <functional>
#include <limits>

#include "bench/peers/peer.hpp"
#include "kernels/sat/sat.hpp"
#include "results/error.hpp"
#include "results/shape.hpp"

namespace flopsmith::cli {
namespace {

constexpr std::int64_t largest_count = std::numeric_limits<std::int32_t>::max();

constexpr const char* argument_help = R"(One word for each of the kernel's parameters, in order:
  in:COUNT  out:COUNT  inout:COUNT  scratch:COUNT   a buffer
  local:COUNT                                       local memory
  2.5  N  1,0,0,1                                   a scalar or vector
Types come from the kernel, or are stated: in:float4:N, uint:7.
A buffer may end in :FILL, which is random (the default), LOW..HIGH,
zeros, a value, index or an expression of it, or @FILE in binary)";

struct SettingOption {
  Option option;
  std::vector<std::string> suites;  ///< Those that take it. Empty means all.
  void (*apply)(Settings&, const Values&);
};

void set_devices(Settings& settings, const Values& values) {
  settings.devices.clear();
  for (const std::string& word : values.words) {
    // A name may hold a comma, so only a list of indices is split.
    const bool indices = word.find_first_not_of("0123456789, ") == std::string::npos;
    for (const std::string& item : indices ? Values{values.option, {word}}.items() : std::vector{word}) {
      add_once(settings.devices, boost::trim_copy(item));
    }
  }
}

void set_types(Settings& settings, const Values& values) { settings.types = values.choices(type_names()); }

void set_widths(Settings& settings, const Values& values) {
  settings.peak.widths.clear();
  for (const auto& width : values.choices({"1", "2", "4", "8", "16"})) {
    settings.peak.widths.push_back(std::stoi(width));
  }
}

void set_chains(Settings& settings, const Values& values) {
  const std::vector<int> chains = values.whole_numbers(1, 64);
  if (std::ranges::count(settings.suites, "ilp") > 0) settings.ilp.chains = chains;
  if (settings.suites != std::vector<std::string>{"ilp"}) settings.peak.chains = chains;
}

/// Where both suites run, as in `bench all`, it is the peak's.
void set_block_size(Settings& settings, const Values& values) {
  const auto runs = [&](const char* suite) { return std::ranges::count(settings.suites, suite) > 0; };
  (runs("sat") && !runs("peak") ? settings.sat.block_size : settings.peak.block_size) =
      values.whole_number(1, largest_count);
}

void set_shapes(Settings& settings, const Values& values) {
  settings.gemm.shapes.clear();
  for (const std::string& word : values.words) add_once(settings.gemm.shapes, parse_shape(word));
}

void set_profiles(Settings& settings, const Values& values) {
  const auto is_file = [](const std::string& text) {
    std::error_code absent;
    return std::filesystem::is_regular_file(text, absent);
  };
  settings.gemm.profiles.clear();
  for (const std::string& word : values.words) {
    for (const std::string& item :
         is_file(word) ? std::vector{word} : Values{values.option, {word}}.items()) {
      const bool path = is_file(item) || item.find_first_of("./") != std::string::npos;
      add_once(settings.gemm.profiles, path ? item : boost::to_lower_copy(item));
    }
  }
}

// clang-format off
std::vector<SettingOption> suite_options() {
  return {
    {{"--device", Takes::value, "INDEX|TEXT", "A device's index, or a part of its name; may be repeated"}, {},
     set_devices},
    {{"--runtime", Takes::value, "opencl|cuda", "Only the devices of this runtime"}, {},
     [](Settings& s, const Values& v) { s.runtime = enum_named<Runtime>(v.choice({"opencl", "cuda"})); }},
    {{"--type", Takes::list, "LIST", fmt::format("Of {}", fmt::join(type_names(), ", "))},
     {"peak", "tensor", "gemm", "ilp", "memory", "tune"},
     set_types},
    {{"--type", Takes::list, "LIST", "Has no effect on this suite"}, {"sat", "transfer", "latency", "overlap", "compile"},
     set_types},
    {{"--quick", Takes::nothing, "", "Less time for each case, with the same checks"}, {},
     [](Settings& s, const Values&) { s.quick = true; }},
    {timeout_option(), {},
     [](Settings& s, const Values& v) { s.timeout_seconds = v.seconds(); }},
    {{"--sustain", Takes::value, "SECONDS", "Also keep each of the fastest kernels running for that long"},
     {"peak", "tensor", "gemm"},
     [](Settings& s, const Values& v) { s.sustain_seconds = v.seconds(); }},

    {{"--width", Takes::list, "LIST", "Vector widths, of 1, 2, 4, 8, 16"}, {"peak"},
     set_widths},
    {{"--chains", Takes::list, "LIST", "Independent FMA chains in a work-item, from 1 to 64"}, {"peak", "ilp"},
     set_chains},
    {{"--threads", Takes::list, "LIST", "Work-items on each compute unit, in the ilp suite"}, {"ilp"},
     [](Settings& s, const Values& v) { s.ilp.threads = v.whole_numbers(1, 16384); }},
    {{"--blocks", Takes::value, "N", "Work-groups in a peak launch"}, {"peak"},
     [](Settings& s, const Values& v) { s.peak.blocks = v.whole_number(1, largest_count); }},
    {{"--block-size", Takes::value, "N", "Work-items in each of them"}, {"peak"},
     set_block_size},
    {{"--iterations", Takes::value, "N", "Iterations of a peak kernel's loop"}, {"peak"},
     [](Settings& s, const Values& v) { s.peak.iterations = v.whole_number(1, largest_count); }},

    {{"--size", Takes::value, "N", "The side of the summed-area table's matrix"}, {"sat"},
     [](Settings& s, const Values& v) { s.sat.size = v.whole_number(1, sat::max_size); }},
    {{"--block-size", Takes::value, "N", "Work-items in each of its work-groups"}, {"sat"},
     set_block_size},

    {{"--shape", Takes::value, "MxNxK", "A GEMM shape, or one size for a cube; may be repeated"}, {"gemm", "tune"},
     set_shapes},
    {{"--trans", Takes::list, "LIST", "Transposes of A and B, of NN, NT, TN, TT"}, {"gemm", "tune"},
     [](Settings& s, const Values& v) {
       s.gemm.transposes = v.choices({all_transposes.begin(), all_transposes.end()});
     }},
    {{"--alpha", Takes::value, "X", "In C = alpha A B + beta C (default 1)"}, {"gemm"},
     [](Settings& s, const Values& v) { s.gemm.alpha = v.finite_number(); }},
    {{"--beta", Takes::value, "X", "In C = alpha A B + beta C (default 0)"}, {"gemm"},
     [](Settings& s, const Values& v) { s.gemm.beta = v.finite_number(); }},
    {{"--profile", Takes::list, "NAME|FILE", "Profiles to run in place of the device's own"}, {"gemm"},
     set_profiles},
    {{"--vs", Takes::list, "LIST", fmt::format("Libraries to time as well, of {}", fmt::join(peer_names(), ", "))},
     {"gemm"},
     [](Settings& s, const Values& v) { s.gemm.peers = v.choices(peer_names()); }},
    {{"--sweep", Takes::nothing, "", "GEMM speed against size"}, {"gemm"},
     [](Settings& s, const Values&) { s.gemm.sweep = true; }},

    {{"--profile", Takes::value, "NAME|FILE", "The profile to start from"}, {"tune"},
     set_profiles},
    {{"--budget", Takes::value, "SECONDS",
      fmt::format("How long to search (default {:g})", TuneSettings{}.budget_seconds)}, {"tune"},
     [](Settings& s, const Values& v) { s.tune.budget_seconds = v.seconds(); }},
    {{"--all-classes", Takes::nothing, "", "Tune every class of shape"}, {"tune"},
     [](Settings& s, const Values&) { s.tune.all_classes = true; }},
  };
}

std::vector<SettingOption> kernel_options() {
  return {
    {{"FILE", Takes::value, "", "An OpenCL C file. For example:\n"
      "  bench kernel saxpy.cl -D N=16777216 --arg inout:N in:N 2.5 --global N --flops 2*N"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.file = v.text(); }},
    {{"--entry", Takes::value, "NAME", "The kernel to run, if the file has several"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.entry = boost::trim_copy(v.text()); }},
    {{"--arg", Takes::list, "ARG...", argument_help}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.arguments = v.words; }},
    {{"--global", Takes::value, "X[,Y[,Z]]", "Work-items in all. Like any number here, each may be an expression\n"
      "of macros, such as N/4, 2^20 or round_up(N,256)"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.global_size = boost::trim_copy(v.text()); }},
    {{"--local", Takes::value, "X[,Y[,Z]]", "Work-items in a group (default: those required, or up to 256)"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.local_size = boost::trim_copy(v.text()); }},
    {{"-D", Takes::value, "NAME[=A[,B...]]", "Defines a macro; may be repeated. Every combination of values is run"},
     {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.defines = v.words; }},
    {{"--flops", Takes::value, "COUNT", "FLOP in a launch, for a result in GFLOP/s on the roofline"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.flops = v.text(); }},
    {{"--type", Takes::list, "TYPE", "Whose peak is the roof of --flops (default: double if a buffer is, else float)"},
     {"kernel"},
     set_types},
    {{"--bytes", Takes::value, "COUNT|buffers", "Bytes that a launch reads and writes (default: the buffers' sizes).\n"
      "Without --flops it gives GB/s; with neither, the result is in us"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.bytes = v.text(); }},
    {{"--reference", Takes::value, "KERNEL", "NAME, FILE or FILE:NAME of a kernel that gives the right output; add\n"
      "@X[,Y[,Z]] for a global size of its own (default: runtimes must agree)"}, {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.reference = v.text(); }},
    {{"--tolerance", Takes::value, "X", "Relative error allowed (default: float 1e-4, double 1e-12, half 1e-2)"},
     {"kernel"},
     [](Settings& s, const Values& v) { s.kernel.tolerance = v.finite_number(); }},
  };
}
// clang-format on

const std::vector<SettingOption>& table() {
  static const std::vector<SettingOption> options = [] {
    std::vector<SettingOption> all = suite_options();
    std::ranges::move(kernel_options(), std::back_inserter(all));
    return all;
  }();
  return options;
}

/// Of the entries with one name, the first.
std::vector<Option> options_where(const std::function<bool(const SettingOption&)>& wanted) {
  std::vector<Option> options;
  for (const SettingOption& entry : table()) {
    if (wanted(entry) && std::ranges::count(options, entry.option.name, &Option::name) == 0)
      options.push_back(entry.option);
  }
  return options;
}

}  // namespace

std::vector<std::string> type_names() {
  return {"float", "double", "half", "bfloat16", "tf32", "fp8", "int8"};
}

std::vector<std::string> peer_names() {
  std::vector<std::string> names;
  for (const PeerEntry& peer : known_peers()) add_once(names, std::string(peer.name));
  return names;
}

Option timeout_option() {
  return {
      "--timeout", Takes::value, "SECONDS",
      fmt::format("How long a driver may go without progress (default {:g})", Settings{}.timeout_seconds)};
}

std::vector<Option> setting_options(const std::vector<std::string>& suites) {
  return options_where([&](const SettingOption& entry) {
    return entry.suites.empty() || std::ranges::find_first_of(entry.suites, suites) != entry.suites.end();
  });
}

std::vector<Option> setting_options_named(const std::vector<std::string>& names) {
  return options_where(
      [&](const SettingOption& entry) { return std::ranges::count(names, entry.option.name) > 0; });
}

void check_options_apply(const std::vector<std::string>& suites, const Arguments& arguments) {
  const std::vector<Option> taken = setting_options(suites);
  for (const SettingOption& entry : table()) {
    const std::string& name = entry.option.name;
    if (!arguments.contains(name) || std::ranges::count(taken, name, &Option::name) > 0) continue;
    throw InputError(fmt::format("{} has no effect on {}. It is an option of {}", name,
                                 fmt::join(suites, " or "), fmt::join(entry.suites, ", ")));
  }
}

Settings with_options(Settings settings, const Arguments& arguments) {
  for (const SettingOption& entry : table()) {
    if (const auto given = arguments.find(entry.option.name); given != arguments.end()) {
      entry.apply(settings, given->second);
    }
  }
  return settings;
}

}  // namespace flopsmith::cli
