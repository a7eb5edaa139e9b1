# Bash completion for savelore.
#
# _savelore_words, which the build adds, prints what may follow a command, a group of commands, or
# a command's flag that has a set of values. It fails for anything else.

_savelore() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command='' word words
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        word=${command:+$command }$word
        [[ $word != *--* && $(_savelore_words "$word") ]] || break
        command=$word
    done

    # Bash splits --format=json into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    words=$(_savelore_words "$command $previous") || words=$(_savelore_words "$command")

    # An empty reply makes bash offer file names, which is what most operands are.
    COMPREPLY=()
    [[ $words != -* || $current == -* ]] || return 0
    for word in $words; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$word")
    done
}

complete -o default -F _savelore savelore
