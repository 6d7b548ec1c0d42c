#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

bool listed(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = 0; at < list.size(); ++at) {
    std::size_t same = 0;
    for (; at < list.size() && same < word.size() && list[at] != ' ' && list[at] == word[same]; ++at) ++same;
    if (same == word.size() && (at == list.size() || list[at] == ' ')) return true;
    while (at < list.size() && list[at] != ' ') ++at;
  }
  return false;
}

void Token::erase() {
  cuda.clear();
  if (next->space == " ") next->space.clear();
}

std::vector<Range> split_list(const Token& open) {
  std::vector<Range> items;
  if (!*open.partner) return items;
  Token* first = open.next;
  for (Token* token = first; *token; token = token->skip()) {
    if (!token->is(",") && token != open.partner) continue;
    items.push_back({first, token});
    if (token == open.partner) break;
    first = token->next;
  }
  return items;
}

void erase(Token& first, const Token& last) {
  for (Token* token = &first; *token && token != last.next; token = token->next) token->erase();
}

std::string spell(const Token* first, const Token* end) {
  std::string text;
  for (const Token* token = first; *token && token != end; token = token->next) {
    const bool touches = token->is("* ( )") || token->previous->is("(");
    if (!text.empty() && !token->cuda.empty() && !touches) text += ' ';
    text += token->cuda;
  }
  return text;
}

void refuse(int line, std::string_view reason) { throw Refusal(line, reason); }

}  // namespace flopsmith::translate
