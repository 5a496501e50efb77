#compdef koma
# Completion for koma. The commands, their options and the bundled maps come from its --help.

local koma=$words[1] command=$words[2] previous=$words[CURRENT-1] wanted line
local -a help found match mbegin mend
[[ $command != -* ]] || command=play
help=(${(f)"$($koma $command --help 2>/dev/null)"})
if [[ $PREFIX == --*=* ]]; then
    previous=${PREFIX%%=*}
    compset -P 1 '*='
fi

if [[ $PREFIX == -* ]]; then
    found=(${(f)"$(print -rl -- $help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"})
    ((CURRENT > 2)) || found+=(--version)
    compadd -a found
    return
elif ((CURRENT == 2)) && [[ -z $IPREFIX ]]; then
    found=(${(f)"$($koma --help | sed -n 's/^  \([a-z]*\)  *\(.*\)/\1:\2/p')"})
    _describe command found
    return
fi

# What comes next is an option's value, as in "--from REPLAY", or else the operand, as in "MAP".
wanted=${${help[1]##* }//[^A-Z]/}
for line in $help; do
    if [[ $line == (#b)'  '(-?', '|)(--[a-z-]##)' '([A-Z=]##)(' '*|) &&
        ($match[2] == "$previous" || $match[1] == "$previous, ") ]]; then
        wanted="$match[2] $match[3]"
    fi
done

case $wanted in
(--output* | *FILE) _files ;;
(--format*) compadd text tap ;;
(--colors*) compadd 0 16 256 true ;;
(--keys*) compadd default diamond azerty dvorak ;;
(--room*) compadd -- ${${(f)"$($koma rooms 2>/dev/null)"}%%: *} ;;
(*REPLAY) _files -g '*.replay' ;;
(*MAP)
    found=($($koma --help | sed -n 's/^Bundled [a-z]*://p'))
    _alternative 'maps:bundled map:compadd -a found' 'files:map file:_files -g "*.map"'
    ;;
esac
