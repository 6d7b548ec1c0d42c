#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/own/element.hpp"
#include "bench/own/preprocessor.hpp"

namespace flopsmith::own {

enum class Space { value, global, constant, local };

struct Parameter {
  std::string name;
  std::string declaration;  ///< For messages.
  Space space = Space::value;
  bool read_only = false;
  std::optional<Element> element;  ///< The value's type, or what it points to. Absent for such as a struct.
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  std::string required_size;  ///< What `reqd_work_group_size` holds, or nothing.
};

/// The kernels that the source defines. Throws InputError with the file and line.
std::vector<Signature> signatures_in(const Preprocessed& source);

bool is_identifier(std::string_view word);

}  // namespace flopsmith::own
