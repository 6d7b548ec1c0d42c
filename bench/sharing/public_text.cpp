#include "bench/sharing/public_text.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "results/report/phrases.hpp"
#include "results/text.hpp"

namespace flopsmith::sharing {
namespace {

constexpr std::size_t max_bytes = 1000;
constexpr auto npos = std::string_view::npos;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }
bool is_hex(char letter) { return is_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'f'); }

/// In `shape`, 'x' stands for a hexadecimal digit.
bool has_shape(std::string_view word, std::string_view shape) {
  const auto fits = [](char letter, char wanted) {
    return wanted == 'x' ? is_hex(letter) : letter == wanted;
  };
  return word.size() >= shape.size() &&
         std::search(word.begin(), word.end(), shape.begin(), shape.end(), fits) != word.end();
}

bool looks_private(std::string_view word) {
  for (std::size_t i = 0; i + 1 < word.size(); ++i) {
    // "GFLOP/s", "RX 470/480" and "@2.4GHz" are none of these.
    const bool starts_path = word[i] == '/' && (i == 0 || !(is_letter(word[i - 1]) || is_digit(word[i - 1])));
    if (starts_path || word[i] == '\\' || (word[i] == '@' && is_letter(word[i + 1]))) return true;
  }
  return has_shape(word, "xxxxxxxx-xxxx-xxxx") || has_shape(word, "xxxx:xx:xx.x") ||
         has_shape(word, "xxxxxxxxxxxxxxxxxxxxxxxx");
}

}  // namespace

std::string public_text(std::string_view text) {
  const bool plain = std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
  const std::string line = plain ? std::string(text) : printable(text);
  std::string kept;
  for (std::size_t start = line.find_first_not_of(' '); start != npos;) {
    const std::size_t end = line.find(' ', start);
    const std::string_view word = std::string_view(line).substr(start, end - start);
    if (kept.size() + word.size() >= max_bytes) break;
    if (!looks_private(word)) (kept.empty() ? kept : kept += ' ') += word;
    start = line.find_first_not_of(' ', end);
  }
  return kept;
}

std::string public_name(std::string name) {
  // "AMD Radeon RX 580 (polaris10, LLVM 15.0.6, DRM 3.49, 6.1.0-custom)"
  if (const std::size_t drm = name.find("DRM "); drm != npos) {
    const std::size_t release = name.find_first_of(",/", drm);
    const std::size_t close = name.find(')', drm);
    if (release < close) name.erase(release, close - release);
  }
  return public_text(name);
}

std::string public_system(const std::string& system) {
  constexpr auto known =
      std::to_array<std::string_view>({"Linux", "Darwin", "FreeBSD", "Windows", "x86_64", "i686", "aarch64",
                                       "arm64", "armv7l", "ppc64le", "riscv64", "s390x"});
  std::vector<std::string> kept;
  std::istringstream words(system);
  for (std::string word; kept.size() < 3 && words >> word;) {
    if (kept.size() == 1 && is_digit(word.front())) {
      word = word.substr(0, std::min<std::size_t>(word.find_first_not_of("0123456789."), 8));
      kept.push_back(word.substr(0, word.find('.', word.find('.') + 1)));
    } else if (std::ranges::count(known, word) > 0) {
      kept.push_back(word);
    }
  }
  return report::listed(kept, " ");
}

}  // namespace flopsmith::sharing
