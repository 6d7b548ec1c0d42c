#compdef bench
# Completion for Flopsmith's bench, written by `bench completion zsh`.
_bench() {
@TABLES@
  local before=${words[CURRENT - 1]} command=bench each
  local -a choices
  for each in "${(@)words[2,CURRENT-1]}"; do
    if [[ -n $each && $'\n'${commands[$command]-} == *$'\n'"$each:"* ]]; then command+=" $each"; fi
  done
  if compset -P 1 '--*='; then before=${IPREFIX%=}; fi

  if [[ $PREFIX == -* ]]; then
    choices=(${(f)options_of[$command]})
  else
    choices=(${(f)${values[$command $before]-${commands[$command]-}}})
  fi
  _describe bench choices || _files
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _bench "$@"; else compdef _bench bench; fi
