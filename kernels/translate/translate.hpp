#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace flopsmith {

struct Translation {
  /// CUDA C++ that needs no header. Each kernel is `extern "C"`, under its OpenCL name. A `__local` pointer
  /// parameter becomes an `unsigned` byte offset into the launch's dynamic shared memory.
  std::string cuda;
  /// False after `#pragma OPENCL FP_CONTRACT OFF`: compile with `--fmad=false`.
  bool contract = true;
};

/// The source is outside the supported subset. The message starts with "line N: ", or after a `#line` that
/// names a file with "line N of FILE: ".
class TranslationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

Translation translate_to_cuda(std::string_view opencl);

}  // namespace flopsmith
