#compdef koma
# Completion for koma. The commands, options and bundled maps come from its --help.

local -a found maps
if ((CURRENT == 2)); then
    found=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z]*\)  *\(.*\)/\1:\2/p')"})
    _describe command found
elif [[ $PREFIX == -* ]]; then
    found=(${(f)"$($words[1] $words[2] --help 2>/dev/null |
        sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"})
    compadd -a found
else
    case $words[CURRENT-1]:$words[2] in
    (-o:* | --output:* | --record:* | --coverage:*) _files ;;
    (--format:replay) compadd text tap ;;
    (--colors:*) compadd 0 16 256 true ;;
    (--room:*) compadd -- ${${(f)"$($words[1] rooms 2>/dev/null)"}%%: *} ;;
    (--from:*) _files -g '*.replay' ;;
    (--map:* | *:play | *:check | *:fuzz | *:solve)
        maps=($($words[1] --help | sed -n 's/^Bundled [a-z]*://p'))
        _alternative 'maps:bundled map:compadd -a maps' 'files:map file:_files -g "*.map"'
        ;;
    (*:replay | *:watch | *:export) _files -g '*.replay' ;;
    esac
fi
