#include "bench/own/preprocessor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/wave/cpp_context.hpp>
#include <boost/wave/cpp_exceptions.hpp>
#include <boost/wave/cpplexer/cpp_lex_iterator.hpp>
#include <boost/wave/cpplexer/cpp_lex_token.hpp>

#include "results/error.hpp"

namespace flopsmith::own {
namespace {

namespace wave = boost::wave;

constexpr std::size_t most_expanded_tokens = 1'000'000;
constexpr int deepest_nesting = 256;  // Wave recurses for each level.

template <class Context>
std::string place_in(const Context& context) {
  return fmt::format("{}:{}", context.get_main_pos().get_file().c_str(), context.get_main_pos().get_line());
}

class Hooks : public wave::context_policies::default_preprocessing_hooks {
 public:
  /// Says whether to skip it.
  template <class Context, class Token>
  bool found_directive(const Context& /*context*/, const Token& directive) {
    return directive == wave::T_PP_PRAGMA || directive == wave::T_PP_WARNING;
  }

  template <class Context, class Tokens>
  bool found_error_directive(const Context& context, const Tokens& message) {
    throw InputError(
        fmt::format("{}: #error {}", place_in(context), wave::util::impl::as_string(message).c_str()));
  }

  template <class Context, class Tokens>
  void expanded_macro(const Context& context, const Tokens& result) {
    if (++depth_ > deepest_nesting) {
      throw InputError(fmt::format("{}: macros are nested over {} deep", place_in(context), deepest_nesting));
    }
    expanded_tokens_ += result.size() + 1;
    if (expanded_tokens_ <= most_expanded_tokens) return;
    throw InputError(fmt::format("the source's macros expand to over {} tokens", most_expanded_tokens));
  }

  template <class Context, class Tokens>
  void rescanned_macro(const Context& /*context*/, const Tokens& /*result*/) {
    --depth_;
  }

 private:
  int depth_ = 0;
  std::size_t expanded_tokens_ = 0;
};

using Token = wave::cpplexer::lex_token<>;
using Context = wave::context<std::string::const_iterator, wave::cpplexer::lex_iterator<Token>,
                              wave::iteration_context_policies::load_file_to_string, Hooks>;

bool is_blank(const Token& token) {
  return IS_CATEGORY(token, wave::WhiteSpaceTokenType) || IS_CATEGORY(token, wave::EOLTokenType) ||
         IS_CATEGORY(token, wave::EOFTokenType);
}

Macros macros_of(const Context& context) {
  Macros macros;
  for (auto name = context.macro_names_begin(); name != context.macro_names_end(); ++name) {
    bool has_parameters = false;
    bool predefined = false;
    Context::position_type position;
    std::vector<Token> parameters;
    Context::token_sequence_type body;
    context.get_macro_definition(*name, has_parameters, predefined, position, parameters, body);
    if (has_parameters || predefined) continue;
    std::string& text = macros[name->c_str()];
    for (const Token& token : body) text += is_blank(token) ? " " : token.get_value().c_str();
  }
  return macros;
}

void check_nesting(const std::string& source) {
  for (int depth = 0; const char next : source) {
    depth =
        next == ';' ? 0 : std::max(0, depth + static_cast<int>(next == '(') - static_cast<int>(next == ')'));
    if (depth > deepest_nesting)
      throw InputError(fmt::format("the source nests parentheses over {} deep", deepest_nesting));
  }
}

Preprocessed run(const std::string& source) {
  check_nesting(source);
  Context context(source.begin(), source.end());
  context.set_language(
      wave::language_support(wave::support_c99 | wave::support_option_no_character_validation));
  for (const char* macro :
       {"__OPENCL_VERSION__=120", "__OPENCL_C_VERSION__=120", "CL_VERSION_1_0=100", "CL_VERSION_1_1=110",
        "CL_VERSION_1_2=120", "CL_VERSION_2_0=200", "CL_VERSION_3_0=300", "__has_attribute(x)=0",
        "__has_builtin(x)=0", "__has_extension(x)=0", "__ENDIAN_LITTLE__=1", "true=1", "false=0",
        "cl_khr_fp64=1", "cl_khr_fp16=1"}) {
    context.add_macro_definition(std::string(macro));
  }
  Preprocessed result;
  for (const Token& token : context) {
    if (is_blank(token)) continue;
    const std::string text = token.get_value().c_str();
    if (text == "__kernel" || text == "kernel")
      result.kernel_places[result.tokens.size()] = place_in(context);
    result.tokens.push_back(text);
  }
  result.macros = macros_of(context);
  return result;
}

template <class Error>
[[noreturn]] void refuse(const Error& error, std::string_view cause) {
  throw InputError(fmt::format("{}:{}: {}", error.file_name(), error.line_no(), cause));
}

}  // namespace

Preprocessed preprocess(const std::string& source) {
  try {
    return run("#line 1 \"-D\"\n" + source + '\n');  // Only the user's -D macros precede the files.
  } catch (const wave::cpp_exception& error) {
    if (error.get_errorcode() != wave::preprocess_exception::macro_redefinition)
      refuse(error, error.description());
    // Compilers only warn, and the file's value would then silently stand in every variant.
    refuse(error, fmt::format("{0} is defined twice. If -D is to set it, put its #define under #ifndef {0}",
                              error.get_related_name()));
  } catch (const wave::cpplexer::lexing_exception& error) {
    refuse(error, error.description());
  }
}

}  // namespace flopsmith::own
