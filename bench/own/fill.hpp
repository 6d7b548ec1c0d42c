#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "bench/own/element.hpp"
#include "bench/own/preprocessor.hpp"
#include "kernels/job.hpp"

namespace flopsmith::own {

/// What a buffer holds before each launch.
struct Fill {
  std::function<void(std::span<std::byte>)> write;
  std::string stamp;  ///< Of a file: changes when it does.
};

/// From "random", "LOW..HIGH", "zeros", "@FILE", a value, or an expression of `index`. Random numbers depend
/// only on `stream`. Throws InputError.
Fill fill_from(const std::string& text, Element element, std::size_t count, std::uint32_t stream,
               const Macros& macros);

/// One element, from a number for each lane or from one for all. Throws InputError.
ValueBytes value_from(const std::string& text, Element element, const Macros& macros);

}  // namespace flopsmith::own
