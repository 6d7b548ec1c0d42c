#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/own/arguments.hpp"
#include "bench/own/sweep.hpp"
#include "results/settings.hpp"

namespace flopsmith::own {

/// One of the user's kernels, ready to be built and launched.
struct Kernel {
  std::string defines;
  std::shared_ptr<const std::string> text;
  Launch launch;

  [[nodiscard]] Source source() const { return {defines + *text}; }
};

/// The user's request, with one value for each macro.
struct Variant {
  Kernel kernel;
  std::optional<Kernel> reference;
  std::vector<GlobalBuffer> buffers;
  std::optional<double> flops;
  std::optional<double> bytes;  ///< As given. The default is `buffer_traffic`.
  std::optional<double> tolerance;

  /// The bytes moved if each input is read once and each output is written once.
  [[nodiscard]] double buffer_traffic() const;
};

/// The files and options of a `bench kernel` command. Everything here throws InputError.
class Request {
 public:
  explicit Request(const KernelSettings& settings);

  [[nodiscard]] const std::vector<Combination>& combinations() const { return sweep_.combinations; }
  /// A local size that is left open is at most `largest_block`.
  [[nodiscard]] Variant variant(const Combination& combination, std::size_t largest_block) const;
  [[nodiscard]] Source source(const Combination& combination) const { return {combination.defines + *text_}; }
  /// Changes with the kernel's and the reference's files, and with what they include.
  [[nodiscard]] std::string fingerprint() const;

 private:
  void read_reference();
  void check_sweep() const;

  KernelSettings settings_;
  Sweep sweep_;
  std::shared_ptr<const std::string> text_;
  std::shared_ptr<const std::string> reference_text_;  ///< Null without one; `text_` in the same file.
  std::string reference_file_;
  std::string reference_entry_;
  std::string reference_global_size_;
};

}  // namespace flopsmith::own
