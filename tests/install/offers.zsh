# Prints what zsh offers at the end of a command line. It completes only in a terminal, so this
# types the line and a Tab into a second zsh, whose compadd notes each match in a file.
# Usage: zsh -f offers.zsh FUNCTION_FOLDER LINE
zmodload zsh/zpty
export folder=$1 offers=$HOME/offers
: >$offers
cat >$HOME/.zshrc <<'END'
fpath=($folder $fpath)
autoload -U compinit && compinit -u
compadd() {
    local -a matches
    # With one of these options, a call only filters a list.
    if [[ -z ${(M)@:#-[ADO]} ]]; then
        builtin compadd -O matches "$@"
        (($#matches == 0)) || print -rl -- $matches >>$offers
    fi
    builtin compadd "$@"
}
comppostfuncs=(exit)
PS1='ready> '
END
ZDOTDIR=$HOME zpty shell zsh -d -i
zpty -r shell output '*ready> *'
zpty -w -n shell $2$'\t'
zpty -r shell >/dev/null
cat $offers
