# Completion for koma. The commands, their options and the bundled maps come from its --help.

# The folders, and the files whose names match a pattern, that complete a word.
function __koma_files -a word pattern
    complete -C "__koma_no_such_command $word" | string replace -r '\t.*' '' |
        string match -er -- "(?:/|$pattern)\$"
end

function __koma_offers
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l koma $words[1]
    set -l previous $words[-1]
    set -l name play
    string match -qr -- '^[a-z]' "$words[2]"; and set name $words[2]
    set -l help ($koma $name --help 2>/dev/null)
    set -l joined (string match -r -- '^(--[a-z-]+)=(.*)' $word)

    if set -q joined[1]
        set previous $joined[2]
        set word $joined[3]
    else if string match -q -- '-*' $word
        string replace -rf -- '^  (?:-., )?(--[a-z-]+)(?: [A-Z=]+)? *' '$1\t' $help
        set -q words[2]; or echo --version
        return
    else if not set -q words[2]
        $koma --help | string replace -rf '^  ([a-z]+) +' '$1\t'
        return
    end

    # What comes next is an option's value, as in "--from REPLAY", or else the operand, as in "MAP".
    set -l wanted (string match -r -- '[A-Z]+(?=[].]*$)' "$help[1]")
    for line in $help
        set -l parts (string match -r -- '^  (-.|)(?:, )?(--[a-z-]+) ([A-Z=]+)' $line)
        contains -- $previous $parts[2 3]; and set wanted "$parts[3] $parts[4]"
    end

    set -l offers
    switch "$wanted"
        case '*output *' '*FILE'
            set offers (__koma_files "$word" .)
        case '*format *'
            set offers text tap
        case '*colors *'
            set offers 0 16 256 true
        case '*keys *'
            set offers default diamond azerty dvorak
        case '*room *'
            set offers ($koma rooms 2>/dev/null | string replace -r ': .*' '')
        case '*REPLAY'
            set offers (__koma_files "$word" '\.replay')
        case '*MAP'
            set offers (__koma_files "$word" '\.map') \
                ($koma --help | string replace -rf '^Bundled [a-z]+: ' '' | string split ' ')
    end
    set -q joined[1]; and set offers $previous=$offers
    string join \n -- $offers
end

complete -c koma -f -a '(__koma_offers)'
