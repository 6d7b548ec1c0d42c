#include "bench/cli/command.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void tell_user(std::string_view text) { std::fputs((printable_lines(text) + '\n').c_str(), stderr); }

}  // namespace flopsmith::cli
