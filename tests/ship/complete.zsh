# usage: zsh -f complete.zsh FOLDER LINE
# Prints what a tab after LINE offers, with the completions in FOLDER. Zsh completes only on a terminal.
zmodload zsh/zpty
offers=$(mktemp)
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -D -u"
# A call with -O, -A or -D only asks, and offers nothing.
zpty -w shell 'compadd() { local -a found; ((${@[(I)-[OAD]]})) || builtin compadd -O found "$@"; print -rl -- $found >> '$offers'; builtin compadd "$@" }'
zpty -w shell 'comppostfuncs=(exit)'
zpty -w -n shell "$2"$'\t'
zpty -r shell > /dev/null
grep . $offers
rm $offers
