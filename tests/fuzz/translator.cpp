#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdint>

#include "kernels/translate/translate.hpp"
#include "tests/fuzz/require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using flopsmith::fuzz::require;
  std::string source(data, data + size);
  try {
    const std::string cuda = flopsmith::translate_to_cuda(source).cuda;
    const auto start = cuda.find("\n#line 1 \"source.cl\"\n") + 1;
    const auto program = cuda.substr(start, cuda.rfind("\n}  // namespace program") - start);
    boost::replace_all(source, "\r\n", "\n");
    std::ranges::replace(source, '\r', '\n');
    const auto added = std::ranges::count(program, '\n') - std::ranges::count(source, '\n');
    require(added == 1 || added == 2, "lines keep their numbers");  // The #line, and the last line's end.
  } catch (const flopsmith::TranslationError& error) {
    require(std::string_view(error.what()).starts_with("line "), "a refusal names its line");
  }
  return 0;
}
