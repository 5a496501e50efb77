# Completion for koma. The commands, options and bundled maps come from its --help.
# shellcheck shell=bash

_koma() {
    local koma=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} words='' files=''
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$koma" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$koma" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        case $previous:$command in
        -o:* | --output:* | --record:* | --coverage:*) files='*' ;;
        --format:replay) words='text tap' ;;
        --colors:*) words='0 16 256 true' ;;
        --room:*) words=$("$koma" rooms 2>/dev/null | sed -n 's/^\([[:alnum:]_.-]*\): .*/\1/p') ;;
        --from:*) files='*.replay' ;;
        --map:* | *:play | *:check | *:keys | *:fuzz | *:solve)
            files='*.map'
            words=$("$koma" --help | sed -n 's/^Bundled [a-z]*://p')
            ;;
        *:replay | *:watch | *:export) files='*.replay' ;;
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
