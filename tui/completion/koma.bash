# Completion for koma. The commands, their options and the bundled maps come from its --help.
# shellcheck shell=bash

# Usage: _koma_wanted PREVIOUS_WORD, with a command's help as input. Prints what comes next: an
# option and its value, as in "--from REPLAY", or else the command's operand, as in "MAP".
_koma_wanted() {
    awk -v previous="$1" '
        NR == 1 { wanted = $NF; gsub(/[^A-Z]/, "", wanted) }
        /^  -/ {
            name = $1 ~ /,$/ ? 2 : 1
            if (($name == previous || $1 == previous ",") && $(name + 1) ~ /^[A-Z][A-Z=]*$/)
                wanted = $name " " $(name + 1)
        }
        END { print wanted }'
}

_koma() {
    local koma=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} words='' files='' help
    # Bash splits --colors=16 into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $command != -* ]] || command=play
    help=$("$koma" "$command" --help 2>/dev/null)

    if [[ $word == -* ]]; then
        words=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
        ((COMP_CWORD > 1)) || words+=' --version'
    elif ((COMP_CWORD == 1)); then
        words=$("$koma" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    else
        case $(_koma_wanted "$previous" <<<"$help") in
        --output* | *FILE) files='*' ;;
        --format*) words='text tap' ;;
        --colors*) words='0 16 256 true' ;;
        --keys*) words='default diamond azerty dvorak' ;;
        --room*) words=$("$koma" rooms 2>/dev/null | sed -n 's/^\([[:alnum:]_.-]*\): .*/\1/p') ;;
        *REPLAY) files='*.replay' ;;
        *MAP)
            files='*.map'
            words=$("$koma" --help | sed -n 's/^Bundled [a-z]*://p')
            ;;
        esac
    fi

    COMPREPLY=()
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$match")
    done < <(
        compgen -W "$words" -- "$word"
        [[ -z $files ]] || compgen -o plusdirs -f -X "!$files" -- "$word"
    )
}

complete -o filenames -F _koma koma
