# shellcheck shell=bash
# The program lists the words itself.
_truetick() {
    local line=${COMP_LINE:0:COMP_POINT} words word
    # Not COMP_WORDS, which is also split at = and :. Bash replaces only $2, the part after those.
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=('')
    local kept=${words[-1]%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        if [[ $word == :files ]]; then
            compopt -o filenames
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
        else
            [[ $word == *= ]] && compopt -o nospace
            COMPREPLY+=("${word#"$kept"}")
        fi
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
}

complete -o default -F _truetick truetick
