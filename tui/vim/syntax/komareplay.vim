" Vim syntax for koma's replays. tests/cli/vim_test.c holds these lists to the format.

if exists('b:current_syntax')
  finish
endif

let s:headers =<< trim END
  embed game map past resume rules seed start
END
let s:events =<< trim END
  answer check checkpoint choose click dismiss end erase expect hold join keep pointer quit restart
  scroll skip state strength tap type until view wait
END

function! s:Any(lines) abort
  return '\%(' . join(split(join(a:lines)), '\|') . '\)\k\@!'
endfunction

syntax case ignore
syntax sync minlines=1

syntax match komaReplayName /\k\+/
syntax match komaReplayNumber /\d\+\%(\.\d\+\)\=\k\@!/
syntax match komaReplayHash /\x\{16}\k\@!/
syntax match komaReplayWithin /within\ze\s\+\d/
execute 'syntax match komaReplayHeader /^\s*' . s:Any(s:headers + ['koma-replay']) . '/'
syntax match komaReplaySeat /@\d\+/

" What may stand before a line's event: a tick, and then a seat.
let s:lead = '^\s*\%(+\=\d\+\s\+\)\=\%(@\d\+\s\+\)\='
execute 'syntax match komaReplayEvent /\%(' . s:lead . '\|dismiss\s\+\)\@24<=' . s:Any(s:events) . '/'
execute 'syntax match komaReplayButton /\%(' . s:lead . '\)\@24<=[+-]\d\@!\k\%(\k\|-\)*/'
syntax region komaReplayText start=/"/ skip=/\\./ end=/"/ oneline
syntax match komaReplayComment '//.*' contains=@Spell
syntax match komaReplayEmbedded /^\s*|.*/

highlight default link komaReplayHeader PreProc
highlight default link komaReplayEvent Statement
highlight default link komaReplaySeat Type
highlight default link komaReplayWithin Operator
highlight default link komaReplayButton Identifier
highlight default link komaReplayNumber Number
highlight default link komaReplayHash Constant
highlight default link komaReplayText String
highlight default link komaReplayComment Comment
highlight default link komaReplayEmbedded Comment

let b:current_syntax = 'komareplay'
