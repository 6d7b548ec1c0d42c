# Completion for Flopsmith's bench, written by `bench completion bash`.
_bench() {
@TABLES@
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=bench each choices
  # Bash makes a word of the sign in --runtime=cuda.
  if [[ $word == = ]]; then word=''; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -n $each && $'\n'${commands[$command]-} == *$'\n'"$each:"* ]]; then command+=" $each"; fi
  done

  if [[ $word == -* ]]; then
    choices=${options_of[$command]-}
  else
    choices=${values[$command $before]-${commands[$command]-}}
  fi
  COMPREPLY=()
  while IFS=: read -r each _; do
    if [[ -n $each && $each == "$word"* ]]; then COMPREPLY+=("$each"); fi
  done <<<"$choices"
}
complete -o default -F _bench bench
