#include "kernels/translate/translate.hpp"

#include "bench/cli/commands.hpp"
#include "results/error.hpp"
#include "results/files.hpp"

namespace flopsmith::cli {
namespace {

constexpr std::size_t largest_source_bytes = std::size_t{16} << 20;

ExitCode translate(const Arguments& arguments) {
  const std::string& file = arguments.at("FILE").text();
  try {
    const Translation translation = translate_to_cuda(read_file(file, largest_source_bytes));
    print(translation.cuda);
    if (!translation.contract) tell_user("The source turns FP_CONTRACT off: compile with --fmad=false.");
  } catch (const TranslationError& error) {
    throw InputError(file + ", " + error.what());
  }
  return ExitCode::ok;
}

}  // namespace

Command translate_command() {
  return {"translate",
          "OpenCL C as CUDA, on stdout",
          {{"FILE", Takes::value, "", "An OpenCL C file"}},
          translate};
}

}  // namespace flopsmith::cli
