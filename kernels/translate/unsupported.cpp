#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "kernels/translate/passes.hpp"
#include "kernels/translate/prelude.hpp"

namespace flopsmith::translate {
namespace {

struct Family {
  std::string_view description;
  std::string_view words;
};

constexpr std::array keywords{
    Family{"images",
           "image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image2d_depth_t "
           "image2d_array_depth_t image3d_t __read_only read_only __write_only write_only __read_write"},
    Family{"samplers", "sampler_t"},
    Family{"pipes", "reserve_id_t"},
    Family{"queues on the device", "clk_event_t queue_t ndrange_t"},
    Family{"atomic types",
           "atomic_int atomic_uint atomic_long atomic_ulong atomic_float atomic_double atomic_flag"},
    Family{"the generic address space", "__generic"},
    Family{"a name that the translator keeps for itself", "opencl_mask opencl_local_memory opencl_struct"},
};

// OpenCL's functions. Whichever of them the prelude defines is accepted. CUDA has functions of its own
// under many of these names, so the compiler cannot be left to refuse the rest.
constexpr std::string_view functions =
    "enqueue_kernel get_enqueued_local_size get_fence get_max_sub_group_size get_num_sub_groups get_work_dim "
    "read_pipe to_global to_local to_private vec_step write_pipe";

constexpr std::array<std::string_view, 18> function_prefixes{
    "as_",          "async_work_group_", "atom_",      "atomic_",     "convert_",
    "get_image_",   "get_sub_group_",    "half_",      "intel_sub_",  "native_",
    "read_image",   "sub_group_",        "vload_half", "vloada_half", "vstore_half",
    "vstorea_half", "work_group_",       "write_image"};

bool is_built_in(const Token& token) {
  if (token.is("work_group_size_hint")) return false;  // An attribute.
  return token.is(functions) || std::ranges::any_of(function_prefixes, [&](std::string_view p) {
           return token.text.starts_with(p);
         });
}

/// Names that the source gives a meaning of its own: macros, functions, and what it passes to macros.
Words own_names(const Unit& unit, const Names& names) {
  Words own = names.macros;
  for (const Token* token : unit.code) {
    const bool declared = !*token->parent && !token->in_macro;
    const bool defined = token->next->is("(") && token->next->skip()->is("{");
    const bool passed = names.function_macros.contains(token->parent->previous->text) &&
                        !*token->parent->parent && !token->in_macro;
    if (token->is_word() && (declared || defined || passed)) own.insert(token->text);
  }
  return own;
}

/// CUDA's printf knows no `%v4f`.
void refuse_vector_format(const Token& first) {
  for (const Token* token = &first; token->kind == Kind::quoted; token = token->next) {
    const std::string& format = token->text;
    for (auto at = format.find('%'); at != std::string::npos; at = format.find('%', at + 1)) {
      at = format.find_first_not_of("-+ #.0123456789", at + 1);
      if (format[at] == 'v') refuse(token->line, "printf of a vector is not supported: print each component");
    }
  }
}

}  // namespace

void refuse_unsupported(const Unit& unit, const Names& names) {
  const Words own = own_names(unit, names);
  for (const Token* token : unit.code) {
    if (token->guarded || token->parameter || token->pasted() || token->kind == Kind::quoted) continue;
    const auto refuse_as = [token](std::string_view description) {
      refuse(token->line, fmt::format("'{}' is not supported ({})", token->text, description));
    };
    if (!token->is_word()) continue;
    for (const Family& family : keywords) {
      if (token->is(family.words)) refuse_as(family.description);
    }
    if (token->is("pipe") && token->next->is_word()) refuse_as("pipes");
    if (token->is("printf")) refuse_vector_format(*token->next->next);
    if (token->is("long") && token->next->is("double")) refuse_as("long double");
    if (token->next->is("(") && is_built_in(*token) && !own.contains(token->text) &&
        !in_prelude(token->text)) {
      refuse_as("a built-in function outside the translated subset");
    }
  }
}

}  // namespace flopsmith::translate
