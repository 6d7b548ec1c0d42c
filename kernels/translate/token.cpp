#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

bool listed(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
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
