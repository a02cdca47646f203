#compdef truetick
# The program lists the words itself.

local line word result=1
local -a whole unfinished
for line in ${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    word=${line%%$'\t'*}
    case $word in
    :files) _files && result=0 ;;
    *=) unfinished+=($word) ;;
    *) whole+=("${word//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}") ;;
    esac
done
_describe truetick whole -- unfinished -S '' && result=0
return result
