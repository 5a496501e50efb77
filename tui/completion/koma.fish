# Completion for koma. The commands, options and bundled maps come from its --help.

function __koma_options
    koma (commandline -opc)[2] --help 2>/dev/null | string replace -rf '^  (?:-., )?(--[a-z-]+).*' '$1'
end

complete -c koma -n __fish_use_subcommand -f \
    -a '(koma --help | string replace -rf "^  ([a-z]+) +" \'$1\t\')'
complete -c koma -n '__fish_seen_subcommand_from play check fuzz solve' \
    -a '(koma --help | string replace -rf "^Bundled [a-z]+: " "" | string split " ")'
complete -c koma -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' \
    -a '(__koma_options)'
complete -c koma -n '__fish_seen_subcommand_from replay' -l format -x -a 'text tap'
complete -c koma -n '__fish_seen_subcommand_from play watch export' -l colors -x -a '0 16 256 true'
complete -c koma -n '__fish_seen_subcommand_from play watch' -l room -x \
    -a '(koma rooms 2>/dev/null | string replace -r ": .*" "")'
